"""The one game loop. Every player runs on it, compiled or in Python.

A player is a function `choose(state, turn, count)`, which returns the place of a move among the
referee's `count`. Its `state` is whatever it needs to hand, and never holds the deals.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.jit.intrinsics import stop_requested
from ...framework.jit.kernel import kernel
from ...framework.jit.stop import StopFlag
from ...framework.rng.seeds import PLAYER_STREAM
from ...framework.rng.streams import Stream, start_trial
from ..deal import GONE, Faces
from ..dealing.rules import Rules, game_streams
from ..layout import Layout
from .links import Links
from .referee import Position, make_move, may_reshuffle, new_position, start_game, withdraw_move

State = TypeVar("State")


class Games(NamedTuple):
    """Deals for one player to play in turn on one position, each until no move is left."""

    deals: Faces
    position: Position
    links: Links
    stream: Stream
    """The player's luck."""
    numbers: NDArray[np.int64]
    """Each game's number, which picks its part of the stream."""
    stop: StopFlag
    left: Faces
    """The deals as the games leave them."""
    stuck: NDArray[np.bool_]
    """The games that ended where a reshuffle may help."""
    only_ranks: bool = False
    """Withdraw each chosen move and ask again. The position's list ends with the first choice."""


def new_games(
    layout: Layout,
    sees: str,
    deals: Faces,
    seed: int,
    numbers: ArrayLike,
    stop: StopFlag,
    reshuffles: int = 0,
) -> Games:
    position, links = new_position(layout, sees)
    stream = game_streams(seed, PLAYER_STREAM, 0, reshuffles)[0]
    numbers, stuck = np.asarray(numbers, np.int64), np.zeros(len(deals), np.bool_)
    return Games(deals, position, links, stream, numbers, stop, deals.copy(), stuck)


class Results(NamedTuple):
    won: NDArray[np.bool_]
    reshuffles: NDArray[np.int64]
    """How many each game used."""


def play_deals(
    layout: Layout,
    rules: Rules,
    play: Callable[[Layout, Games], None],
    deals: Faces,
    seed: int,
    trials: range,
    stop: StopFlag,
) -> Results:
    """Whole games: `play` all the deals, then the reshuffles of those that got stuck, and so on."""
    won, used = np.zeros(len(deals), np.bool_), np.zeros(len(deals), np.int64)
    going = np.arange(len(deals))
    for reshuffles in range(rules.reshuffles + 1):
        numbers = trials.start + going
        games = new_games(layout, rules.sight, deals, seed, numbers, stop, reshuffles)
        play(layout, games)
        won[going], used[going] = games.left.max(axis=1) == GONE, reshuffles
        if reshuffles == rules.reshuffles or not games.stuck.any():
            break
        left, numbers = games.left[games.stuck], numbers[games.stuck]
        deals, dealt = rules.reshuffled(layout, left, seed, numbers, reshuffles + 1, stop)
        deals, going = deals[dealt], going[games.stuck][dealt]
    return Results(won, used)


@kernel
def _is_stopped(stop: StopFlag) -> bool:
    return stop_requested(stop)  # Python cannot call an intrinsic.


@kernel
def _note_ending(position: Position, left: Faces) -> bool:
    for place in range(position.taken_count):
        left[position.taken[place]] = GONE
    return may_reshuffle(position)


def play_games(
    games: Games, choose: Callable[[State, int, int], int], state: State
) -> tuple[int, int]:
    """Fill in how the games end. Return an illegal choice and the count of moves, or (0, 0)."""
    deals, position, links, stream, numbers, stop, left, stuck, only_ranks = games
    for game in range(len(deals)):
        start_trial(stream, numbers[game])
        deal, turn = deals[game], 0
        count = start_game(position, links, deal)
        while count:
            if _is_stopped(stop):
                return 0, 0
            move = choose(state, turn, count)
            if not 0 <= move < count:
                return move, count
            if only_ranks:
                count = withdraw_move(position, move, count)
            else:
                count = make_move(position, links, deal, move)
                turn += 1
        stuck[game] = _note_ending(position, left[game])
    return 0, 0


play_games_compiled = kernel(forceinline=True)(play_games)
"""For kernels. Inlining makes `choose` a direct call, without which they could not be cached."""
