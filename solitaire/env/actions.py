"""Many positions side by side, and their moves under numbers that stay the same all game.

Each face has an action for every pair of its copies. Its free tiles, in rising order, count as
copies 0, 1, 2 and so on, and the pairs go (0, 1), (0, 2), (1, 2), (0, 3). So the legal actions of
a face come first, and which they are depends only on what every player sees.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import CACHE_LINE, prefetch
from ...framework.jit.kernel import kernel
from ..deal import Faces
from .links import Links
from .referee import Position, make_move, may_reshuffle, start_game

PLAYING, STUCK, LOST, WON = range(4)
"""How a game stands. A stuck one has no move, but a reshuffle might give it one."""
Indices = NDArray[np.int64]


class Observation(NamedTuple):
    """What the players of a batch know: new arrays, with a row for each game."""

    faces: NDArray[np.int16]
    """For each tile its face, or HIDDEN, or GONE."""
    free: NDArray[np.bool_]
    remaining: NDArray[np.int16]
    """For each face, the tiles that are still on the board, hidden ones included."""
    reshuffles: NDArray[np.int64]
    """How many are still allowed."""
    action_mask: NDArray[np.bool_]
    moves: NDArray[np.int16]
    """For each action the two tiles that it takes, or GONE twice if it is not legal."""


class Boards(NamedTuple):
    """A row for each game."""

    positions: NDArray[Any]
    deals: Faces
    counts: Indices
    """The referee's number of moves."""
    states: NDArray[np.int8]


def first_actions(box: Faces) -> Indices:
    """Where each face's actions begin, and at the end the number of them all."""
    copies = np.bincount(box)
    return np.append(0, np.cumsum(copies * (copies - 1) // 2)).astype(np.int64)


@kernel(forceinline=True)
def _action_of(position: Position, firsts: Indices, move: int) -> tuple[int, int, int]:
    """The number of a listed move, and its tiles in rising order."""
    a, b = position.moves[move, 0], position.moves[move, 1]
    lower, higher, face = min(a, b), max(a, b), np.uint16(position.faces[np.uint16(a)])
    low = high = 0
    for place in range(position.free_count[face]):
        low += position.free_tiles[face, place] < lower
        high += position.free_tiles[face, place] < higher
    return firsts[face] + high * (high - 1) // 2 + low, lower, higher


@kernel(forceinline=True)
def _note_count(boards: Boards, game: int, count: int) -> None:
    position, boards.counts[game] = boards.positions[game], count
    if count:
        boards.states[game] = PLAYING
    elif position.taken_count == position.tiles:
        boards.states[game] = WON
    else:
        boards.states[game] = STUCK if may_reshuffle(position) else LOST


@kernel(forceinline=True)
def _fetch(array: NDArray[Any], used: int) -> None:
    for offset in range(0, used * array.strides[0] + CACHE_LINE - 1, CACHE_LINE):
        prefetch(np.int64(array.ctypes.data) + offset)  # pyright: ignore[reportArgumentType]


@kernel(forceinline=True)
def _fetch_ahead(boards: Boards, game: int, to_move: bool) -> None:
    """A thousand positions outgrow the processor's cache, so ask early for the next one."""
    ahead, tiles = min(game + 1, len(boards.counts) - 1), len(boards.deals[0])
    position = boards.positions[ahead]
    _fetch(position.moves, 1)
    _fetch(position.faces, tiles)
    _fetch(position.free, tiles)
    _fetch(position.remaining, tiles // 4)
    _fetch(position.free_count, tiles // 4)
    _fetch(position.free_tiles, tiles // 4)
    if to_move:
        _fetch(position.first, tiles)
        _fetch(position.far, tiles)
        _fetch(position.holds, tiles)
        _fetch(position.seen_tiles, tiles // 4)
        _fetch(boards.deals[ahead], tiles)
        _fetch(position.unseen, tiles // 4)
        _fetch(position.seen_count, tiles // 4)
        _fetch(position.matched, 1)
        _fetch(position.taken, tiles // 2)


@kernel
def start_games(boards: Boards, links: Links, games: Indices) -> None:
    for game in games:
        _note_count(boards, game, start_game(boards.positions[game], links, boards.deals[game]))


@kernel
def take_actions(
    boards: Boards, links: Links, firsts: Indices, actions: Indices, illegal: NDArray[np.bool_]
) -> None:
    """An illegal action loses its game."""
    for game in range(len(actions)):
        _fetch_ahead(boards, game, True)
        if boards.states[game] != PLAYING:
            continue
        position, count, move = boards.positions[game], boards.counts[game], 0
        while move < count and _action_of(position, firsts, move)[0] != actions[game]:
            move += 1
        if move < count:
            _note_count(boards, game, make_move(position, links, boards.deals[game], move))
        else:
            boards.counts[game], boards.states[game], illegal[game] = 0, LOST, True


@kernel
def fill_observation(boards: Boards, firsts: Indices, seen: Observation) -> None:
    """The mask must come all false, and the moves all GONE."""
    for game in range(len(boards.counts)):
        _fetch_ahead(boards, game, False)
        position, faces, free = boards.positions[game], seen.faces[game], seen.free[game]
        for tile in range(len(faces)):  # Apart, these two loops become vector copies.
            faces[tile] = position.faces[tile]
        for tile in range(len(free)):
            free[tile] = position.free[tile]
        for face in range(len(firsts) - 1):
            seen.remaining[game, face] = position.remaining[face]
        for move in range(boards.counts[game]):
            action, lower, higher = _action_of(position, firsts, move)
            seen.action_mask[game, action] = True
            seen.moves[game, action, 0], seen.moves[game, action, 1] = lower, higher
