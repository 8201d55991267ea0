"""Sorting the holdings of one suit into classes, and merging classes across suits.

A holding's *distances* are the tiles that it misses for each number of groups, without and with
a pair. Holdings with equal distances are alike for shanten, and form a *class*.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.tiles.tile_set import TileSet
from ..rules import refuse_wilds

FAR = 63
"""The distance to something that cannot be built. Two of them add up within a byte."""
MAX_STATES = 100_000
HONOURS_IN_A_BLOCK = 7

Distances = NDArray[np.uint8]
"""Indexed by class, number of groups, and number of pairs."""


class Block(NamedTuple):
    """Kinds that no group leaves: a suit, or some honours."""

    first: int
    copies: tuple[int, ...]
    runs: bool


class Automaton(NamedTuple):
    """Reads a block's counts kind by kind, from state 0; the last state is the class."""

    steps: list[NDArray[np.intp]]
    """For each kind, the next state by state and count."""
    distances: Distances


def blocks_of(tile_set: TileSet) -> list[Block]:
    refuse_wilds(tile_set)
    copies, numbers = tuple(tile_set.copies.tolist()), tile_set.numbers
    suited = len(tile_set.colours) * numbers
    suits = [Block(at, copies[at : at + numbers], True) for at in range(0, suited, numbers or 1)]
    honours = range(suited, tile_set.kinds, HONOURS_IN_A_BLOCK)
    return suits + [Block(at, copies[at : at + HONOURS_IN_A_BLOCK], False) for at in honours]


def distinct(rows: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """The different rows in order of appearance, and where each row is among them."""
    flat = np.ascontiguousarray(rows).reshape(len(rows), -1)
    number_of: dict[bytes, int] = {}
    keys = flat.view(f"V{flat.shape[1]}").ravel().tolist()
    numbers = np.array([number_of.setdefault(key, len(number_of)) for key in keys], np.intp)
    return np.frombuffer(b"".join(number_of), np.uint8).reshape(-1, *rows.shape[1:]), numbers


def empty_class(groups: int) -> Distances:
    """The class of no kinds at all, which merging leaves as it is."""
    distances = np.full((1, groups + 1, 2), FAR, np.uint8)
    distances[0, 0, 0] = 0
    return distances


def merged(left: Distances, right: Distances) -> Distances:
    """The distances of each left class together with each right one, row by row."""
    depth = left.shape[1]
    lefts, rights = left.transpose(1, 2, 0), np.ascontiguousarray(right.transpose(1, 2, 0))
    best = np.full((depth, 2, len(left), len(right)), FAR, np.uint8)
    for groups, pairs in product(range(depth), range(2)):
        rest = rights[: depth - groups, : 2 - pairs, None, :]
        target = best[groups:, pairs:]
        np.minimum(target, lefts[groups, pairs, :, None] + rest, out=target)
    return best.transpose(2, 3, 0, 1).reshape(-1, depth, 2)


@lru_cache(maxsize=32)
def automaton(copies: tuple[int, ...], runs: bool, groups: int) -> Automaton:
    """The automaton of a block, right for holdings that fit in a hand of `groups` groups."""
    # A state holds distances for each number of runs begun two kinds ago and one kind ago.
    states = np.full((1, 3, 3, groups + 1, 2), FAR, np.uint8)
    states[:, 0, 0] = empty_class(groups)
    fewest_tiles = np.zeros(1, np.intp)
    steps = []
    for rank, limit in enumerate(copies):
        sizes = fewest_tiles[:, None] + np.arange(limit + 1)
        fits = sizes <= 3 * groups + 2
        if fits.sum() > 10 * MAX_STATES or len(states) > MAX_STATES:
            raise TazlabError(f"a suit of this set has over {MAX_STATES:,} states, the limit")
        starts_runs = runs and rank + 2 < len(copies) and all(copies[rank : rank + 3])
        origins, held = np.nonzero(fits)
        states, numbers = distinct(_read_kind(states[origins], held, limit, starts_runs))
        steps.append(np.zeros(sizes.shape, np.intp))
        steps[-1][fits] = numbers
        fewest_tiles = np.full(len(states), sizes.max())
        np.minimum.at(fewest_tiles, numbers, sizes[fits])
    return Automaton(steps, states[:, 0, 0])


def _read_kind(
    states: NDArray[np.uint8], held: NDArray[np.intp], limit: int, starts_runs: bool
) -> NDArray[np.uint8]:
    """Each state after a kind of which it holds `held`, and may use `limit`."""
    before = np.ascontiguousarray(np.moveaxis(states, 0, -1))
    after = np.full_like(before, FAR)
    depth = before.shape[2]
    missing = np.maximum(np.arange(min(limit, 3 * depth + 6) + 1)[:, None] - held, 0)
    missing = missing.astype(np.uint8)
    # Three equal runs are also three triplets, so two are enough.
    for old, young, new in product(range(3), range(3), range(3 if starts_runs else 1)):
        for triplets, pairs in product(range(depth - new), range(2)):
            used, added = old + young + new + 3 * triplets + 2 * pairs, new + triplets
            if used <= limit:
                source = before[old, young, : depth - added, : 2 - pairs]
                target = after[young, new, added:, pairs:]
                np.minimum(target, source + missing[used], out=target)
    return np.moveaxis(after, -1, 0)
