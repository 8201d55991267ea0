"""KMahjongg `.layout` grids, and the `.desktop` files that give them titles."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...framework.errors import TazlabError, quoted
from ...framework.io.files import MEGABYTE, read_text
from ..layout import Layout
from .draft import Draft, FormatError, Tile, described_by_comments, fitted, one_line, title_comments

MAX_CELLS = 1_000_000
_SIZES = {"w": "width", "h": "height", "d": "depth"}


class Grid(NamedTuple):
    width: int
    height: int
    depth: int

    @property
    def cells(self) -> int:
        return self.width * self.height * self.depth

    def position(self, index: int) -> tuple[int, int, int]:
        row, x = divmod(index, self.width)
        return x, row % self.height, row // self.height

    def check_size(self) -> None:
        if self.cells > MAX_CELLS:
            raise FormatError(f"a grid of {self} is past the limit of {MAX_CELLS:,} cells")

    def __str__(self) -> str:
        return f"{self.width}×{self.height}×{self.depth}"


def read_grid(text: str) -> tuple[Grid, list[tuple[int, str]]]:
    """The grid's size, and its lines with their numbers."""
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
    number, first = lines[0] if lines else (1, "")
    version = re.fullmatch(r"k?mahjongg-layout-v1\.([01])", first)
    if not version:
        raise FormatError(
            f"line {number}: expected 'kmahjongg-layout-v1.0' or '…1.1', found {quoted(first)}"
        )
    fixed = version[1] == "0"
    sizes = {"w": 32, "h": 16, "d": 5} if fixed else {}
    rows = []
    for number, line in lines[1:]:
        if line[0] in _SIZES and not fixed:
            if not re.fullmatch(r"\s*0*[1-9][0-9]{0,17}", line[1:]):
                raise FormatError(f"line {number}: {quoted(line)} is no {_SIZES[line[0]]}")
            sizes[line[0]] = int(line[1:].strip())
        elif line[0] != "#":
            if stray := re.search(r"[^.1234]", line):
                raise FormatError(f"line {number}: a grid holds . 1 2 3 4, not {quoted(stray[0])}")
            rows.append((number, line))
    for letter, size in _SIZES.items():
        if letter not in sizes:
            raise FormatError(f"no '{letter}' line gives the grid's {size}; is the file cut short?")
    grid = Grid(sizes["w"], sizes["h"], sizes["d"])
    grid.check_size()
    _check_filled(grid, "".join(row for _, row in rows), may_stop_early=fixed)
    return grid, rows


def _check_filled(grid: Grid, cells: str, may_stop_early: bool) -> None:
    count = f"a grid of {grid} has {grid.cells:,} cells, but the file has {len(cells):,}"
    if len(cells) > grid.cells:
        raise FormatError(count)
    between_tiles = len(cells) % grid.width == 0 and "1" not in cells[-grid.width :]
    if len(cells) < grid.cells and not (may_stop_early and between_tiles):
        raise FormatError(f"the file is cut short: {count}")


def _tiles(grid: Grid, rows: list[tuple[int, str]]) -> Iterator[Tile]:
    start = 0
    for number, row in rows:
        for corner in re.finditer("1", row):
            yield Tile(*grid.position(start + corner.start()), number)
        start += len(row)


def parse(text: str) -> list[Draft]:
    return [described_by_comments(_tiles(*read_grid(text)), text)]


def write(layout: Layout) -> str:
    positions = fitted(layout)
    xs, ys, zs = zip(*positions, strict=True)
    grid = Grid(max(xs) + 2, max(ys) + 2, max(zs) + 1)
    grid.check_size()
    levels = [[["."] * grid.width for _ in range(grid.height)] for _ in range(grid.depth)]
    for x, y, z in positions:
        levels[z][y][x : x + 2] = "12"
        levels[z][y + 1][x : x + 2] = "43"
    lines = [f"w{grid.width}", f"h{grid.height}", f"d{grid.depth}"]
    for z, level in enumerate(levels):
        lines += [f"# Level {z}", *map("".join, level)]
    return f"kmahjongg-layout-v1.1\n{title_comments(layout)}" + "\n".join(lines) + "\n"


def read_companion(path: Path) -> dict[str, str]:
    """The keys of a layout's `.desktop` file; none if it cannot be read."""
    try:
        text = read_text(path, MEGABYTE) if path.is_file() else ""
    except (TazlabError, OSError, ValueError):
        return {}
    group = text.partition("[KMahjonggLayout]")[2].partition("\n[")[0]
    pairs = (line.partition("=") for line in group.split("\n"))
    return {key.strip(): value.strip().replace("\\\\", "\\") for key, _, value in pairs}


def companion(layout: Layout, path: Path) -> str:
    """The `.desktop` file without which the game does not list the layout at `path`."""
    keys = {
        "Name": layout.name or path.stem,
        "Author": layout.author,
        "VersionFormat": "1",
        "FileName": path.name,
    }
    lines = (f"{key}={one_line(value)}\n" for key, value in keys.items() if value)
    return "[KMahjonggLayout]\n" + "".join(lines).replace("\\", "\\\\")
