"""A board's tiles as shapes, seen from above, each level shifted up and left by one thickness."""

from collections.abc import Collection, Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from .faces import TAG, TILE_HEIGHT, TILE_WIDTH, art, full_name, tag
from .shapes import FAINT_INK, Box, Group, Label, Shape

THICKNESS = 5
EDGE, FREE, LOCKING, GHOST = "#5f5a50", "#0b9a5c", "#ffab8a", "#e6e6e6"
# A top and a side for each level. None is yellow or orange, which mark tiles.
LEVEL_COLOURS = (
    ("#fbf9f3", "#b5ae9f"),
    ("#e3f3e4", "#86b592"),
    ("#dcecfb", "#7fa6d0"),
    ("#eae1fa", "#a18fcf"),
    ("#fbe2ee", "#cf8fae"),
    ("#d5f2f1", "#69b3b3"),
    ("#e2e4e8", "#8d939e"),
)
TOP = Box(0, 0, TILE_WIDTH, TILE_HEIGHT, "none", EDGE, 1, 5, "top")
_SHADOW = Box(-2, -2, TILE_WIDTH + 12, TILE_HEIGHT + 12, "#000000", radius=11, opacity=0.17)
_FREE_MARK = Box(1.2, 1.2, TILE_WIDTH - 2.4, TILE_HEIGHT - 2.4, "none", FREE, 2.4, 4.5, "free")
_TAG_TRAVEL = TILE_WIDTH - TAG.width - 2 * TAG.x, TILE_HEIGHT - TAG.height - 2 * TAG.y
_CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * _TAG_TRAVEL
_LONGEST_STEP = 6  # In half tiles: a tile, and a gap of two.
_TAG_SLACK = 3  # A label can lose this much of its patch and still be read.


def _drawn_together(coordinates: NDArray[np.int64]) -> NDArray[np.int64]:
    values, which = np.unique(coordinates, return_inverse=True)
    return np.minimum(np.diff(values, prepend=values[0]), _LONGEST_STEP).cumsum()[which]


class View:
    """A layout, with `faces` if it is dealt. `free` tiles and `locking` ones get their marks.

    A `snug` view narrows wide empty bands, which would cost a screen much of its room.
    """

    def __init__(
        self,
        layout: Layout,
        free: Collection[int],
        faces: Sequence[Hashable] = (),
        locking: Collection[int] = (),
        snug: bool = False,
    ) -> None:
        self.free, self.faces, self.locking = free, faces, locking
        self.positions = layout.positions.tolist()
        levels, self._ranks = np.unique(layout.positions[:, 2], return_inverse=True)
        self.levels: list[int] = levels.tolist()
        across = layout.positions[:, :2]
        if snug:
            across = np.column_stack([_drawn_together(axis) for axis in across.T])
        self._flat = (across - across.min(axis=0)) * (TILE_WIDTH // 2, TILE_HEIGHT // 2)
        self.flat_width, self.flat_height = (self._flat.max(axis=0) + TOP[2:4]).tolist()
        rise = THICKNESS * len(levels)
        self.width, self.height = self.flat_width + rise, self.flat_height + rise
        self.places = self._flat + (rise - THICKNESS * (self._ranks[:, None] + 1))
        """The top left corner of each tile's face in the pile."""

    def colours(self, z: int) -> tuple[str, str]:
        return LEVEL_COLOURS[self.levels.index(z) % len(LEVEL_COLOURS)]

    def on_level(self, z: int) -> list[int]:
        return [tile for tile, position in enumerate(self.positions) if position[2] == z]

    def hiders(self, tile: int) -> list[list[int]]:
        """For each corner of a tile, in reading order, the tiles that would hide a label there."""
        higher, hiders = self._ranks > self._ranks[tile], []
        for corner in self.places[tile] + _CORNERS + TAG[:2]:
            before = self.places < corner + TAG[2:4] - _TAG_SLACK
            after = self.places + TOP[2:4] + THICKNESS > corner + _TAG_SLACK
            hiders.append(np.flatnonzero(higher & (before & after).all(axis=1)).tolist())
        return hiders

    def _face(self, tile: int, x: float, y: float, corner: int = 0, boost: float = 1) -> Group:
        z = self.positions[tile][2]
        paper = LOCKING if tile in self.locking else self.colours(z)[0]
        shapes: list[Shape] = [TOP._replace(fill=paper)]
        hint = f"tile {tile} at {tuple(self.positions[tile])}"
        across, down = _CORNERS[corner].tolist()
        if self.faces:
            face = self.faces[tile]
            shapes += [art(face, boost), Group(tag(face, paper), across, down, boost, "tag")]
            hint = f"{full_name(face)}: {hint}"
        else:
            number = Label(11, 14, str(z), 12, FAINT_INK, centred=True)
            shapes.append(Group([number], across, down, boost))
        if tile in self.free:
            shapes.append(_FREE_MARK)
        return Group(shapes, x, y, role="face", tile=tile, hint=hint)

    def pile(self) -> list[Shape]:
        shapes: list[Shape] = []
        for z in self.levels:
            tiles = [(tile, *self.places[tile].tolist()) for tile in self.on_level(z)]
            size = TILE_WIDTH + THICKNESS, TILE_HEIGHT + THICKNESS
            side = Box(0, 0, *size, self.colours(z)[1], EDGE, 1, 8)
            # All of a level's sides come before its tops, so no order of tiles can go wrong.
            for box in (_SHADOW, side):
                shapes += [Group([box], x, y, tile=tile) for tile, x, y in tiles]
            for tile, x, y in tiles:
                clear = [not hiders for hiders in self.hiders(tile)]
                shapes.append(self._face(tile, x, y, clear.index(True) if any(clear) else 0))
        return shapes

    def level(self, z: int) -> list[Shape]:
        """One level by itself, over the shadow of the lowest. It is drawn small, so labels grow."""
        below = self.on_level(self.levels[0]) if z != self.levels[0] else []
        shadow = Box(0, 0, TILE_WIDTH, TILE_HEIGHT, GHOST, GHOST, 2, role="ghost")
        tiles = self.on_level(z)
        places = self._flat[tiles].tolist()
        return [
            *(shadow._replace(x=x, y=y) for x, y in self._flat[below].tolist()),
            *(
                self._face(tile, x, y, boost=1.7)
                for tile, (x, y) in zip(tiles, places, strict=True)
            ),
        ]
