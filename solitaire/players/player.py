"""What every kind of player offers to an experiment."""

from abc import ABC, abstractmethod
from typing import Any

from ..dealing.rules import Rules
from ..env.loop import Games
from ..layout import Layout


class Player(ABC):
    """Survives pickling, and keeps nothing from one game to the next."""

    name: str

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What identifies the player in a result file."""

    def check(self, layout: Layout, rules: Rules) -> None:
        """Refuse, before any play, a game that is beyond this player."""
        return

    @abstractmethod
    def play(self, layout: Layout, games: Games) -> None:
        """Run the game loop with this player's choices."""
