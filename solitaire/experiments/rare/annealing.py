"""A slower first stage for the rare method, for layouts such as tall stacks: annealed sampling.

If no tile had to wait, every pairing would clear the layout. Tiles are put under the free rule one
at a time, from the top. Each time, the share of a population of pairings that still clear is noted,
the others are replaced by copies of those, and random swaps of partners spread the copies out.
"""

from math import inf, log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.rng.streams import Stream, below, uniform
from ...board import Board, Holds, board_of, is_free, lift, put_back
from ...layout import Layout
from .pairings import Lines, share_out

_SWAPS = 8
"""Those that each pairing tries before a step. Every other one is of the tile to come."""


class Attempt(NamedTuple):
    """Room to play one pairing out, by tile."""

    ruled: NDArray[np.bool_]
    """Whether the tile must wait until it is free. The others may leave at any time."""
    holds: Holds
    partner: NDArray[np.int16]
    gone: NDArray[np.bool_]
    removed: NDArray[np.int16]
    """The tiles that have left, in order."""


def anneal_pairings(
    layout: Layout, size: int, stream: Stream, stop: StopFlag
) -> tuple[float, Lines]:
    """As `sample_pairings`. Places 2k and 2k + 1 of a row hold a pair."""
    board, tiles = board_of(layout), len(layout)
    attempt = Attempt(
        ruled=np.zeros(tiles, np.bool_),
        holds=board.holds.copy(),
        partner=np.zeros(tiles, np.int16),
        gone=np.zeros(tiles, np.bool_),
        removed=np.zeros(tiles, np.int16),
    )
    rows = np.tile(np.arange(tiles, dtype=np.int16), (size, 1))
    _shuffle(rows, stream)
    log_share, clear, copies = 0.0, np.zeros(size), np.zeros(size, np.int64)
    # Along a row, so that no step closes a gap between two ruled stretches, which few would pass.
    order = np.lexsort((layout.positions[:, 0], -layout.positions[:, 2]))
    for tile in order[~np.isin(order, layout.free_tiles())].tolist():
        _swap_partners(board, attempt, rows, tile, stream)
        attempt.ruled[tile] = True
        _mark_clear(board, attempt, rows, clear)
        if stop[0] or not clear.any():
            return -inf, rows
        log_share += log(clear.mean())
        share_out(clear, uniform(stream), copies)
        rows = rows.repeat(copies, axis=0)
    return log_share, rows


@kernel
def _shuffle(rows: Lines, stream: Stream) -> None:
    for row in rows:
        for place in range(1, len(row)):
            other = below(stream, place + 1)
            row[place], row[other] = row[other], row[place]


@kernel
def _mark_clear(board: Board, attempt: Attempt, rows: Lines, clear: NDArray[np.float64]) -> None:
    for member in range(len(rows)):
        clear[member] = _clears(board, attempt, rows[member])


@kernel
def _swap_partners(board: Board, attempt: Attempt, rows: Lines, tile: int, stream: Stream) -> None:
    """Metropolis steps, which keep the pairings that clear equally likely."""
    for row in rows:
        for swap in range(_SWAPS):
            one = _place_of(row, tile) if swap % 2 else below(stream, len(row))
            other = below(stream, len(row))
            row[one], row[other] = row[other], row[one]
            if not _clears(board, attempt, row):
                row[one], row[other] = row[other], row[one]


@kernel
def _place_of(row: Lines, tile: int) -> int:
    place = 0
    while row[place] != tile:
        place += 1
    return place


@kernel
def _clears(board: Board, attempt: Attempt, row: Lines) -> bool:
    """Take every pair that can leave, and then look again at the tiles that those held."""
    for place in range(len(row)):
        attempt.partner[row[place]], attempt.gone[place] = row[place ^ 1], False
    count = looked_at = 0
    for place in range(0, len(row), 2):
        count = _take_if_free(board, attempt, row[place], count)
    while looked_at < count < len(row):
        holder = attempt.removed[looked_at]
        looked_at += 1
        for link in range(board.first[holder], board.first[holder + 1]):
            count = _take_if_free(board, attempt, board.held[link], count)
    for tile in attempt.removed[:count]:
        put_back(board, attempt.holds, tile)
    return count == len(row)


@kernel(forceinline=True)
def _take_if_free(board: Board, attempt: Attempt, tile: int, count: int) -> int:
    """Remove a tile with its partner if both can leave. `count` is of the tiles removed."""
    pair: Any = np.int64(tile), np.int64(attempt.partner[tile])
    for each in pair:
        if attempt.gone[each] or (attempt.ruled[each] and not is_free(attempt.holds, each)):
            return count
    for each in pair:
        lift(board, attempt.holds, each)
        attempt.gone[each], attempt.removed[count] = True, each
        count += 1
    return count
