"""What all commands share in printing: JSON, tables and notes."""

import dataclasses
import itertools
import json
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

import typer

from ..framework.errors import printable

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Column = Sequence[int | str]
_ALREADY_PLAIN = {str, int, bool, type(None)}
_LINES_IN_A_WRITE = 1000


def say(text: object = "") -> None:
    """Print one line of a result. Users' text in it stays text."""
    print(printable(text))


def note(text: object) -> None:
    """Print one line that is no part of the result."""
    print(f"tazlab: {printable(text)}", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(_plain(value), allow_nan=False))


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind in _ALREADY_PLAIN or (kind is list and _ALREADY_PLAIN.issuperset(map(type, value))):
        return value
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "") -> None:
    """Print aligned columns, never cut short. `align` has an l or r a column; l is the default."""
    columns = [list(map(str, column)) for column in zip(*rows, strict=True)]
    print_columns(header, columns or [[]] * len(header), align)


def print_columns(header: Sequence[str], columns: Sequence[Column], align: str) -> None:
    """As `print_table`, for cells that come by column."""
    titled = zip(header, columns, align.ljust(len(header), "l"), strict=True)
    padded = (_padded([title, *column], side) for title, column, side in titled)
    lines = map("  ".join, zip(*padded, strict=True))
    while some := list(itertools.islice(lines, _LINES_IN_A_WRITE)):
        print("\n".join(map(str.rstrip, some)))


def _padded(column: Column, side: str) -> Iterator[str]:
    """A column's cells, all as wide on a terminal as the widest."""
    distinct = list(set(column))
    if len(distinct) < len(column) / 2:  # Most long columns repeat a few cells.
        return map(dict(zip(distinct, _padded(distinct, side), strict=True)).__getitem__, column)
    cells, pad = list(map(str, column)), str.rjust if side == "r" else str.ljust
    if (text := "".join(cells)).isascii() and text.isprintable():
        return map(pad, cells, itertools.repeat(max(map(len, cells))))
    from rich.cells import cell_len

    cells = list(map(printable, cells))
    width = max(map(cell_len, cells))
    return (pad(cell, width - cell_len(cell) + len(cell)) for cell in cells)
