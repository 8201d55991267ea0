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
    sides = align.ljust(len(header), "l")
    columns = zip(zip(header, *rows, strict=True), sides, strict=True)
    lines = map("  ".join, zip(*(_padded(*column) for column in columns), strict=True))
    while some := list(itertools.islice(lines, _LINES_IN_A_WRITE)):
        print("\n".join(map(str.rstrip, some)))


def _padded(column: Sequence[object], side: str) -> Iterator[str]:
    """A column's cells, all as wide on a terminal as the widest."""
    cells, pad = list(map(str, column)), str.rjust if side == "r" else str.ljust
    if all(map(str.isascii, cells)) and all(map(str.isprintable, cells)):
        return map(pad, cells, itertools.repeat(max(map(len, cells))))
    from rich.cells import cell_len

    cells = list(map(printable, cells))
    width = max(map(cell_len, cells))
    return (pad(cell, width - cell_len(cell) + len(cell)) for cell in cells)
