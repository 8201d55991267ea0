"""What every kind of player offers to an experiment."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError, quoted
from ...framework.jit.stop import StopFlag
from ...framework.rng.seeds import PLAYER_STREAM
from ...framework.rng.streams import Stream, new_stream, start_trial
from ..deal import Faces
from ..env.links import Links
from ..env.referee import Position, make_move, new_position, start_game
from ..layout import Layout

SIGHTS = ("free", "showing", "all")
Record = NDArray[np.int16]
"""A row for each game: the place of each move in the referee's list, and -1 once it is stuck."""
Chooser = Callable[[int], int]
"""Takes the number of moves in the present position, and returns the place of one."""


def checked_sight(sees: str) -> str:
    if sees not in SIGHTS:
        raise TazlabError(f"a player sees free, showing or all faces, not {quoted(sees)}")
    return sees


class Games:
    """A run of numbered deals for one player to play, and the record of its moves."""

    def __init__(
        self, layout: Layout, sees: str, deals: Faces, seed: int, first: int, stop: StopFlag
    ) -> None:
        self.layout, self.deals, self.first, self.stop = layout, deals, first, stop
        self.position, self.links = new_position(layout, sees)
        self.stream = new_stream(seed, PLAYER_STREAM)
        self.record: Record = np.full((len(deals), len(layout) // 2), -1, np.int16)

    def for_kernel(self) -> tuple[Record, Position, Links, Faces, Stream, int, StopFlag]:
        return (
            self.record,
            self.position,
            self.links,
            self.deals,
            self.stream,
            self.first,
            self.stop,
        )

    def play_from_python(self, new_chooser: Callable[[], Chooser]) -> None:
        for game, deal in enumerate(self.deals):
            start_trial(self.stream, self.first + game)
            choose, count, turn = new_chooser(), start_game(self.position, deal), 0
            while count and not self.stop[0]:
                self.record[game, turn] = move = choose(count)
                count, turn = make_move(self.position, self.links, deal, move), turn + 1
            if self.stop[0]:
                return


class Player(ABC):
    """Survives pickling, and keeps nothing from one game to the next."""

    name: str

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What identifies the player in a result file."""

    @abstractmethod
    def fill(self, games: Games) -> None:
        """Play the games into their record."""

    def wins(
        self, layout: Layout, sees: str, deals: Faces, seed: int, first: int, stop: StopFlag
    ) -> NDArray[np.bool_]:
        games = Games(layout, sees, deals, seed, first, stop)
        self.fill(games)
        return games.record[:, -1] >= 0
