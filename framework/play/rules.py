"""The rules of a one-player game: draw a tile and discard one, until the hand is complete."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError, plural, quoted, whole_number
from ..evaluation.discarding import each_discard
from ..evaluation.evaluator import Evaluator
from ..symmetry.families import Symmetry
from ..tiles.taz import Counts
from ..tiles.tile_set import TileSet

MAX_DRAWS = 200
MAX_SIZE = 59

Flags = NDArray[np.bool_]


class DrawGame(ABC):
    """A hand of `size` tiles has `draws` draws to become complete."""

    symmetry: Symmetry
    """The rearrangements of a hand that cannot change whether it is complete."""
    wins_after_discard = False
    """Whether a hand that is complete after the discard wins too."""
    melds_span_colours = False

    def __init__(self, name: str, tile_set: TileSet, size: int, draws: int) -> None:
        self.name, self.tile_set = name, tile_set
        self.size = whole_number(size, "the hand's size", 1, min(MAX_SIZE, tile_set.size - 1))
        self.draws = whole_number(draws, "the number of draws", 1, MAX_DRAWS)

    @abstractmethod
    def is_complete(self, rows: Counts) -> Flags:
        """For contiguous rows of checked counts, all of one size."""

    @abstractmethod
    def winning_rules(self) -> dict[str, Any]:
        """JSON values that say which hands are complete."""

    @abstractmethod
    def distance(self) -> Evaluator:
        """How many tiles a hand is from complete, which is where learning starts."""

    def with_draws(self, draws: int) -> Self:
        twin = copy.copy(self)
        twin.draws = draws
        return twin

    def may_complete(self, kinds: tuple[int, ...], holdings: Counts) -> Flags:
        """False for holdings of one part that no complete hand has. It only saves time."""
        return np.ones(len(holdings), np.bool_)

    def wins(self, rows: Counts) -> Flags:
        """Which hands win, just after a draw."""
        won = self.is_complete(rows)
        if self.wins_after_discard:
            owners, _, kept = each_discard(rows)
            won[owners[self.is_complete(kept)]] = True
        return won

    def describe(self) -> dict[str, Any]:
        """All that defines the game, as JSON values."""
        return {
            "name": self.name,
            "tile_set": {"name": self.tile_set.name, **self.tile_set.describe()},
            "size": self.size,
            "draws": self.draws,
            "wins": self.winning_rules(),
        }

    def __str__(self) -> str:
        hand = f"{plural(self.size, 'tile')} and {plural(self.draws, 'draw')}"
        return f"{self.name} on {self.tile_set.name} tiles, {hand}"

    def __repr__(self) -> str:
        return f"<DrawGame {self}>"


GameReader = Callable[[dict[str, Any]], DrawGame]
"""The inverse of `describe`, which only the layer that knows the games can give."""


def checked_game(game: Any) -> DrawGame:
    if not isinstance(game, DrawGame):
        raise TazlabError(f"{quoted(game)} is no game; get one from tazlab.evaluators.find_game")
    return game
