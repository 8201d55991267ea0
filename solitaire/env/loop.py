"""The one game loop. Every player runs on it, compiled or in Python.

A player is a function `choose(mind, turn, count)`, which returns the place of a move among the
referee's `count`. Its `mind` is whatever it needs to hand, and never holds the deals.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import stop_requested
from ...framework.jit.kernel import kernel
from ...framework.jit.stop import StopFlag
from ...framework.rng.seeds import PLAYER_STREAM
from ...framework.rng.streams import Stream, new_stream, start_trial
from ..deal import Faces
from ..layout import Layout
from .links import Links
from .referee import Position, make_move, new_position, start_game

Mind = TypeVar("Mind")


class Games(NamedTuple):
    """A run of deals, numbered from `first`, for one player to play in turn on one position."""

    deals: Faces
    first: int
    position: Position
    links: Links
    stream: Stream
    """The player's luck."""
    stop: StopFlag
    won: NDArray[np.bool_]


def new_games(
    layout: Layout, sees: str, deals: Faces, seed: int, first: int, stop: StopFlag
) -> Games:
    position, links = new_position(layout, sees)
    stream, won = new_stream(seed, PLAYER_STREAM), np.zeros(len(deals), np.bool_)
    return Games(deals, first, position, links, stream, stop, won)


@kernel
def _is_stopped(stop: StopFlag) -> bool:
    return stop_requested(stop)  # Python cannot call an intrinsic.


def play_games(
    games: Games, choose: Callable[[Mind, int, int], int], mind: Mind
) -> tuple[int, int]:
    """Fill in `games.won`. Return an illegal choice and the count of moves then, or (0, 0)."""
    deals, first, position, links, stream, stop, won = games
    for game in range(len(deals)):
        start_trial(stream, first + game)
        deal, turn = deals[game], 0
        count = start_game(position, deal)
        while count:
            if _is_stopped(stop):
                return 0, 0
            move = choose(mind, turn, count)
            if not 0 <= move < count:
                return move, count
            count = make_move(position, links, deal, move)
            turn += 1
        won[game] = 2 * turn == len(deal)
    return 0, 0


play_games_compiled = kernel(inner=True, forceinline=True)(play_games)
"""For kernels. Inlining makes `choose` a direct call, without which they could not be cached."""
