"""How often a random deal is won."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.experiments.experiment import Experiment
from ...framework.experiments.runner import RunOptions, run
from ...framework.experiments.stats.estimates import Estimate, proportion
from ...framework.experiments.stats.tally import Tally
from ...framework.jit.stop import StopFlag
from ..dealer import deal_faces, tile_set_for
from ..layout import Layout, titled
from ..solver import UNDECIDED, WON, Judge, checked_effort

if TYPE_CHECKING:
    from ..players.names import PlayerSource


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
            "title": titled(self.layout),
            "layout": self.layout.describe(),
            "tile_set": self.tile_set.describe(),
            "effort": self.effort,
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = deal_faces(self.tile_set, seed, trials)
        found = Judge(self.layout).verdicts(deals, self._limit, stop)
        return np.column_stack((found == WON, found == UNDECIDED))

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        won, undecided = tally.sum("won"), tally.sum("undecided")
        return {"win rate": proportion(won, tally.trials, confidence, undecided)}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> WinRate:
        rate, low, high = self.estimates(tally, confidence)["win rate"]
        won, undecided = tally.sum("won"), tally.sum("undecided")
        return WinRate(won, tally.trials, undecided, rate, low, high, confidence, seed)


class PlayerWinRateExperiment(WinRateExperiment):
    def __init__(self, layout: Layout, copies: int, player: "PlayerSource", sees: str) -> None:
        from ..players.names import find_player  # The plain win rate does not wait for these.
        from ..players.player import checked_sight

        super().__init__(layout, copies)
        self.sees = checked_sight(sees)
        self.player = find_player(player)

    def question(self) -> dict[str, Any]:
        return {
            **super().question(),
            "title": f"{titled(self.layout)}, played by {self.player.name}",
            "player": self.player.describe(),
            "sees": self.sees,
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = deal_faces(self.tile_set, seed, trials)
        won = self.player.wins(self.layout, self.sees, deals, seed, trials.start, stop)
        return np.column_stack((won, np.zeros_like(won)))


def win_rate(
    layout: Layout,
    deals: int | None = None,
    *,
    precision: float | None = None,
    player: "PlayerSource | None" = None,
    sees: str | None = None,
    copies: int = 4,
    effort: int | None = None,
    **options: Unpack[RunOptions],
) -> WinRate:
    """Estimate the share of uniform random deals that can be cleared, or that a player clears.

    A player `sees` the faces that are "free", "showing" (the default) or "all".
    """
    if player is None:
        if sees not in (None, "all"):
            raise TazlabError("a limit on what is seen needs a player; the solver sees all faces")
        experiment = WinRateExperiment(layout, copies, effort)
    elif effort is not None:
        raise TazlabError("an effort limit is for the solver, so it cannot go with a player")
    else:
        sight = "showing" if sees is None else sees
        experiment = PlayerWinRateExperiment(layout, copies, player, sight)
    return run(experiment, deals, precision=precision, **options)
