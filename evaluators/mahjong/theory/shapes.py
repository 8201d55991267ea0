"""Every four-player hand of up to 14 tiles, sorted by what a formula can tell of it.

Hands are alike here when they have the same size, the same exact shanten and the same set of
compositions. Suits are sorted first and then merged, so no hand is sampled or listed.
"""

from functools import cache, reduce
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.tiles.tile_set import FOUR_PLAYER
from ..engine.classes import Distances, automaton, blocks_of, distinct, merged
from .graph import Composition

GROUPS, MOST_TILES, COPIES = 4, 14, 4

# A set of compositions is an integer with bit 64c + 8p + t set for each; the size gives f.
_GROUP, _PAIR, _PROTORUN = 64, 8, 1
# The blocks that can hold a suit's lowest tile, as copies of that rank and the next two.
_LIKE_BLOCKS = {(1, 0, 0): 0, (2, 0, 0): _PAIR, (3, 0, 0): _GROUP}
_RUN_BLOCKS = {(1, 1, 0): _PROTORUN, (1, 0, 1): _PROTORUN, (1, 1, 1): _GROUP}


class Shape(NamedTuple):
    """Hands that are alike. Groups that a small hand lacks count as melded."""

    tiles: int
    compositions: int
    """The sum of `composition_bit` over the compositions of all splits."""
    shanten: int
    hands: int
    """How many physical hands have the shape."""
    first: tuple[int, ...]
    """The counts of the one with the lowest tiles."""


class _Sorted(NamedTuple):
    distances: Distances
    classes: dict[tuple[int, int, int], tuple[int, tuple[int, ...]]]
    """From size, compositions and row of `distances` to the number of holdings and the first.
    The order is that of the first holdings, lowest tiles first."""


@cache
def hand_shapes() -> tuple[Shape, ...]:
    """The shapes of 3n+1 and 3n+2 tiles: fewest tiles first, then lowest tiles first."""
    blocks = (_sorted_block(len(block.copies), block.runs) for block in blocks_of(FOUR_PLAYER))
    whole = reduce(_together, blocks)
    shapes = []
    for (tiles, bits, row), (hands, first) in whole.classes.items():
        if tiles % 3:
            shanten = int(whole.distances[row, tiles // 3, 1]) - 1
            shapes.append(Shape(tiles, bits, shanten, hands, first))
    return tuple(sorted(shapes, key=lambda shape: shape.tiles))


def composition_bit(node: Composition, tiles: int) -> int:
    """What stands for a node among hands of `tiles` concealed tiles; 0 if they cannot have it."""
    melds = GROUPS - tiles // 3
    if node.groups < melds or node.tiles != tiles + 3 * melds:
        return 0
    return 1 << _GROUP * (node.groups - melds) + _PAIR * node.pairs + _PROTORUN * node.protoruns


@cache
def _set_bits(bits: int) -> list[int]:
    return [bit for bit in range(bits.bit_length()) if bits >> bit & 1]


def _sums(larger: int, smaller: int) -> int:
    """Each composition of one set added to each of another."""
    sums = 0
    for bit in _set_bits(smaller):
        sums |= larger << bit
    return sums


def _together(left: _Sorted, right: _Sorted) -> _Sorted:
    distances, rows = distinct(merged(left.distances, right.distances))
    row_of = rows.reshape(len(left.distances), -1).tolist()
    fitting = [
        [(*key, *value) for key, value in right.classes.items() if key[0] <= room]
        for room in range(MOST_TILES + 1)
    ]
    classes = {}
    for (size, bits, row), (count, first) in left.classes.items():
        for more, other_bits, other_row, other_count, other_first in fitting[MOST_TILES - size]:
            sums = _sums(bits, other_bits) if size > more else _sums(other_bits, bits)
            key = size + more, sums, row_of[row][other_row]
            so_far, lowest = classes.get(key) or (0, first + other_first)
            classes[key] = so_far + count * other_count, lowest
    return _Sorted(distances, classes)


@cache
def _sorted_block(kinds: int, runs: bool) -> _Sorted:
    machine = automaton((COPIES,) * kinds, runs, GROUPS)
    ways = np.array([comb(COPIES, held) for held in range(COPIES + 1)])
    codes, sizes, states, counts = (np.array([start]) for start in (0, 0, 0, 1))
    for step in machine.steps:
        origins, spare = np.nonzero(sizes[:, None] + np.arange(COPIES, -1, -1) <= MOST_TILES)
        held = COPIES - spare
        codes, sizes = codes[origins] * (COPIES + 1) + held, sizes[origins] + held
        states, counts = step[states[origins], held], counts[origins] * ways[held]
    places = (COPIES + 1) ** np.arange(kinds - 1, -1, -1)
    holdings = codes.astype(np.int32)[:, None] // places.astype(np.int32) % (COPIES + 1)
    sets, numbers = _composition_sets(holdings, places, runs)
    keys = (numbers * (MOST_TILES + 1) + sizes) * len(machine.distances) + states
    _, firsts, members = np.unique(keys, return_index=True, return_inverse=True)
    totals = np.zeros(len(firsts), np.int64)
    np.add.at(totals, members, counts)
    classes = {
        (int(sizes[at]), sets[numbers[at]], int(states[at])): (
            int(totals[members[at]]),
            tuple(holdings[at].tolist()),
        )
        for at in np.sort(firsts)
    }
    return _Sorted(machine.distances, classes)


def _composition_sets(
    holdings: NDArray[np.int32], places: NDArray[np.intp], runs: bool
) -> tuple[list[int], NDArray[np.intp]]:
    """The different sets of compositions, and which of them each holding has."""
    blocks = _LIKE_BLOCKS | _RUN_BLOCKS if runs else _LIKE_BLOCKS
    codes, sizes, lowest = holdings @ places, holdings.sum(axis=1), (holdings > 0).argmax(axis=1)
    padded, places = np.pad(holdings, ((0, 0), (0, 2))), np.pad(places, (0, 2))
    sets = {0: 0, 1: 1}  # No composition at all, and the one of no tiles.
    number_by_code = np.ones(places[0] * (COPIES + 1), np.intp)
    for size in range(1, MOST_TILES + 1):
        rows = np.flatnonzero(sizes == size)
        ranks = lowest[rows, None] + np.arange(3)
        held, worth = padded[rows[:, None], ranks], places[ranks]
        rests = [
            number_by_code[np.maximum(codes[rows] - worth @ block, 0)] * (held >= block).all(axis=1)
            for block in blocks
        ]
        known = list(sets)
        firsts = members = np.zeros(len(rows), np.intp)
        for rest in rests:
            keys = members * len(known) + rest
            _, firsts, members = np.unique(keys, return_index=True, return_inverse=True)
        numbers = []
        for at in firsts:
            shifted = zip(rests, blocks.values(), strict=True)
            bits = reduce(int.__or__, (known[rest[at]] << shift for rest, shift in shifted))
            numbers.append(sets.setdefault(bits, len(sets)))
        number_by_code[codes[rows]] = np.array(numbers)[members]
    return list(sets), number_by_code[codes]
