"""How taking a tile changes what blocks and hides the others, as words of packed counts.

A tile's `holds` word counts the tiles that cover it, that touch its left and its right, and that
hide each quarter of its face. Its `reach` word counts the tiles that are met by going on and on
upwards, downwards, leftwards and rightwards. A link holds what one tile adds to another's words.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.kernel import kernel
from ..board import chained
from ..free_rule import OPENINGS
from ..layout import MAX_TILES, Layout

Links = NDArray[Any]
Relation = NDArray[np.bool_]
"""Whether tile b counts in the word of tile a."""

_LINK = np.dtype([("tile", np.uint16), ("holds", np.int64), ("reach", np.int64)], align=True)
_BITS = (MAX_TILES - 1).bit_length()  # Seven counts of this size must fit in a word.
_COUNT = (1 << _BITS) - 1
FIRST_QUARTER, HOLD_COUNTS = 3, 7
_ABOVE, _LEFT, _RIGHT, *_QUARTERS = (_COUNT << _BITS * field for field in range(HOLD_COUNTS))
_QUARTER_1, _QUARTER_2, _QUARTER_3, _QUARTER_4 = _QUARTERS
_OPENING_1, _OPENING_2 = (sum(_COUNT << _BITS * side for side in sides) for sides in OPENINGS)
BLOCKING = _ABOVE | _LEFT | _RIGHT
"""The part of a `holds` word that decides whether a tile is free."""
STACK = _ABOVE | _LEFT
ROW = STACK << 2 * _BITS
"""The parts of a `reach` word that count tiles over or under, and tiles in the same row."""


@lru_cache(maxsize=8)
def links_of(layout: Layout, sees: str) -> tuple[Links, NDArray[np.intp], NDArray[np.intp]]:
    """The links, where each tile's begin, and where those with no holds begin among them."""
    above, left, right = (chained(side) for side in layout.blockers)
    holds = _packed([*layout.blockers, *_hiding(layout, sees)])
    reach = _packed([above, above.T, left, right])
    taken, is_far, other = np.nonzero(np.stack((holds != 0, (holds == 0) & (reach != 0)), axis=1))
    links = np.zeros(len(taken), _LINK)
    links["tile"], links["holds"], links["reach"] = other, holds[taken, other], reach[taken, other]
    starts = np.searchsorted(2 * taken + is_far, np.arange(2 * len(layout) + 1))
    return links, starts[::2], starts[1::2]


def hold_counts(holds: int) -> list[int]:
    """A `holds` word unpacked: above, left, right, and the four quarters."""
    return [holds >> _BITS * field & _COUNT for field in range(HOLD_COUNTS)]


def tiles_hidden(layout: Layout, sees: str) -> int:
    """How many faces a player does not see on the full board."""
    hidden = np.array(_hiding(layout, sees)).any(axis=2).all(axis=0)
    return int(np.delete(hidden, layout.free_tiles()).sum())


def _packed(relations: list[Relation]) -> NDArray[np.int64]:
    """What tile a adds to the word of tile b."""
    fields = [each.T.astype(np.int64) << _BITS * field for field, each in enumerate(relations)]
    return np.sum(fields, axis=0)


def _hiding(layout: Layout, sees: str) -> list[Relation]:
    if sees != "showing":  # Nothing hides a tile, or it hides itself.
        return [np.eye(len(layout), dtype=np.bool_) & (sees == "free")] * 4
    dx, dy, dz = np.moveaxis(layout.positions[None] - layout.positions[:, None], 2, 0)
    return [
        (dz > 0) & np.isin(dx, (0, across)) & np.isin(dy, (0, down))
        for across in (-1, 1)
        for down in (-1, 1)
    ]


@kernel
def is_free(holds: int) -> bool:
    return (holds & _OPENING_1 == 0) | (holds & _OPENING_2 == 0)


@kernel
def is_seen(holds: int) -> bool:
    """A face is seen when a quarter of it shows, or when it is free, as under a bridge."""
    shows = (holds & _QUARTER_1 == 0) | (holds & _QUARTER_2 == 0) | (holds & _QUARTER_3 == 0)
    return shows | (holds & _QUARTER_4 == 0) | is_free(holds)


@kernel
def tiles_over(reach: int) -> int:
    return reach & _COUNT


@kernel
def tiles_under(reach: int) -> int:
    return reach >> _BITS & _COUNT


@kernel
def row_mates(reach: int) -> int:
    return (reach >> 2 * _BITS & _COUNT) + (reach >> 3 * _BITS)


@kernel
def depth(reach: int) -> int:
    """The tiles over a tile, and those in its row on its shorter side."""
    return tiles_over(reach) + min(reach >> 2 * _BITS & _COUNT, reach >> 3 * _BITS)
