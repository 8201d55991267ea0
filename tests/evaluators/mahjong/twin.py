"""Shanten straight from its definition: list every winning hand, and take the nearest."""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from hypothesis import strategies as st

from tazlab.framework import TileSet


def counts_of(tile_set, kinds):
    return np.bincount(np.array(kinds, int), minlength=tile_set.kinds)


def group_shapes(tile_set):
    numbers, suits = tile_set.numbers, range(len(tile_set.colours))
    lows = [suit * numbers + rank for suit in suits for rank in range(numbers - 2)]
    return [(k, k + 1, k + 2) for k in lows] + [(k, k, k) for k in range(tile_set.kinds)]


@lru_cache(maxsize=8)
def winning_hands(tile_set, groups, forms):
    kinds, numbers, hands = range(tile_set.kinds), tile_set.numbers, []
    if "standard" in forms:
        shapes = combinations_with_replacement(group_shapes(tile_set), groups)
        bodies = np.array([counts_of(tile_set, sum(chosen, ())) for chosen in shapes])
        hands += [bodies + counts_of(tile_set, [pair] * 2) for pair in kinds]
    if "seven-pairs" in forms and groups == 4:
        hands += [counts_of(tile_set, chosen * 2) for chosen in combinations(kinds, 7)]
    if "thirteen-orphans" in forms and groups == 4:
        suited = numbers * len(tile_set.colours)
        orphans = [k for k in kinds if k >= suited or k % numbers in (0, numbers - 1)]
        orphans = [k for k in orphans if tile_set.copies[k]]
        hands += [counts_of(tile_set, [*orphans, pair]) for pair in orphans]
    wins = np.vstack([np.zeros((0, tile_set.kinds), int), *hands])
    return wins[(wins <= tile_set.copies).all(axis=1)].astype(np.int8)


def nearest(counts, limits, tile_set, groups, forms):
    """The shanten, or None; and the kinds whose draw lowers it."""
    wins = winning_hands(tile_set, groups, forms)
    wins, counts = wins[(wins <= limits).all(axis=1)], np.asarray(counts, np.int8)
    if not len(wins):
        return None, []

    def missing(hand):
        return np.maximum(wins - hand, 0).sum(axis=1)

    now, draws = int(missing(counts).min()), np.eye(tile_set.kinds, dtype=np.int8)
    wins = wins[missing(counts) <= now]  # One draw brings no other win nearer than these are.
    return now - 1, [k for k, draw in enumerate(draws) if missing(counts + draw).min() < now]


@st.composite
def small_sets(draw, most_kinds=9, copies=(0, 1, 2, 3, 4, 4, 4, 4, 5, 7)):
    numbers = draw(st.integers(1, min(most_kinds, 7)))
    suits = draw(st.integers(1, min(3, most_kinds // numbers)))
    honours = draw(st.integers(0, min(3, most_kinds - suits * numbers)))
    kinds = suits * numbers + honours
    each = draw(st.lists(st.sampled_from(copies), min_size=kinds, max_size=kinds).filter(any))
    return TileSet("abc"[:suits], numbers, ["x", "y", "w"][:honours], each)


def deal(tile_set, size, seed):
    """A hand of up to `size` tiles, and some of the other tiles."""
    random = np.random.default_rng(seed)
    wall = random.permutation(np.repeat(np.arange(tile_set.kinds), tile_set.copies))
    seen = wall[size:][: random.integers(len(wall) // 2 + 1)]
    return counts_of(tile_set, wall[:size]), counts_of(tile_set, seen)
