"""What the layout formats share: a layout as read but not yet checked, and helpers to write one."""

import os
import re
import warnings
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...framework.errors import TazlabError, printable, quoted
from ...framework.io.files import PathLike
from ..built_in import Place, reading_order
from ..layout import (
    COVER_RULES,
    MAX_COORDINATE,
    MAX_TILES,
    USUAL_COPIES,
    Layout,
    LayoutError,
    described,
)

# A spreadsheet may quote a comment, and pads it with separators.
_FIELD = re.compile(
    r'(?im)^[ \t"]*+(?:#[# \t]*+(name|by|format)[ \t]*+[:=]|[# \t-]*+(cover|copies)(?:[ _-]rule)?'
    r'(?:[ \t"]*+[:=]|(?:[ \t",;]|is\b)++(?=(?:any|adjacent|[0-9])\b)))(.*)'
)
_ANYWHERE = (MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE)


class FormatError(TazlabError):
    """A file that breaks its format, or a format that cannot hold a layout."""


class Tile(NamedTuple):
    x: int
    y: int
    z: int
    line: int = 0
    """Where the file places it; 0 in a format without lines."""
    face: Hashable = ""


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
    copies: int = USUAL_COPIES
    bridge_cover: str | None = None
    """The cover rule where the two differ. Elsewhere a shape is one layout in every format."""
    keeps_order: bool = False
    assumption: str = ""
    """How the file was read, in words for a note, where another reading was possible."""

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
        layout = self._layout(self.cover)
        if self.bridge_cover and layout.cover_rules_differ():
            return self._layout(self.bridge_cover)
        return layout

    def _layout(self, cover: str) -> Layout:
        tiles = self.ordered_tiles()
        lines = [tile.line for tile in tiles]
        return Layout(
            [tile[:3] for tile in tiles],
            cover,
            self.name,
            copies=self.copies,
            author=self.author,
            lines=lines if all(lines) else None,
        )


def _where(tile: Tile) -> str:
    return f"line {tile.line}: " if tile.line else ""


def comment_fields(text: str) -> dict[str, tuple[str, int]]:
    """The value and line of each `# key: value` that we know. A rule may not have two values."""
    fields: dict[str, tuple[str, int]] = {}
    line, counted = 1, 0
    for found in _FIELD.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        key, value = (found[1] or found[2]).lower(), found[3].rstrip(",;\t").strip()
        if found[2]:
            value = value.partition("#")[0].strip("\"'.,; \t").lower()
        if fields.setdefault(key, (value, line))[0] != value and found[2]:
            raise FormatError(f"lines {fields[key][1]} and {line} give different values for {key}")
    return fields


def described_by_comments(tiles: Iterable[Tile], text: str) -> Draft:
    """A layout with the name, author and rules that its file's comments give."""
    fields = comment_fields(text)
    cover, line = fields.get("cover", ("adjacent", 0))
    if cover not in COVER_RULES:
        raise FormatError(f"line {line}: the cover rule is adjacent or any, not {quoted(cover)}")
    copies, line = fields.get("copies", (str(USUAL_COPIES), 0))
    if copies not in ("2", "4", "6", "8"):
        raise FormatError(f"line {line}: a face has 2, 4, 6 or 8 copies, not {quoted(copies)}")
    name, author = (fields.get(key, ("", 0))[0] for key in ("name", "by"))
    return Draft(tiles, name, author, cover, int(copies))


def in_half_tiles(draft: Draft, rows: Sequence[tuple[float, float, int, int, Hashable]]) -> Draft:
    """Give a draft the tiles of a plain list, as x, y, z, line and face, in the same order.

    x and y count whole tiles if most tiles have a neighbour at 1 in x, as half tiles never allow.
    """
    places = {row[:3] for row in rows}
    touching = sum((x - 1, y, z) in places or (x + 1, y, z) in places for x, y, z in places)
    scale = 2 if 2 * touching > len(places) else 1
    tiles = [Tile(int(scale * x), int(scale * y), z, line, face) for x, y, z, line, face in rows]
    for tile, (x, y, *_) in zip(tiles, rows, strict=True):
        if tile[:2] != (scale * x, scale * y):
            raise FormatError(
                f"{_where(tile)}x and y are {x:g} and {y:g}, but coordinates are whole numbers "
                "of half tiles; if these count whole tiles, double them"
            )
    assumption = "with x and y in whole tiles" if scale == 2 else ""
    return replace(draft, tiles=tiles, keeps_order=True, assumption=assumption)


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
