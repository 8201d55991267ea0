"""What solved tables and learned evaluators share: a hand's value is its chance of a win."""

import copy
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Self

from ..errors import TazlabError, plural, whole_number
from ..evaluation.evaluator import Evaluator, Origin
from .rules import DrawGame


class ChanceEvaluator(Evaluator):
    """The chance of winning the put-back game with `draws` left: at first, all the game's."""

    uses_unseen = False

    def __init__(self, name: str, game: DrawGame, known_draws: Sequence[int]) -> None:
        self.name = self._own_name = name
        self.game, self.known_draws, self.draws = game, known_draws, game.draws
        self.tile_set, self.sizes = game.tile_set, (game.size,)

    @abstractmethod
    def _content_hash(self) -> str: ...

    def with_draws(self, draws: int) -> Self:
        """The same for another number of draws, which must be known."""
        if whole_number(draws, "the number of draws", 1) not in self.known_draws:
            first, last = self.known_draws[0], self.known_draws[-1]
            known = "only" if first == last else f"{first} to"
            raise TazlabError(f"{self.name} knows {known} {plural(last, 'draw')}, not {draws}")
        twin = copy.copy(self)
        twin.draws, twin.name = draws, f"{self._own_name}:{draws}"
        twin._origin = self._origin and Origin(type(self).with_draws, (self, draws), {})
        return twin

    def for_draws_left(self, draws: int) -> Self:
        """One that was given a number of draws keeps to it. Any other takes the nearest known."""
        if self.name != self._own_name:
            return self
        return self.with_draws(min(self.known_draws, key=lambda known: abs(known - draws)))

    def describe(self) -> dict[str, Any]:
        """The content identifies it, whatever its file is called."""
        draws = self.draws if self.name != self._own_name else "those left"
        return {
            **super().describe(),
            "name": "chance",
            "draws": draws,
            "sha256": self._content_hash(),
        }
