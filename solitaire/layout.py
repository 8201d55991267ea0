"""Layouts: where the tiles lie, and which of them hold one another back."""

import contextlib
import hashlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..framework.errors import TazlabError, quoted, whole_number
from . import notebook_hooks
from .built_in import BUILT_IN
from .free_rule import has_opening

MAX_TILES = 512
MAX_COORDINATE = 10_000
COVER_RULES = ("adjacent", "any")
USUAL_COPIES, MAX_COPIES = 4, 8


class LayoutError(TazlabError):
    """A layout that cannot exist, or cannot be played."""


def checked_cover(cover: str) -> str:
    if not isinstance(cover, str) or cover not in COVER_RULES:
        raise LayoutError(f"the cover rule is adjacent or any, not {quoted(cover)}")
    return cover


def checked_copies(copies: int) -> int:
    copies = whole_number(copies, "the copies of a face", 2, MAX_COPIES)
    if copies % 2:
        raise LayoutError(f"a face needs an even number of tiles, not {copies}")
    return copies


class Blockers(NamedTuple):
    """Square matrices: `above[a, b]` says that tile b covers tile a, and so on."""

    above: NDArray[np.bool_]
    left: NDArray[np.bool_]
    right: NDArray[np.bool_]


class Layout:
    """Tile positions as (x, y, z) rows: top-left corners in half tiles, and levels.

    Under `cover="adjacent"` only the level directly above covers a tile; under `"any"` every
    higher one does. `copies` is the tiles of each face that the layout's own game deals. `lines`
    gives the line of a file that each tile came from, for messages.
    """

    def __init__(
        self,
        positions: ArrayLike,
        cover: str = "adjacent",
        name: str = "",
        *,
        copies: int = USUAL_COPIES,
        author: str = "",
        lines: Sequence[int] | None = None,
    ) -> None:
        self.cover, self.copies = checked_cover(cover), checked_copies(copies)
        self.name, self.author = str(name or ""), str(author or "")
        self._lines = () if lines is None else tuple(lines)
        self.positions = self._checked(positions)
        self.positions.flags.writeable = False
        dx, dy, dz = self._offsets()
        overlapping = np.triu((abs(dx) < 2) & (abs(dy) < 2) & (dz == 0), 1)
        if overlapping.any():
            first, second = np.argwhere(overlapping)[0]
            raise LayoutError(f"{self.locate(second)} overlaps {self.locate(first)}")

    def _checked(self, positions: ArrayLike) -> NDArray[np.int64]:
        try:
            rows = np.asarray(
                list(positions) if isinstance(positions, Iterator) else positions, float
            )
        except (ValueError, TypeError, OverflowError):
            raise LayoutError("positions must be rows of three whole numbers: x, y, z") from None
        if rows.size == 0:
            raise LayoutError("the layout has no tiles")
        if rows.ndim != 2 or rows.shape[1] != 3:
            raise LayoutError(f"positions need the shape (N, 3), not {rows.shape}")
        if np.ma.is_masked(positions):
            raise LayoutError("some positions are masked; leave those rows out")
        if self._lines and len(self._lines) != len(rows):
            raise LayoutError(f"{len(self._lines):,} lines were given for {len(rows):,} tiles")
        if len(rows) > MAX_TILES:
            raise LayoutError(f"the layout has {len(rows):,} tiles; the limit is {MAX_TILES}")
        wrong = (rows != np.floor(rows)) | (abs(rows) > MAX_COORDINATE)
        if wrong.any():
            tile, axis = np.argwhere(wrong)[0]
            raise LayoutError(
                f"{self._origin(tile)}: {'xyz'[axis]} is {rows[tile, axis]:g}; coordinates are "
                f"whole numbers of half tiles, within ±{MAX_COORDINATE:,}"
            )
        return rows.astype(np.int64)

    def _origin(self, tile: int) -> str:
        return f"line {self._lines[tile]}" if self._lines else f"tile {tile}"

    def locate(self, tile: int) -> str:
        """Where a tile is, in words for a message."""
        tile = whole_number(tile, "a tile index", 0, len(self) - 1)
        return f"the tile at {tuple(self.positions[tile].tolist())} ({self._origin(tile)})"

    def _offsets(self) -> NDArray[np.int16]:
        """For each axis, how far tile b lies beyond tile a."""
        axes = np.ascontiguousarray(self.positions.T, np.int16)
        return axes[:, None, :] - axes[:, :, None]

    @cached_property
    def blockers(self) -> Blockers:
        dx, dy, dz = self._offsets()
        higher = dz == 1 if self.cover == "adjacent" else dz >= 1
        beside = (abs(dy) < 2) & (dz == 0)
        above = (abs(dx) < 2) & (abs(dy) < 2) & higher
        return Blockers(above, beside & (dx == -2), beside & (dx == 2))

    @property
    def levels(self) -> int:
        return int(np.ptp(self.positions[:, 2])) + 1

    def free_tiles(self, present: ArrayLike | None = None) -> NDArray[np.intp]:
        """The tiles that are free. `present` has a truth value a tile; by default all are true."""
        present = np.ones(len(self), bool) if present is None else self._checked_mask(present)
        clear = [~(side & present).any(axis=1) for side in self.blockers]
        return np.flatnonzero(present & has_opening(clear))

    def _checked_mask(self, present: ArrayLike) -> NDArray[np.bool_]:
        with contextlib.suppress(ValueError):  # Rows of unequal length make no array.
            mask = np.asarray(present)
            if mask.shape == (len(self),) and ((mask == 0) | (mask == 1)).all():
                return mask.astype(bool)
        raise LayoutError(
            f"present needs True or False for each of the {len(self)} tiles, and no tile indices "
            f"or faces; it is {described(present)}"
        )

    def cover_rules_differ(self) -> bool:
        """Whether some tile has one above it that only the rule `any` makes it wait for."""
        return self._cover_matters

    @cached_property
    def _cover_matters(self) -> bool:
        dx, dy, dz = self._offsets()
        over = (abs(dx) < 2) & (abs(dy) < 2)
        waits_for = over & (dz == 1)
        covered = np.flatnonzero(waits_for.any(axis=1))
        for tile in covered[np.argsort(-self.positions[covered, 2])]:
            waits_for[tile] |= waits_for[waits_for[tile]].any(axis=0)
        return bool((over & (dz > 1) & ~waits_for).any())

    def check_playable(self) -> None:
        if len(self) % 2:
            name = quoted(self.name) if self.name else "the layout"
            raise LayoutError(
                f"{name} has an odd tile count, {len(self)}, ending with "
                f"{self.locate(len(self) - 1)}; tiles leave in pairs, so it cannot be cleared"
            )

    def describe(self) -> dict[str, object]:
        """What identifies the layout in a result file. Deals depend on the order of its tiles."""
        text = "".join(f"{x} {y} {z}\n" for x, y, z in self.positions.tolist())
        digest = hashlib.sha256(text.encode()).hexdigest()
        own = {} if self.copies == USUAL_COPIES else {"copies": self.copies}
        return {"tiles": len(self), "cover": self.cover, "sha256": digest, **own}

    def __len__(self) -> int:
        return len(self.positions)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layout):
            return False
        same_rules = (self.cover, self.copies) == (other.cover, other.copies)
        return same_rules and np.array_equal(self.positions, other.positions)

    def __hash__(self) -> int:
        return hash(self.positions.tobytes())

    def __repr__(self) -> str:
        return f"<Layout {self.name!r}: {len(self)} tiles, {self.levels} levels>"

    def _repr_svg_(self) -> str:
        return notebook_hooks.VIEWS["picture"](self)


