"""Measures of a layout, such as how deep its tiles are buried, and a key for equal shapes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .board import chained
from .layout import Layout


class Shape(NamedTuple):
    tiles: int
    levels: int
    free: int
    """The tiles that are free at the start."""
    burial: float
    """The mean of `burial_depths`."""
    deepest: int
    """The largest of them."""
    longest_row: int


def burial_depths(layout: Layout) -> NDArray[np.int64]:
    """For each tile, the rounds that pass before it is free, if each takes every free tile."""
    present, depths = np.ones(len(layout), bool), np.zeros(len(layout), np.int64)
    while present.any():
        present[layout.free_tiles(present)] = False
        depths += present
    return depths


def shape_of(layout: Layout) -> Shape:
    depths, across = burial_depths(layout), layout.positions[:, 0]
    spans = (across - across[:, None])[chained(layout.blockers.right)]
    return Shape(
        len(layout),
        layout.levels,
        int((depths == 0).sum()),
        float(depths.mean()),
        int(depths.max()),
        1 + int(spans.max(initial=0)) // 2,
    )


def outline(layout: Layout) -> object:
    """Equal for layouts that differ only by a shift, a mirror or the order of their tiles."""
    mirrored = (layout.positions * (x, y, 1) for x in (1, -1) for y in (1, -1))
    places = min(np.unique(image - image.min(axis=0), axis=0).tobytes() for image in mirrored)
    return places, layout.cover if layout.cover_rules_differ() else None, layout.copies
