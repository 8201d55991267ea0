"""mah `.mah` files and `boards.json`: JSON, with runs of tiles."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ...framework.errors import quoted
from ..layout import MAX_TILES, Layout
from .draft import Draft, FormatError, Tile, fitted, one_line
from .plain_json import loaded


def _unexpected(wanted: str, value: Any) -> FormatError:
    return FormatError(f"expected {wanted}, found {quoted(json.dumps(value))}")


def _numbered(items: Any, wanted: str) -> Iterator[tuple[int, Any]]:
    if not isinstance(items, list):
        raise _unexpected(f"a list of {wanted}", items)
    for item in items:
        if not (isinstance(item, list) and len(item) == 2 and type(item[0]) is int):
            raise _unexpected(wanted, item)
        yield item[0], item[1]


def _columns(cells: Any) -> Iterator[int]:
    for cell in cells if isinstance(cells, list) else [cells]:
        run = cell if isinstance(cell, list) else [cell, 1]
        if len(run) != 2 or any(type(number) is not int for number in run) or run[1] < 0:
            raise _unexpected("x or [x, count]", cell)
        if run[1] > MAX_TILES:
            raise FormatError(
                f"the run {quoted(cell)} has more tiles than the limit of {MAX_TILES}"
            )
        yield from range(run[0], run[0] + 2 * run[1], 2)


def _tiles(levels: Any) -> Iterator[Tile]:
    for z, rows in _numbered(levels, "[z, rows]"):
        for y, cells in _numbered(rows, "[y, cells]"):
            yield from (Tile(x, y, z) for x in _columns(cells))


def parse(text: str) -> list[Draft]:
    content = loaded(text)
    boards = content.get("boards", [content]) if isinstance(content, dict) else content
    if not isinstance(boards, list) or not all(isinstance(b, dict) and "map" in b for b in boards):
        raise FormatError("this JSON is no layout: mah has a list of boards, each with a 'map'")
    return [
        Draft(_tiles(board["map"]), str(board.get("name") or ""), str(board.get("by") or ""))
        for board in boards
    ]


def _cells(columns: list[int]) -> int | list[int | list[int]]:
    runs: list[list[int]] = []
    for x in columns:
        if runs and runs[-1][0] + 2 * runs[-1][1] == x:
            runs[-1][1] += 1
        else:
            runs.append([x, 1])
    return columns[0] if len(columns) == 1 else [x if n == 1 else [x, n] for x, n in runs]


def _board(layout: Layout) -> dict[str, Any]:
    levels = [
        [z, [[y, _cells([p[0] for p in row])] for y, row in groupby(level, lambda p: p[1])]]
        for z, level in groupby(fitted(layout), lambda p: p[2])
    ]
    name = one_line(layout.name) or "Untitled"
    digest = hashlib.sha256(json.dumps([name, levels]).encode()).hexdigest()
    credit = {"by": one_line(layout.author)} if layout.author else {}
    return {"id": str(int(digest[:8], 16)), "name": name, **credit, "map": levels}


def write(layouts: Sequence[Layout]) -> str:
    content = {"mah": "1.0", "boards": [_board(layout) for layout in layouts]}
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")) + "\n"
