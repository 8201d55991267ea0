"""Plain text: an `x y z` line for each tile of a layout, `x y z face` for a deal."""

import re

from ...framework.errors import quoted
from ..deal import Deal
from ..layout import MAX_TILES, Layout, LayoutError


def _read(text: str, fields: str, cover: str, name: str) -> tuple[Layout, list[list[str]]]:
    rows: dict[int, list[str]] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        words = re.findall(r"[^\s,;]+", line.partition("#")[0])
        if not words:
            continue
        numeric = all(re.fullmatch(r"[-+]?[0-9]{1,9}", word) for word in words[:3])
        if len(words) != len(fields.split()) or not numeric:
            raise LayoutError(f"line {number}: expected '{fields}', found {quoted(line)}")
        if len(rows) == MAX_TILES:
            raise LayoutError(f"line {number}: more tiles than the limit of {MAX_TILES}")
        rows[number] = words
    positions = [[int(word) for word in words[:3]] for words in rows.values()]
    return Layout(positions, cover, name, lines=list(rows)), list(rows.values())


def parse_layout(text: str, cover: str, name: str) -> Layout:
    return _read(text, "x y z", cover, name)[0]


def parse_deal(text: str, cover: str, name: str) -> Deal:
    layout, rows = _read(text, "x y z face", cover, name)
    return Deal(layout, [words[3] for words in rows])


def format_deal(deal: Deal) -> str:
    tiles = zip(deal.layout.positions.tolist(), deal.faces, strict=True)
    return "".join(f"{x} {y} {z} {face}\n" for (x, y, z), face in tiles)
