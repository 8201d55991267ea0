from .built_in import load_alphabet
from .dense_table import fill_map
from .files import read_table, write_table
from .table import LeaveTable
from .tabulation import demo_table, tabulate

__all__ = [
    "LeaveTable",
    "demo_table",
    "fill_map",
    "load_alphabet",
    "read_table",
    "tabulate",
    "write_table",
]
