"""How often a random deal is won."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.experiments.experiment import Experiment
from ...framework.experiments.runner import RunOptions, run
from ...framework.experiments.stats.estimates import Estimate, mean, proportion
from ...framework.experiments.stats.tally import Tally
from ...framework.jit.stop import StopFlag
from ..dealing.rules import DealerSource, Rules
from ..dealing.tiles import TilesSource
from ..layout import Layout, titled
from ..solver import UNDECIDED, WON, Judge, checked_effort

if TYPE_CHECKING:
    from ..players.names import PlayerSource

RESHUFFLES = "reshuffles"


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
    reshuffles_used: Estimate | None = None
    """The mean for a game, where the rules allow any."""
    verified: int = 0
    """The verdicts that were checked by their proofs."""


class WinRateExperiment(Experiment[WinRate]):
    columns = ("won", "undecided")

    def __init__(self, layout: Layout, rules: Rules, effort: int | None = None) -> None:
        self.layout, self.rules = layout, rules
        rules.tile_set(layout)
        self.effort = effort
        self._limit = checked_effort(effort)

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "solitaire winrate",
            "title": self.rules.titled(titled(self.layout)),
            "layout": self.layout.describe(),
            **self.rules.describe(self.layout),
            "effort": self.effort,
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = self.rules.deals(self.layout, seed, trials, stop)
        found = Judge(self.layout).verdicts(deals, self._limit, stop)
        return np.column_stack((found == WON, found == UNDECIDED))

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        won, undecided = tally.sum("won"), tally.sum("undecided")
        return {"win rate": proportion(won, tally.trials, confidence, undecided)}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> WinRate:
        rate, low, high = self.estimates(tally, confidence)["win rate"]
        won, undecided = tally.sum("won"), tally.sum("undecided")
        return WinRate(won, tally.trials, undecided, rate, low, high, confidence, seed)


class VerifiedWinRateExperiment(WinRateExperiment):
    def question(self) -> dict[str, Any]:
        return {**super().question(), "verify": True}

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        from ..proofs.verification import FalseVerdict, first_false

        judge, deals = Judge(self.layout), self.rules.deals(self.layout, seed, trials, stop)
        found = judge.findings(deals, self._limit, stop, with_partners=True)
        failure = first_false(judge, deals, found, self._limit, stop)
        if failure and not stop[0]:
            row, fault = failure
            raise FalseVerdict(fault, seed, trials[row], self.rules.named(self.layout, deals[row]))
        return np.column_stack((found.verdicts == WON, found.verdicts == UNDECIDED))

    def summarize(self, tally: Tally, seed: int, confidence: float) -> WinRate:
        result = super().summarize(tally, seed, confidence)
        return replace(result, verified=result.trials - result.undecided)


class PlayerWinRateExperiment(WinRateExperiment):
    def __init__(self, layout: Layout, rules: Rules, player: "PlayerSource", sees: str) -> None:
        from ..env.loop import Table  # The plain win rate does not wait for these.
        from ..players.names import find_player

        super().__init__(layout, rules)
        self.table, self.player = Table(layout, rules, sees), find_player(player)
        if rules.reshuffles:
            self.columns = (*self.columns, RESHUFFLES)
            self.plotted_histograms = (RESHUFFLES,)

    def question(self) -> dict[str, Any]:
        return {
            **super().question(),
            "title": f"{self.rules.titled(titled(self.layout))}, played by {self.player.name}",
            "player": self.player.describe(),
            "sees": self.table.sees,
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = self.rules.deals(self.layout, seed, trials, stop)
        won, used = self.table.results(self.player.play, deals, seed, trials, stop)
        return np.column_stack((won, np.zeros_like(won), used)[: len(self.columns)])

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        found = super().estimates(tally, confidence)
        if self.rules.reshuffles:
            found["reshuffles used"] = mean_reshuffles(tally, RESHUFFLES, self.rules, confidence)
        return found

    def summarize(self, tally: Tally, seed: int, confidence: float) -> WinRate:
        used = self.estimates(tally, confidence).get("reshuffles used")
        return replace(super().summarize(tally, seed, confidence), reshuffles_used=used)


def mean_reshuffles(tally: Tally, column: str, rules: Rules, confidence: float) -> Estimate:
    value, low, high = mean(tally, column, confidence)
    return Estimate(value, max(low, 0.0), min(high, float(rules.reshuffles)))


def win_rate(
    layout: Layout,
    deals: int | None = None,
    *,
    precision: float | None = None,
    player: "PlayerSource | None" = None,
    sees: str | None = None,
    copies: int = 4,
    tiles: TilesSource | None = None,
    dealer: DealerSource = "uniform",
    reshuffles: int = 0,
    effort: int | None = None,
    verify: bool = False,
    **options: Unpack[RunOptions],
) -> WinRate:
    """Estimate the share of random deals that can be cleared, or that a player clears.

    A player `sees` the faces that are "free", "showing" (the default) or "all". The `dealer` is
    "uniform", "winnable", "forward", "reverse" or your own, and `tiles` a tile set or a taz.
    With `verify`, each verdict is checked by its proof; a false one ends the run and is saved.
    """
    rules = Rules(copies, tiles, dealer, reshuffles)
    if player is None:
        if rules.reshuffles:
            raise TazlabError(
                "reshuffles need a player: the solver decides a deal whose faces are all known, "
                "and cannot know what a reshuffle will bring"
            )
        if sees not in (None, "all"):
            raise TazlabError("a limit on what is seen needs a player; the solver sees all faces")
        if verify:
            return _verified(
                VerifiedWinRateExperiment(layout, rules, effort), deals, precision, options
            )
        experiment = WinRateExperiment(layout, rules, effort)
    elif verify:
        raise TazlabError("verifying checks the solver's verdicts, so it cannot go with a player")
    elif effort is not None:
        raise TazlabError("an effort limit is for the solver, so it cannot go with a player")
    else:
        sight = "showing" if sees is None else sees
        experiment = PlayerWinRateExperiment(layout, rules, player, sight)
    return run(experiment, deals, precision=precision, **options)


def _verified(
    experiment: WinRateExperiment, deals: int | None, precision: float | None, options: RunOptions
) -> WinRate:
    from ..proofs.verification import FalseVerdict

    try:
        return run(experiment, deals, precision=precision, **options)
    except FalseVerdict as failure:
        failure.save()  # Here, since the worker that found it may be another machine.
        raise
