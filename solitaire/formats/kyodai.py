"""Kyodai `.lay`: a version, a title, and a 34×20×5 grid of corners."""

import contextlib
import re

from ...framework.errors import quoted
from ...framework.io.files import decode
from ..layout import Layout
from .draft import Draft, FormatError, Tile, fitted, one_line

WIDTH, HEIGHT, DEPTH = 34, 20, 5
CELLS = WIDTH * HEIGHT * DEPTH
_UNTITLED = "New Layout"


def parse(text: str) -> list[Draft]:
    version, _, rest = text.lstrip().partition("\n")
    if version.strip() not in ("Kyodai 3.0", "Kyodai 6.0"):
        raise FormatError(f"expected 'Kyodai 3.0' or 'Kyodai 6.0' first, found {quoted(version)}")
    lines = rest.rstrip("\x1a").strip().split("\n")
    untitled = re.fullmatch(r"[01]{3400}", lines[0].strip())
    title = "" if untitled else lines.pop(0).partition(" :: ")[0].strip()
    cells = "".join("".join(lines).split())
    if stray := re.search(r"[^01]", cells):
        raise FormatError(f"cell {stray.start():,} of the grid is {quoted(stray[0])}, not 0 or 1")
    if len(cells) != CELLS:
        cause = "the file is cut short: " if len(cells) < CELLS else ""
        raise FormatError(f"{cause}the grid has {len(cells):,} cells, and needs {CELLS:,}")
    corners = [index for index, cell in enumerate(cells) if cell == "1"]
    tiles = [Tile(i % WIDTH, i // WIDTH % HEIGHT, i // (WIDTH * HEIGHT)) for i in corners]
    return [Draft(tiles, "" if title == _UNTITLED else title)]


def write(layout: Layout) -> bytes:
    cells = ["0"] * CELLS
    for x, y, z in fitted(layout, (WIDTH - 1, HEIGHT - 1, DEPTH - 1)):
        cells[(z * HEIGHT + y) * WIDTH + x] = "1"
    title = one_line(layout.name) or _UNTITLED
    if layout.author:
        title += f" by {one_line(layout.author)}"
    text = f"Kyodai 3.0\r\n{title}\r\n{''.join(cells)}\r\n"
    # The game reads Latin-1, so UTF-8 is only for titles that would not survive in it.
    with contextlib.suppress(UnicodeEncodeError):
        if decode(title.encode("latin-1")) == title:
            return text.encode("latin-1")
    return text.encode()
