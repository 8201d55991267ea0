"""A board as boxes and labels, from which both the SVG and the PNG are made."""

import math
import re
import textwrap
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...framework.errors import plural, printable

TILE_WIDTH, TILE_HEIGHT, THICKNESS = 46, 60, 5
MARGIN, LINE = 16, 26
MIN_WIDTH = 440
PAPER, INK, FAINT_INK, EDGE, SIDE = "#ffffff", "#1d232a", "#59636e", "#6b6255", "#a39886"
FREE, LOCKING, GHOST = "#006b42", "#ff8561", "#eeeeee"
_LEVEL_COLOURS = ("#fffaeb", "#fdeeb8", "#dcecc4", "#b9e0dc", "#b3ccf0", "#cbbdee", "#ecbfe0")
_SUIT_COLOURS = {"m": "#9c1c1c", "p": "#17479e", "s": "#14602a"}
_PANEL_SCALE = 0.48
# The whole face, its halves and its quarters, as left, top, width and height in half tiles.
_PARTS = (
    (0, 0, 2, 2),
    *((0, y, 2, 1) for y in (0, 1)),
    *((x, 0, 1, 2) for x in (0, 1)),
    *((x, y, 1, 1) for y in (0, 1) for x in (0, 1)),
)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    stroke: str = "none"
    stroke_width: float = 0
    radius: float = 0
    role: str = ""


class Label(NamedTuple):
    """`y` is the baseline, and `x` the middle or else the start."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    centred: bool = False
    bold: bool = False


class Group(NamedTuple):
    """Shapes that belong to one tile, or for `tile=None` to none."""

    shapes: list[Box | Label]
    tile: int | None = None
    hint: str = ""


@dataclass
class Scene:
    title: str
    width: float
    height: float = MARGIN
    groups: list[Group] = field(default_factory=list)

    def add(self, *shapes: Box | Label) -> None:
        self.groups.append(Group(list(shapes)))


@dataclass(frozen=True)
class Tiles:
    """What there is to show. A layout has no `faces`."""

    positions: Sequence[Sequence[int]]
    free: Collection[int]
    faces: Sequence[object] = ()
    locking: Collection[int] = ()


def _text_width(text: str) -> float:
    """A generous guess, in font sizes, since the viewer chooses the font."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" or letter in "MWm@" for letter in text)
    return 0.68 * (len(text) - wide) + 1.05 * wide


def _shortened(text: object, room: float) -> str:
    whole = printable(str(text)[:500])
    if _text_width(whole) <= room:
        return whole
    while whole and _text_width(whole) > room - 1:
        whole = whole[:-1]
    return whole + "…"


class _View:
    """Tiles seen from above, each level shifted up and to the left by one thickness."""

    def __init__(self, tiles: Tiles) -> None:
        self.tiles = tiles
        xs, ys, zs = zip(*tiles.positions, strict=True)
        self.levels = sorted(set(zs))
        self._left, self._top = min(xs), min(ys)
        self.flat_width = (max(xs) - min(xs) + 2) * TILE_WIDTH / 2
        self.flat_height = (max(ys) - min(ys) + 2) * TILE_HEIGHT / 2
        self.rise = THICKNESS * len(self.levels)
        upwards = sorted(tiles.positions, key=lambda position: position[2])
        self._tops = {(x + i, y + j): z for x, y, z in upwards for i in (0, 1) for j in (0, 1)}

    def colour(self, z: int) -> str:
        return _LEVEL_COLOURS[self.levels.index(z) % len(_LEVEL_COLOURS)]

    def on_level(self, z: int) -> list[int]:
        return [tile for tile, position in enumerate(self.tiles.positions) if position[2] == z]

    def outline(self, tile: int, left: float, top: float, scale: float, fill: str) -> Box:
        x, y, _ = self.tiles.positions[tile]
        left += (x - self._left) * TILE_WIDTH / 2 * scale
        top += (y - self._top) * TILE_HEIGHT / 2 * scale
        return Box(left, top, TILE_WIDTH * scale, TILE_HEIGHT * scale, fill, radius=5 * scale)

    def _part_in_view(self, tile: int, box: Box) -> Box:
        x, y, z = self.tiles.positions[tile]
        for i, j, across, down in _PARTS:
            cells = [(x + i + a, y + j + d) for a in range(across) for d in range(down)]
            if all(self._tops[cell] == z for cell in cells):
                width, height = box.width / 2, box.height / 2
                # A tile to the right or below leans over this one.
                lean_x, lean_y = THICKNESS * (across + i == 1), THICKNESS * (down + j == 1)
                size = across * width - lean_x, down * height - lean_y
                return Box(box.x + i * width, box.y + j * height, *size, box.fill)
        return box

    def face(self, tile: int, left: float, top: float, scale: float, dodge: bool = False) -> Group:
        """With `dodge`, the label moves to a part that no higher tile hides."""
        tiles, position = self.tiles, tuple(self.tiles.positions[tile])
        locks, is_free = tile in tiles.locking, tile in tiles.free
        box = self.outline(tile, left, top, scale, LOCKING if locks else self.colour(position[2]))
        shapes: list[Box | Label] = [box._replace(stroke=EDGE, stroke_width=scale, role="top")]
        if is_free:
            gap = 2.5 * scale
            inner = box.x + gap, box.y + gap, box.width - 2 * gap, box.height - 2 * gap
            shapes.append(Box(*inner, "none", FREE, 3.5 * scale, 3 * scale, "free"))
        hint = f"tile {tile} at {position}"
        room = self._part_in_view(tile, box) if dodge else box
        if tiles.faces:
            shapes.append(_label(tiles.faces[tile], room, scale, INK if locks else ""))
            hint = f"{_shortened(tiles.faces[tile], 60)}: {hint}"
        else:
            shapes.append(_label(position[2], room, 0.8 * scale, FAINT_INK)._replace(bold=False))
        return Group(shapes, tile, hint)


