"""What simulations of the closed and of the full mahjong game share: one bot in all four seats,
or two compared on the same walls in four rotations. A wall with its rotations is one trial."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from .....framework.errors import whole_number
from .....framework.experiments.experiment import Experiment
from .....framework.experiments.stats.estimates import Estimate
from .....framework.experiments.stats.tally import Tally
from .....framework.io.display import Tabular, keyed
from .....framework.io.files import PathLike
from ..closed_game.turns import SEATS

SIDES = ("bot", "against")
Figures = TypeVar("Figures")
Result = TypeVar("Result")


@dataclass(frozen=True)
class BotResults(Tabular, Generic[Figures]):
    """`wins` has the hands won by each seat. `difference` is `bot` minus `against`."""

    games: int
    wins: list[int]
    bot: Figures
    against: Figures | None
    difference: Figures | None
    confidence: float
    seed: int

    def _records(self) -> Iterable[object]:
        every = {"bot": self.bot, "against": self.against, "difference": self.difference}
        return keyed("of", {side: figures for side, figures in every.items() if figures})


def lineups_for(bots: int) -> NDArray[np.int64]:
    """For each game on one wall, the bot in each seat."""
    if bots == 1:
        return np.zeros((1, SEATS), np.int64)
    return np.array([np.roll([0, 0, 1, 1], turn) for turn in range(SEATS)], np.int64)


class BotExperiment(Experiment[Result]):
    figures_type: type
    """A dataclass of a bot's name and then its figures."""
    labels: tuple[str, ...]
    """Of those figures, in a report."""
    seat_columns: tuple[str, ...]
    """The wins of each seat."""
    most_games: int

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.sides = list(names), SIDES[: len(names)]
        self.lineups = lineups_for(len(names))
        self.seats_a_trial = self.lineups.size // len(names)

    @abstractmethod
    def figures(self, tally: Tally, side: str, confidence: float) -> list[Estimate]:
        """Those of one bot."""

    @abstractmethod
    def differences(self, tally: Tally, confidence: float) -> list[Estimate]:
        """The first bot's figures minus the second's, paired by wall."""

    @abstractmethod
    def write_log(self, path: PathLike, seed: int, games: range) -> None:
        """Play some of this experiment's games again, counted from 0, and log them."""

    def trials_for(self, games: int) -> int:
        games = whole_number(games, "the number of games", 1, self.most_games)
        return -(-games // len(self.lineups))

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        rows = self._rows(tally, confidence)
        if len(rows) == 1:
            return dict(zip(self.labels, rows["bot"], strict=True))
        return {
            f"{label}, {side}": rows[side][place]
            for place, label in enumerate(self.labels)
            for side in ("difference", *SIDES)
        }

    def shared_results(self, tally: Tally, seed: int, confidence: float) -> dict[str, Any]:
        """The fields of `BotResults`."""
        results: dict[str, Any] = {"against": None, "difference": None}
        rows = self._rows(tally, confidence)
        for side, name in zip(rows, (*self.names, "difference"), strict=False):
            results[side] = self.figures_type(name, *rows[side])
        wins = [int(tally.sum(column)) for column in self.seat_columns]
        games = tally.trials * len(self.lineups)
        return results | {"games": games, "wins": wins, "confidence": confidence, "seed": seed}

    def _rows(self, tally: Tally, confidence: float) -> dict[str, list[Estimate]]:
        rows = {side: self.figures(tally, side, confidence) for side in self.sides}
        if len(rows) == 2:
            rows["difference"] = self.differences(tally, confidence)
        return rows
