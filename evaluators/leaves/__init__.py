"""Rack leaves of word games: alphabets, leave tables and the engines' files."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
    from .alphabets import load_alphabet
    from .filling import fill_map
    from .storing import read_table, write_table
    from .table import LeaveTable
    from .tabulating import demo_table, tabulate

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
