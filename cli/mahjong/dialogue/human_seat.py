"""A person's seat at a mahjong table of three bots, the same for the closed and the full game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ....evaluators.mahjong.full_game.view import Move
from ....evaluators.mahjong.labels import mpsz
from ....evaluators.mahjong.practice.grades import Choice


class ShownSeat(NamedTuple):
    """One of the four seats, as far as the viewer may see it."""

    wind: int
    about: str
    river: Sequence[str]
    riichi: bool
    riichi_at: int | None = None
    """The place in the river of the tile that declared it, if that is to be marked."""
    melds: str = ""
    kept: Sequence[str] = ()
    drawn: str | None = None


class HumanSeat(ABC):
    """It waits for one of `moves`, or once there is an `outcome` for `next_hand`.

    After each move the bots play until the person is needed. A refused move changes nothing.
    """

    is_over = False
    """Whether the last hand has been played."""

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def seats(self) -> list[ShownSeat]:
        """The person's, and then the others in order of play."""

    @abstractmethod
    def moves(self) -> Sequence[Move]: ...

    @abstractmethod
    def news(self) -> list[str]:
        """What the person must know to choose a move."""

    @abstractmethod
    def play(self, move: Move) -> None: ...

    @abstractmethod
    def discard(self, typed: str, riichi: bool = False) -> None: ...

    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def choices(self) -> list[Choice]:
        """Every discard, graded by acceptance."""

    @abstractmethod
    def outcome(self) -> list[str]:
        """How the hand ended; empty while it goes on."""

    @abstractmethod
    def standing(self) -> list[str]: ...

    @abstractmethod
    def next_hand(self) -> None: ...

    @abstractmethod
    def write_log(self, path: Path) -> None: ...

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """For --json."""

    def offers(self) -> list[Move]:
        """Every legal move but the discards."""
        return [move for move in self.moves() if move.action != "discard"]

    def discards(self) -> list[str]:
        return [move.tile for move in self.moves() if move.action == "discard" and move.tile]

    def riichi_question(self) -> str:
        return f"Riichi: discard one of {mpsz(self.discards())}."
