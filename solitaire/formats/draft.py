"""What the layout formats share: a layout as read but not yet checked, and helpers to write one."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...framework.errors import TazlabError, printable, quoted
from ...framework.io.files import PathLike
from ..built_in import Place, reading_order
from ..layout import MAX_COORDINATE, MAX_TILES, Layout, LayoutError, described

_ANYWHERE = (MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE)


class FormatError(TazlabError):
    """A file that breaks its format, or a format that cannot hold a layout."""


class Tile(NamedTuple):
    x: int
    y: int
    z: int
    line: int = 0
    """Where the file places it; 0 in a format without lines."""
    face: str = ""


def checked_path(path: PathLike) -> PathLike:
    if not isinstance(path, str | os.PathLike):
        raise FormatError(f"the name of a file is needed, not {described(path)}")
    if "\0" in str(path):
        raise FormatError(f"no file can have the name {quoted(path, 200)}")
    return path


@dataclass
class Draft:
    """One layout of a file. `tiles` may be lazy, so that a huge run costs nothing."""

    tiles: Iterable[Tile]
    name: str = ""
    author: str = ""
    cover: str = "adjacent"
    keeps_order: bool = False

    def ordered_tiles(self) -> list[Tile]:
        self.tiles = tiles = list(islice(self.tiles, MAX_TILES + 1))
        if len(tiles) > MAX_TILES:
            raise LayoutError(f"{_where(tiles[-1])}more tiles than the limit of {MAX_TILES}")
        for tile in tiles:
            if max(abs(tile.x), abs(tile.y), abs(tile.z)) > MAX_COORDINATE:
                raise LayoutError(
                    f"{_where(tile)}a coordinate is past the limit of ±{MAX_COORDINATE:,}"
                )
        return tiles if self.keeps_order else sorted(tiles, key=reading_order)

    def layout(self) -> Layout:
        tiles = self.ordered_tiles()
        lines = [tile.line for tile in tiles]
        return Layout(
            [tile[:3] for tile in tiles],
            self.cover,
            self.name,
            author=self.author,
            lines=lines if all(lines) else None,
        )


def _where(tile: Tile) -> str:
    return f"line {tile.line}: " if tile.line else ""


def comment_fields(text: str) -> dict[str, tuple[str, int]]:
    """The value and line of the first `# key: value` comment for each key that we know."""
    fields: dict[str, tuple[str, int]] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        line = line.strip().lstrip('"')
        if line.startswith("#"):
            key, colon, value = line[1:].partition(":")
            key = key.strip().lower()
            if colon and key in ("name", "by", "cover", "format"):
                # A spreadsheet pads every row with separators.
                fields.setdefault(key, (value.rstrip(",;\t").strip(), number))
    return fields


def titled_by_comments(tiles: Iterable[Tile], text: str) -> Draft:
    fields = {key: value for key, (value, _) in comment_fields(text).items()}
    return Draft(tiles, fields.get("name", ""), fields.get("by", ""))


def one_line(text: str) -> str:
    """A title that cannot break out of its line or field."""
    return printable(" ".join(text.split()))


def title_comments(layout: Layout) -> str:
    fields = {"name": one_line(layout.name), "by": one_line(layout.author)}
    return "".join(f"# {key}: {value}\n" for key, value in fields.items() if value)


def placed(layout: Layout, most: Place = _ANYWHERE) -> list[Place]:
    """Positions from 0 to `most`, in reading order. An axis is shifted only if it must be."""
    positions = layout.positions
    low, high = positions.min(axis=0), positions.max(axis=0)
    shift = np.where((low < 0) | (high > most), low, 0)
    rows = [(x, y, z) for x, y, z in (positions - shift).tolist()]
    return sorted(rows, key=reading_order)


def fitted(layout: Layout, most: Place = _ANYWHERE) -> list[Place]:
    """Like `placed`, for a format that has no room beyond `most`."""
    spans = np.ptp(layout.positions, axis=0).tolist()
    for span, room, unit in zip(spans, most, ("columns", "rows", "levels"), strict=True):
        if span > room:
            raise FormatError(f"it needs {span + 1:,} {unit}, and there is room for {room + 1:,}")
    return placed(layout, most)


def warn_unplayable(layout: Layout, program: str, wants: str) -> None:
    """The format holds the layout, but the program that it comes from is stricter."""
    name = one_line(layout.name) or "the layout"
    warnings.warn(f"{program} will not load {name}: it wants {wants}", stacklevel=2)
