"""The `forward` dealer: it plays a random game on blank tiles, and gives each pair one face."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.kernel import kernel
from ...framework.rng.streams import Stream, below
from ..board import Board, Holds, board_of, is_free, lift
from ..layout import Layout

Places = NDArray[np.int16]
FOUND, DEAD_END, HOPELESS = range(3)
"""How a try ends. It is hopeless when it had no choice, so that every try would end alike."""


class ForwardState(NamedTuple):
    """One thread's memory for dealing forward on a layout."""

    board: Board
    holds: Holds
    waiting: NDArray[np.bool_]
    free: Places


def new_forward_state(layout: Layout) -> ForwardState:
    board, tiles = board_of(layout), len(layout)
    return ForwardState(
        board, board.holds.copy(), np.zeros(tiles, np.bool_), np.zeros(tiles, np.int16)
    )


@kernel
def try_forward(state: ForwardState, places: Places, stream: Stream, order: Places) -> int:
    """Write to `order` the places in an order that clears them, a pair at a time."""
    board, holds, waiting, free = state
    for place in places:
        for side in range(3):
            holds[place, side] = 0
    for place in places:
        for link in range(board.first[place], board.first[place + 1]):
            holds[board.held[link], board.side[link]] += 1
    waiting[:] = False
    count, chose = 0, False
    for place in places:
        waiting[place], free[count] = not is_free(holds, place), place
        count += not waiting[place]
    for pair in range(0, len(places), 2):
        if count < 2:
            return DEAD_END if chose else HOPELESS
        chose |= count > 2
        for end in range(2):
            drawn = below(stream, count)
            count -= 1
            order[pair + end], free[drawn] = free[drawn], free[count]
        for place in order[pair : pair + 2]:
            lift(board, holds, place)
            for other in board.held[board.first[place] : board.first[place + 1]]:
                if waiting[other] and is_free(holds, other):
                    waiting[other], free[count] = False, other
                    count += 1
    return FOUND
