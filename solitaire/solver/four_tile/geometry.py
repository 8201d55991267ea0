"""What the solver works out once for a layout: its links, and what pairing two places costs."""

import random
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ...layout import Layout
from .holds import COVER_HOLD, LEFT_HOLD, MAX_COVERS, RIGHT_HOLD

CLEARINGS = 40
_Neighbours = list[list[int]]


class Geometry(NamedTuple):
    links: NDArray[np.uint16]
    """Rows of a tile, a tile that it holds back, and that hold's weight."""
    costs: NDArray[np.float32]
    """For two places, a guess at the harm in pairing them, which steers the search and never
    changes a verdict; but infinity where they cannot be free together."""


_of_living_layouts: WeakKeyDictionary[Layout, Geometry] = WeakKeyDictionary()


@lru_cache(maxsize=32)
def geometry_of(layout: Layout) -> Geometry:
    """Kept while a layout lives, and a while longer for callers that make it again."""
    if layout not in _of_living_layouts:
        _of_living_layouts[layout] = _work_out(layout)
    return _of_living_layouts[layout]


def _work_out(layout: Layout) -> Geometry:
    above, left, right = layout.blockers
    if above.sum(axis=1).max() > MAX_COVERS:
        # A tile that covers another cover leaves first, so it need not be counted.
        above = above & ~(above @ above)
    weights = COVER_HOLD * above + LEFT_HOLD * left + RIGHT_HOLD * right
    held, holder = np.nonzero(weights)
    links = np.column_stack((holder, held, weights[held, holder])).astype(np.uint16)

    needs = _needs(
        *([np.flatnonzero(row).tolist() for row in side] for side in (above, left, right))
    )
    lateness, influence = _clear_at_random(weights)
    # The earlier tile of a pair waits for the later, and so does all that it holds back.
    waits = np.sqrt(np.maximum(lateness[None] - lateness[:, None], 0)) * influence[:, None]
    costs = np.where(needs | needs.T, np.inf, waits + waits.T)
    return Geometry(links, costs.astype(np.float32))


def _needs(above: _Neighbours, left: _Neighbours, right: _Neighbours) -> NDArray[np.bool_]:
    """`needs[a, b]`: a cannot come free while b stays. Bit b of an integer plays that game."""
    tiles = len(above)
    free, everything = [0] * tiles, (1 << tiles) - 1

    def all_gone(neighbours: list[int]) -> int:
        games = everything
        for tile in neighbours:
            games &= free[tile] & ~(1 << tile)
        return games

    before = None
    while free != before:
        before = list(free)
        for tile in (*range(tiles), *reversed(range(tiles))):
            free[tile] = all_gone(above[tile]) & (all_gone(left[tile]) | all_gone(right[tile]))
    return np.array([[digit == "0" for digit in f"{games:0{tiles}b}"[::-1]] for games in free])


def _clear_at_random(weights: NDArray[np.int64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Lifting free tiles singly: how late each comes free, and how many it goes on to free."""
    tiles, chance = len(weights), random.Random(0)
    holding = [[(int(t), int(column[t])) for t in np.flatnonzero(column)] for column in weights.T]
    lateness, influence = np.zeros(tiles), np.zeros(tiles)

    def is_free(holds: int) -> bool:
        return holds < COVER_HOLD and not (holds & 3 * LEFT_HOLD and holds & 3 * RIGHT_HOLD)

    for _ in range(CLEARINGS):
        holds = weights.sum(axis=1).tolist()
        free = [tile for tile in range(tiles) if is_free(holds[tile])]
        freed, heirs, turns = [], [0] * tiles, [0] * tiles
        for turn in range(1, tiles + 1):
            tile = free.pop(int(chance.random() * len(free)))
            for held, weight in holding[tile]:
                if not is_free(holds[held]) and is_free(holds[held] - weight):
                    free.append(held)
                    freed.append((tile, held))
                    turns[held] = turn
                holds[held] -= weight
        for tile, held in reversed(freed):
            heirs[tile] += heirs[held] + 1
        lateness += turns
        influence += heirs
    return lateness / (tiles * CLEARINGS), influence / CLEARINGS
