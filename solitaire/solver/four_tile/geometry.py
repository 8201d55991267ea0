"""What the solver works out once for a layout: its links, and what pairing two places costs."""

import random
from functools import lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ...free_rule import OPENINGS, has_opening
from ...layout import Layout
from .holds import COVER_HOLD, LEFT_HOLD, MAX_COVERS, NO_HOLDS, RIGHT_HOLD

CLEARINGS = 40
WAIT_COST, ORDER_COST = 0.07, 5.0
COST_POINT, IMPOSSIBLE = 16, 1 << 14
_Neighbours = list[list[int]]


class Geometry(NamedTuple):
    links: NDArray[np.uint16]
    """Rows of a tile, a tile that it holds back, and that hold's weight."""
    full_holds: NDArray[np.uint8]
    """By tile, its byte of holds on the full board."""
    costs: NDArray[np.uint16]
    """For two places, a guess at the harm in pairing them, which steers the search and never
    changes a verdict; but IMPOSSIBLE where they cannot be free together."""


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

    sides = [[np.flatnonzero(row).tolist() for row in side] for side in (above, left, right)]
    needs, after = _needs(sides), _clear_at_random(sides)
    # Paired with b, a tile a makes all that comes after it wait for all that comes before b.
    # Whole numbers keep the costs, and so the dead ends, the same on every machine.
    before_b = np.einsum("ax,bx->ab", CLEARINGS - after, after) / CLEARINGS**2
    after_a = np.einsum("xa,xb->ab", after, CLEARINGS - after) / CLEARINGS**2
    harm = WAIT_COST * before_b * after_a + ORDER_COST * after / CLEARINGS
    costs = np.minimum(COST_POINT * (harm + harm.T), IMPOSSIBLE // 2 - 1).astype(np.uint16)
    costs[needs | needs.T] = IMPOSSIBLE
    return Geometry(links, (NO_HOLDS + weights.sum(axis=1)).astype(np.uint8), costs)


def _needs(sides: list[_Neighbours]) -> NDArray[np.bool_]:
    """`needs[a, b]`: a cannot come free while b stays. Bit b of an integer plays that game."""
    tiles = len(sides[0])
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
            free[tile] = has_opening([all_gone(side[tile]) for side in sides])
    return _as_rows(free) == 0


def _clear_at_random(sides: list[_Neighbours]) -> NDArray[Any]:
    """`after[a, b]`: in how many clearings a waits for b, if free tiles leave singly at random."""
    tiles, chance = range(len(sides[0])), random.Random(0)
    # Each way in which a tile can come free, with the tiles that must leave for it.
    ways = [(tile, sides[a][tile] + sides[b][tile]) for tile in tiles for a, b in OPENINGS]
    ways_through: _Neighbours = [[] for _ in tiles]
    for way, (_, holders) in enumerate(ways):
        for holder in holders:
            ways_through[holder].append(way)
    total = np.zeros((len(tiles), len(tiles)), np.int32)
    for _ in range(CLEARINGS):
        holds = [len(holders) for _, holders in ways]
        earlier = {tile: 0 for tile, holders in ways if not holders}
        free = list(earlier)
        while free:
            for way in ways_through[free.pop(int(chance.random() * len(free)))]:
                tile, holders = ways[way]
                holds[way] -= 1
                if not holds[way] and tile not in earlier:
                    earlier[tile] = reduce(or_, (earlier[each] | 1 << each for each in holders))
                    free.append(tile)
        total += _as_rows([earlier[tile] for tile in tiles])
    return total


def _as_rows(sets: list[int]) -> NDArray[np.uint8]:
    """A square matrix with the bits of each integer in a row."""
    data = b"".join(bits.to_bytes(len(sets) // 8 + 1, "little") for bits in sets)
    rows = np.frombuffer(data, np.uint8).reshape(len(sets), -1)
    return np.unpackbits(rows, axis=1, count=len(sets), bitorder="little")
