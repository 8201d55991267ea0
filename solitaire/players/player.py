"""What every kind of player offers to an experiment."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError, quoted
from ...framework.jit.stop import StopFlag
from ..deal import Faces
from ..env.loop import Games, new_games
from ..layout import Layout

SIGHTS = ("free", "showing", "all")


def checked_sight(sees: str) -> str:
    if sees not in SIGHTS:
        raise TazlabError(f"a player sees free, showing or all faces, not {quoted(sees)}")
    return sees


class Player(ABC):
    """Survives pickling, and keeps nothing from one game to the next."""

    name: str

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What identifies the player in a result file."""

    @abstractmethod
    def play(self, layout: Layout, games: Games) -> None:
        """Run the game loop with this player's choices."""

    def wins(
        self, layout: Layout, sees: str, deals: Faces, seed: int, first: int, stop: StopFlag
    ) -> NDArray[np.bool_]:
        games = new_games(layout, sees, deals, seed, first, stop)
        self.play(layout, games)
        return games.won
