"""Shanten of hands with wild tiles. Each wild supplies one tile that the rest lacks."""

from collections.abc import Callable
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ..query import Query
from ..rules import IMPOSSIBLE, jokers

MAX_CHOICES = 200_000

Found = tuple[NDArray[np.int8], NDArray[np.bool_]]
"""The shanten of each row, and the kinds that lower it."""


def without_wilds(query: Query) -> tuple[Query, NDArray[np.int64], NDArray[np.int64]]:
    """The rest of each hand; its number of wilds; and that number with those still unseen."""
    tiles = query.rules.tile_set
    is_wild = np.isin(tiles.labels, tiles.wilds)
    limits = np.broadcast_to(query.limits, query.rows.shape)
    held, within_reach = (
        each @ is_wild.astype(np.int64) + query.wilds for each in (query.rows, limits)
    )
    # Of a wild kind, the copies stand for others, so none is left to be a tile of its own.
    return query._replace(rows=query.rows * ~is_wild, limits=limits * ~is_wild), held, within_reach


def wild_limits(query: Query) -> NDArray[np.uint8]:
    """The most copies that a winning hand may hold if wilds supply those that are gone."""
    tiles = query.rules.tile_set
    limits = query.limits
    if query.accurate:
        limits = tiles.copies if query.melded is None else tiles.copies - query.melded
    is_no_tile = np.isin(tiles.labels, jokers(tiles))
    return np.broadcast_to(limits * ~is_no_tile, query.rows.shape)


def nearest_with_wilds(
    query: Query, groups: NDArray[np.int64], nearest: Callable[[Query, NDArray[np.int64]], Found]
) -> Found:
    """`nearest` measures hands that have no wilds."""
    rest, held, within_reach = without_wilds(query)
    shanten, accepted = nearest(rest, groups)
    gone = wild_limits(query) - rest.limits
    for row in np.flatnonzero(gone.any(axis=1) & (within_reach > 0)):
        limits = rest.limits[row] + _supplies(gone[row], int(within_reach[row]))
        copies = np.full(len(limits), row)
        values, kinds = nearest(rest.take(copies)._replace(limits=limits), groups[copies])
        shanten[row], accepted[row] = values.min(), kinds[values == values.min()].any(axis=0)
    possible, tiles = shanten != IMPOSSIBLE, query.rules.tile_set
    shanten[possible] = np.maximum(shanten - held, -1)[possible]
    accepted |= np.isin(tiles.labels, tiles.wilds)
    accepted &= (query.rows < query.limits) & (possible & (shanten >= 0))[:, None]
    return shanten, accepted


def _supplies(gone: NDArray[np.uint8], wilds: int) -> NDArray[np.uint8]:
    """Each way for wilds to stand for tiles that can no longer be drawn, one a row."""
    kinds = np.flatnonzero(gone).tolist()
    if wilds >= gone.sum():
        return gone[None]
    if (choices := comb(len(kinds) + wilds - 1, wilds)) > MAX_CHOICES:
        raise TazlabError(
            f"{wilds} wilds can stand for the tiles seen in {choices:,} ways, "
            f"and the limit is {MAX_CHOICES:,}; name fewer kinds as seen"
        )
    supplied = np.zeros((choices, len(gone)), np.uint8)
    for column in np.array(list(combinations_with_replacement(kinds, wilds))).T:
        supplied[np.arange(choices), column] += 1
    return supplied[(supplied <= gone).all(axis=1)]
