"""Deadwood, the distance to a complete hand, and the draws that lower it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError, whole_number
from ...framework.tiles.taz import Counts, Taz, counts_of, listed_tazs, trusted
from .melding import MAX_TILES, Game, load_melding
from .search import Numbers
from .solver import IMPOSSIBLE, Solver, solver_of

Tiles = str | Taz | Sequence[str | Taz] | ArrayLike


def deadwood(hand: Tiles, game: Game = "gin") -> Any:
    """The least points that can be left out of melds, and out of the pairs that a game has.

    `hand` is text, a taz or counts; or a batch of them, which gives an array.

    >>> deadwood("As 2s 3s 7c 7d 7h Kd", game="gin")
    10
    """
    solver = solver_of(load_melding(game))
    rows, single = read_hands(solver, hand)
    values = solver.deadwood(rows)
    return values.item() if single else values


def distance(
    hand: Tiles, game: Game = "gin", *, size: int | None = None, seen: Tiles | None = None
) -> Any:
    """The fewest tiles that a hand lacks of a complete one, and so must get by exchange.

    The complete hand has `size` tiles: by default the hand's own number, or else the next that
    melds and pairs add up to. Tiles `seen` cannot be drawn. A hand that can never be complete
    gives None, or 127 in a batch.

    >>> distance("As 2s 3s 7c 7d 7h Kd", game="gin")
    1
    """
    solver = solver_of(load_melding(game))
    rows, single = read_hands(solver, hand)
    values = solver.lacking(rows, *_pools_and_sizes(solver, rows, size, seen))
    return or_none(values.item()) if single else values


def draws(
    hand: Tiles, game: Game = "gin", *, size: int | None = None, seen: Tiles | None = None
) -> Any:
    """One tile of each kind whose draw lowers the distance; for a batch, a row of flags a hand.

    >>> str(draws("As 2s 3s 7c 7d 7h Kd", game="gin"))
    '4s 7s'
    """
    solver = solver_of(load_melding(game))
    rows, single = read_hands(solver, hand)
    pools, sizes = _pools_and_sizes(solver, rows, size, seen)
    helps = np.zeros(rows.shape, np.bool_)
    for row, now in enumerate(solver.lacking(rows, pools, sizes).tolist()):
        if 0 < now < IMPOSSIBLE:
            helps[row] = _helpful(solver, rows[row], pools[row], sizes[row], now)
    return trusted(solver.game.tile_set, helps[0]) if single else helps


def _helpful(solver: Solver, hand: Counts, pool: Counts, size: int, now: int) -> NDArray[np.bool_]:
    helps = hand < pool
    drawn = hand + np.eye(len(hand), dtype=np.uint8)[helps]
    pools, sizes = np.tile(pool, (len(drawn), 1)), np.full(len(drawn), size)
    helps[helps] = solver.lacking(drawn, pools, sizes, below=now) < now
    return helps


def or_none(value: int) -> int | None:
    return None if value == IMPOSSIBLE else value


def read_hands(solver: Solver, hands: Any) -> tuple[Counts, bool]:
    """Contiguous rows, whose counts are yet to be checked; and whether it is a single hand."""
    tiles = solver.game.tile_set
    if type(hands) is Taz and hands.tile_set is tiles:
        return hands.counts[None].copy(), True
    counts: Any
    if _is_rows_of_bytes(hands, tiles.kinds):
        counts = hands
    elif not isinstance(hands, Taz | str) and _is_single_tiles(solver, listed_tazs(hands)):
        counts = Taz(tiles, hands).counts
    else:
        counts = counts_of(tiles, hands)
    # One type of array, so that each kernel compiles once.
    rows = counts if counts.flags.carray else counts.copy()
    return rows.reshape(-1, tiles.kinds), counts.ndim == 1


def _is_rows_of_bytes(hands: Any, kinds: int) -> bool:
    is_bytes = type(hands) is np.ndarray and hands.dtype == np.uint8
    return is_bytes and hands.ndim in (1, 2) and hands.shape[-1] == kinds


def _is_single_tiles(solver: Solver, listed: list[str | Taz] | None) -> bool:
    """A list of single tiles is one hand, and not a batch."""
    tiles = solver.game.tile_set
    return bool(listed) and all(
        isinstance(item, str) and len(tiles.read_kinds(item)) == 1 for item in listed or ()
    )


def _pools_and_sizes(
    solver: Solver, rows: Counts, size: int | None, seen: Tiles | None
) -> tuple[Counts, Numbers]:
    solver.check(rows)
    tiles = solver.game.tile_set
    pools = np.tile(tiles.copies, (len(rows), 1))
    if seen is not None:
        gone, for_all = read_hands(solver, seen)
        if not for_all and len(gone) != len(rows):
            raise TazlabError(f"{len(gone)} rows of seen tiles were given for {len(rows)} hands")
        known = rows.astype(np.int64) + gone
        for row, kind in np.argwhere(known > tiles.copies):
            tiles.too_many(kind, int(known[row, kind]), "with the seen tiles: ")
        pools -= gone
    if size is None:
        return pools, solver.complete_sizes[rows.sum(axis=1)]
    return pools, np.full(len(rows), whole_number(size, "the size", 0, MAX_TILES), np.int64)
