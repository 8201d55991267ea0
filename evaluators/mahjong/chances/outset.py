"""What a search of a mahjong hand's odds starts from: its goal, the wall, and its shanten."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.kernel import kernel
from ....framework.tiles.taz import Counts
from ..engine.lookup import acceptance_of
from ..engine.nearest import Goal, nearest
from ..engine.tables import Tables

FIVES = (4, 13, 22)
"""The kinds that have a red copy. A set of red fives is a number with a bit for each."""


class Aim(NamedTuple):
    shanten: int
    live: bool = False
    """Whether a ready hand must also have a copy of its wait left to draw."""


WIN, READY, LIVE = Aim(-1), Aim(0), Aim(0, live=True)


class Outset(NamedTuple):
    held: Counts
    unseen: Counts
    tables: Tables
    """Empty for a game that is too large for tables. The fields below then serve instead."""
    goal: Goal
    limits: Counts
    groups: int
    needs: NDArray[np.int64]
    accepted: NDArray[np.bool_]


@kernel
def measure(outset: Outset, counts: Counts, accepted: NDArray[np.bool_]) -> int:
    """The shanten of a hand of up to 3n+1 tiles. It fills in the kinds that lower it."""
    if not len(outset.tables):
        return nearest(counts, outset.limits, outset.groups, outset.goal, outset.needs, accepted)
    shanten, bits = acceptance_of(outset.tables, counts)
    for kind in range(len(counts)):
        accepted[kind] = bits >> kind & 1
    return shanten


@kernel(inner=True, forceinline=True)
def red_bit(kind: int) -> int:
    """The bit of a five's red copy, and 0 for any other kind."""
    return (kind == FIVES[0]) + 2 * (kind == FIVES[1]) + 4 * (kind == FIVES[2])
