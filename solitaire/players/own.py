"""Users' own players: a function from a `View` to a move, in Python or numba."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from numba.extending import is_jitted
from numpy.typing import NDArray

from ...framework.errors import TazlabError, quoted
from ...framework.jit.kernel import kernel
from ...framework.jit.user_functions import with_bounds_checked
from ...framework.rng.streams import Stream, luck
from ...framework.user_code.failures import blamed_on
from ..deal import GONE as GONE
from ..env.loop import Games, play_games, play_games_compiled
from ..env.referee import HIDDEN as HIDDEN
from ..env.referee import Position
from ..layout import Layout
from ..own_code import OwnCode, unrepeatable
from .player import Player


class View(NamedTuple):
    """What a player knows on its turn. The arrays are read-only, and change as the game goes on."""

    moves: NDArray[np.int16]
    """A row of two tiles for each legal move. The player returns the number of a row."""
    luck: int
    """A fresh random number below 2**63, from the player's own stream."""
    faces: NDArray[np.int16]
    """For each tile its face, or HIDDEN, or GONE."""
    free: NDArray[np.bool_]
    remaining: NDArray[np.int16]
    """For each face, the tiles that are still on the board, hidden ones included."""
    positions: NDArray[np.int64]
    above: NDArray[np.bool_]
    """`above[a, b]` says that tile b covers tile a on the full board."""
    left: NDArray[np.bool_]
    right: NDArray[np.bool_]


def _view_of(layout: Layout, position: Position) -> View:
    """A view that follows the position. Its `moves` and `luck` are replaced each turn."""
    tiles = len(layout)
    faces, free = position["faces"][:tiles], position["free"][:tiles].view(np.bool_)
    known = position["moves"], faces, free, position["remaining"][: tiles // 2]
    geometry = layout.positions, *layout.blockers
    arrays: list[Any] = [np.ascontiguousarray(array).view() for array in (*known, *geometry)]
    for array in arrays:
        array.flags.writeable = False
    moves, *others = arrays
    return View(moves, 0, *others)


@kernel(forceinline=True)
def _ask_compiled(mind: tuple[View, Stream, Callable[[View], int]], turn: int, count: int) -> int:
    view, stream, player = mind  # numba warns of a tuple that starts with a function.
    return player(View(view.moves[:count], luck(stream), *view[2:]))


@kernel
def _play_compiled(player: Callable[[View], int], view: View, games: Games) -> tuple[int, int]:
    return play_games_compiled(games, _ask_compiled, (view, games.stream, player))


@lru_cache(maxsize=32)
def _compiled(function: Any, view_type: Any) -> Any:
    """A copy that checks its indices, so that a slip neither crashes nor reads the deal."""
    choose = with_bounds_checked(function, (view_type,))
    returned = choose.nopython_signatures[0].return_type
    if not isinstance(returned, numba.types.Integer):
        raise TypeError(f"it must return the number of a row of view.moves, not {returned}")
    if returned == numba.int64:
        return choose
    return with_bounds_checked(function, numba.int64(view_type))


class OwnPlayer(OwnCode, Player):
    """A function, or a class whose instances are called: a new one plays each deal."""

    role, takes = "player", "a view"

    def play(self, layout: Layout, games: Games) -> None:
        function, view = self.load(), _view_of(layout, games.position)
        with blamed_on(f"player {self.name}"):
            if len(games.deals) and self.is_check_due():
                moves, again = (_first_game(function, view, games) for _ in range(2))
                if moves != again and not games.stop[0]:
                    raise unrepeatable("view.luck")
            _play(function, view, games)


def _play(function: Any, view: View, games: Games) -> None:
    if is_jitted(function):
        move, count = _compile_and_play(function, view, games)
    else:
        move, count = play_games(games, _Asker.ask, _Asker(function, view, games.stream))
    if count:
        raise _illegal(move, count)


def _first_game(function: Any, view: View, games: Games) -> list[int]:
    """The tiles that the player takes in the first of the games, which stays unplayed."""
    _play(function, view, games._replace(deals=games.deals[:1], left=games.left[:1].copy()))
    return games.position["taken"][: games.position["taken_count"]].tolist()


class _Asker:
    """Puts each turn to a player written in Python."""

    def __init__(self, source: Any, view: View, stream: Stream) -> None:
        self._source = self._player = source
        self._moves, self._rest, self._stream = view.moves, view[2:], stream

    def ask(self, turn: int, count: int) -> int:
        if turn == 0 and inspect.isclass(self._source):
            self._player = cast(Any, self._source())
        move = self._player(View(self._moves[:count], luck(self._stream), *self._rest))
        if isinstance(move, bool) or not isinstance(move, int | np.integer):
            raise _illegal(quoted(move), count)
        return int(move)


def _compile_and_play(function: Any, view: View, games: Games) -> tuple[int, int]:
    view_type: Any = numba.typeof(view)
    # With the player's type stated, one cached kernel serves every player.
    types = numba.types.FunctionType(numba.int64(view_type)), view_type, numba.typeof(games)
    play: Any = _play_compiled.compile(types)  # pyright: ignore[reportFunctionMemberAccess]
    return play(_compiled(function, view_type), view, games)


def _illegal(move: object, count: int) -> TazlabError:
    return TazlabError(
        f"it returned {move}, not the number of a row of view.moves, from 0 to {count - 1}"
    )
