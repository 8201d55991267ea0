"""The `reverse` dealer: it builds the layout up from the empty table, a free pair at a time."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.kernel import kernel
from ...framework.rng.streams import Stream, below
from ..board import Board, board_of, chained
from ..free_rule import ABOVE, LEFT, RIGHT
from ..layout import Layout
from .forward import DEAD_END, FOUND, HOPELESS, Places


class ReverseState(NamedTuple):
    """One thread's memory for dealing in reverse on a layout."""

    board: Board
    covers: NDArray[np.bool_]
    """`covers[a, b]` says that place b covers place a."""
    beyond: NDArray[np.uint8]
    """`beyond[a, b]` has the bit LEFT or RIGHT if a lies on that side of b, in b's row."""
    filled_sides: NDArray[np.uint8]
    """For each place, the sides on which its row has a filled place, as such bits."""
    empty_under: NDArray[np.int16]
    empty: NDArray[np.bool_]
    qualified: Places


@lru_cache(maxsize=8)
def _geometry(layout: Layout) -> tuple[Board, NDArray[np.bool_], NDArray[np.uint8]]:
    above, left, right = layout.blockers
    beyond = LEFT * chained(left) | RIGHT * chained(right)
    return board_of(layout), above, np.ascontiguousarray(beyond.T, np.uint8)


def new_reverse_state(layout: Layout) -> ReverseState:
    zeros = partial(np.zeros, len(layout))
    scratch = zeros(np.uint8), zeros(np.int16), zeros(np.bool_), zeros(np.int16)
    return ReverseState(*_geometry(layout), *scratch)


@kernel
def _shuts_in(state: ReverseState, place: int, filled_sides: NDArray[np.uint8]) -> bool:
    """Whether filling a place leaves an empty neighbour with filled places on both sides."""
    board = state.board
    for link in range(board.first[place], board.first[place + 1]):
        other, side = board.held[link], board.side[link]
        if side != ABOVE and state.empty[other] and filled_sides[other] & ~side:
            return True
    return False


@kernel
def _has_pair(state: ReverseState, qualified: Places) -> bool:
    for second in range(len(qualified)):
        for first in range(second):
            if not _shuts_in(state, qualified[second], state.beyond[qualified[first]]):
                return True
    return False


@kernel
def _fill(state: ReverseState, place: int) -> None:
    state.empty[place] = False
    for other in range(len(state.empty)):
        state.filled_sides[other] |= state.beyond[place, other]
        state.empty_under[other] -= state.covers[place, other]


@kernel
def try_reverse(state: ReverseState, places: Places, stream: Stream, order: Places) -> int:
    """Write to `order` the places in an order that clears them, from the last pair back.

    Two places that shut nothing in, alone or together, are both free once they are filled.
    """
    state.empty[:], state.filled_sides[:], state.empty_under[:] = False, 0, 0
    for place in places:
        state.empty[place] = True
        for other in range(len(state.empty)):
            state.empty_under[other] += state.covers[place, other]
    qualified, chose = state.qualified, False
    for pair in range(len(places) - 2, -1, -2):
        count = 0
        for place in places:
            if state.empty[place] & (state.empty_under[place] == 0):
                qualified[count] = place
                count += not _shuts_in(state, place, state.filled_sides)
        if not _has_pair(state, qualified[:count]):
            return DEAD_END if chose else HOPELESS
        chose |= count > 2
        while True:
            a, b = qualified[below(stream, count)], qualified[below(stream, count)]
            if a != b and not _shuts_in(state, b, state.beyond[a]):
                break
        order[pair], order[pair + 1] = a, b
        _fill(state, a)
        _fill(state, b)
    return FOUND