def part_of(layout: Layout, tiles: ArrayLike) -> Layout:
    """Some of a layout's tiles, in the same order but numbered afresh."""
    positions = layout.positions[np.asarray(tiles)]
    return Layout(positions, layout.cover, layout.name, author=layout.author)


def shape_only(layout: Layout) -> Layout:
    """The layout without its own number of copies, for when something else decides the faces."""
    return layout if layout.copies == USUAL_COPIES else part_of(layout, range(len(layout)))


def titled(layout: Layout, name: str | None = None) -> str:
    """A layout's name over a result, with those of its own rules that are not the usual ones."""
    own = [f"cover {layout.cover}"] if layout.cover_rules_differ() else []
    if layout.copies != USUAL_COPIES:
        own.append(f"{layout.copies} of a face")
    name = layout.name if name is None else name
    return f"{name} ({', '.join(own)})".strip() if own else name


def checked_layout(layout: object) -> Layout:
    """A layout, or the built-in one of this name."""
    if isinstance(layout, str) and layout in BUILT_IN:
        return Layout(BUILT_IN[layout], name=layout)
    if not isinstance(layout, Layout):
        raise LayoutError(
            f"a Layout or a built-in name is needed, not {described(layout)}; "
            "load_layout gives one from a file, and Layout from positions"
        )
    return layout


def described(value: object) -> str:
    """An argument of the wrong kind, for a message."""
    return f"the {type(value).__name__} {quoted(value)}"
