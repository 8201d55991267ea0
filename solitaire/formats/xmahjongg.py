"""xmahjongg: a `y x z` line for each tile."""

import re
from collections.abc import Iterator

from ...framework.errors import quoted
from ..layout import Layout
from .draft import (
    Draft,
    FormatError,
    Tile,
    described_by_comments,
    placed,
    title_comments,
    warn_unplayable,
)

_NUMBER = r"([-+]?[0-9]{1,18})"
_TILE = re.compile(rf"{_NUMBER}[\s,]+{_NUMBER}[\s,]+{_NUMBER}(?![0-9.])")
_BOARD = (32, 18, 10)


def _tiles(text: str) -> Iterator[Tile]:
    for number, line in enumerate(text.split("\n"), start=1):
        if found := _TILE.match(line.strip()):
            y, x, z = map(int, found.groups())
            yield Tile(x, y, z, number)
        elif re.fullmatch(r"[-+]?[0-9][-+0-9.,\s]*", line.strip()):
            # The program skips such a line, but then misses its 144 tiles; we would not notice.
            raise FormatError(f"line {number}: expected 'row column level', found {quoted(line)}")


def parse(text: str) -> list[Draft]:
    return [described_by_comments(_tiles(text), text)]


def write(layout: Layout) -> str:
    positions = placed(layout, _BOARD)
    outside = any(x > _BOARD[0] or y > _BOARD[1] or z > _BOARD[2] for x, y, z in positions)
    if len(layout) != 144 or outside:
        warn_unplayable(layout, "xmahjongg", "144 tiles within 33 columns, 19 rows and 11 levels")
    rows = "".join(f"{y} {x} {z}\n" for x, y, z in positions)
    return f"# format: xmahjongg\n{title_comments(layout)}{rows}"
