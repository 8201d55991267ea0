"""How often a random deal is won."""

from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ..framework.experiments.definition import Experiment
from ..framework.experiments.runner import RunOptions, run
from ..framework.experiments.statistics import Estimate, proportion
from ..framework.experiments.tally import Tally
from ..framework.stopping import StopFlag
from .dealing import deal_faces, tile_set_for
from .layout import Layout
from .solver.search import UNDECIDED, WON
from .solver.solving import checked_effort, verdicts


@dataclass(frozen=True)
class WinRate:
    """`low` counts the undecided deals as lost, and `high` as won."""

    successes: int
    trials: int
    undecided: int
    rate: float
    low: float
    high: float
    confidence: float
    seed: int


class WinRateExperiment(Experiment[WinRate]):
    columns = ("won", "undecided")

    def __init__(self, layout: Layout, copies: int = 4, effort: int | None = None) -> None:
        self.layout = layout
        self.tile_set = tile_set_for(layout, copies)
        self.effort = effort
        self._limit = checked_effort(effort)

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "solitaire winrate",
            "title": self.layout.name,
            "layout": self.layout.describe(),
            "tile_set": self.tile_set.describe(),
            "effort": self.effort,
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        found = verdicts(self.layout, deal_faces(self.tile_set, seed, trials), self._limit, stop)
        return np.column_stack((found == WON, found == UNDECIDED))

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        won, undecided = tally.sum("won"), tally.sum("undecided")
        return {"win rate": proportion(won, tally.trials, confidence, undecided)}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> WinRate:
        rate, low, high = self.estimates(tally, confidence)["win rate"]
        won, undecided = tally.sum("won"), tally.sum("undecided")
        return WinRate(won, tally.trials, undecided, rate, low, high, confidence, seed)


def win_rate(
    layout: Layout,
    deals: int | None = None,
    *,
    precision: float | None = None,
    copies: int = 4,
    effort: int | None = None,
    **options: Unpack[RunOptions],
) -> WinRate:
    """Estimate the share of uniform random deals that can be cleared."""
    return run(WinRateExperiment(layout, copies, effort), deals, precision=precision, **options)