def _label(name: object, box: Box, scale: float, colour: str) -> Label:
    room = box.width * 0.87
    text = _shortened(name, max(room / (7.5 * scale), 2.1))
    size = min(20 * scale, room / max(_text_width(text), 1))
    suited = re.fullmatch(r"[1-9]([mps])", text)
    colour = colour or (_SUIT_COLOURS[suited[1]] if suited else INK)
    middle = box.x + box.width / 2, box.y + box.height / 2 + 0.36 * size
    return Label(*middle, text, size, colour, centred=True, bold=len(text) < 4)


def _add_pile(scene: Scene, view: _View, still: bool) -> None:
    left = (scene.width - view.flat_width - view.rise) / 2
    for rank, z in enumerate(view.levels):
        shift = view.rise - THICKNESS * (rank + 1)
        x, y = left + shift, scene.height + shift
        # All of a level's sides come before its tops, so no order of tiles can go wrong.
        for tile in view.on_level(z):
            box = view.outline(tile, x, y, 1, SIDE)._replace(stroke=EDGE, stroke_width=1, radius=8)
            side = box._replace(width=box.width + THICKNESS, height=box.height + THICKNESS)
            scene.groups.append(Group([side], tile))
        scene.groups += [view.face(tile, x, y, 1, dodge=still) for tile in view.on_level(z)]
    scene.height += view.flat_height + view.rise + MARGIN


def _add_legend(scene: Scene, view: _View) -> None:
    entries = [(f"level {z}", view.colour(z), EDGE, 1.0) for z in view.levels]
    entries.append(("free", PAPER, FREE, 2.5))
    if view.tiles.locking:
        entries.append(("locking face", LOCKING, EDGE, 1.0))
    x = MARGIN
    for text, fill, stroke, stroke_width in entries:
        width = 24 + 12 * _text_width(text)
        if x + width > scene.width:
            x, scene.height = MARGIN, scene.height + LINE
        swatch = Box(x, scene.height, 13, 16, fill, stroke, stroke_width, 2)
        scene.add(swatch, Label(x + 18, scene.height + 13, text, 13))
        x += width
    scene.height += LINE


def _add_levels(scene: Scene, view: _View) -> None:
    """Each level by itself, over the shadow of the lowest."""
    width, height = view.flat_width * _PANEL_SCALE, view.flat_height * _PANEL_SCALE + LINE
    across = max(1, int((scene.width - MARGIN) // (max(width, 60) + MARGIN)))
    for rank, z in enumerate(view.levels):
        row, column = divmod(rank, across)
        left = MARGIN + column * (scene.width - MARGIN) / across
        top = scene.height + row * (height + MARGIN / 2) + LINE
        below = view.on_level(view.levels[0]) if rank else []
        shadows = [view.outline(tile, left, top, _PANEL_SCALE, GHOST) for tile in below]
        shadows = [box._replace(stroke=GHOST, stroke_width=1, radius=0) for box in shadows]
        scene.add(Label(left, top - 7, f"level {z}", 13, FAINT_INK), *shadows)
        scene.groups += [view.face(tile, left, top, _PANEL_SCALE) for tile in view.on_level(z)]
    scene.height += math.ceil(len(view.levels) / across) * (height + MARGIN / 2) + MARGIN / 2


def scene_of(
    tiles: Tiles, title: str, *, still: bool = True, remark: str = "", levels: bool = False
) -> Scene:
    """The pile and its legend, and with `levels` each level by itself.

    A board that is not `still` will lose tiles, so nothing in it depends on which are there.
    """
    view = _View(tiles)
    width = max(MIN_WIDTH, view.flat_width + view.rise + 2 * MARGIN)
    scene = Scene(_shortened(title, 100), width)
    if still:
        summary = f"{plural(len(tiles.positions), 'tile')}, {len(tiles.free)} free"
        if remark:
            summary += f"; {printable(remark)}"
        wrapped = textwrap.wrap(summary, int((width - 2 * MARGIN) / (0.8 * 13)), max_lines=6)
        lines = [(title, 17, INK), *((line, 13, FAINT_INK) for line in wrapped)]
        for text, size, colour in lines:
            if text:
                scene.height += size + 5
                short = _shortened(text, (width - 2 * MARGIN) / size)
                scene.add(Label(MARGIN, scene.height - 7, short, size, colour))
        scene.height += 6
    _add_pile(scene, view, still)
    _add_legend(scene, view)
    if levels:
        _add_levels(scene, view)
    return scene
