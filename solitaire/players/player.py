"""What every kind of player offers to an experiment."""

from abc import ABC, abstractmethod
from typing import Any

from ..env.loop import Games
from ..layout import Layout


class Player(ABC):
    """Survives pickling, and keeps nothing from one game to the next."""

    name: str

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What identifies the player in a result file."""

    @abstractmethod
    def play(self, layout: Layout, games: Games) -> None:
        """Run the game loop with this player's choices."""
