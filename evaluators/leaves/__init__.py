"""Rack leaves of word games: alphabets, leave tables and the engines' files."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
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

__getattr__, __dir__ = lazy_exports(__name__)
