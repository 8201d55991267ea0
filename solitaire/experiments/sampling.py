"""Win rates by plain sampling: a trial is one deal."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.experiments.experiment import Experiment
from ...framework.experiments.stats.estimates import Estimate, proportion
from ...framework.experiments.stats.tally import Tally
from ...framework.jit.stop import StopFlag
from ..dealing.rules import Rules
from ..layout import Layout, titled
from ..rates import RESHUFFLES, WinRate, mean_reshuffles
from ..solver import UNDECIDED, WON, Judge, checked_effort

if TYPE_CHECKING:
    from ..players.names import PlayerSource

DEAD_ENDS = "dead ends"


class WinRateExperiment(Experiment[WinRate]):
    columns = ("won", "undecided")
    retries_undecided = True

    def __init__(self, layout: Layout, rules: Rules, effort: int | None = None) -> None:
        self.layout, self.rules = layout, rules
        rules.tile_set(layout)
        self.effort = effort
        self.limit = checked_effort(effort)

    def titled(self, subject: str) -> str:
        return self.rules.titled(subject)

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "solitaire winrate",
            "title": self.titled(titled(self.layout)),
            "layout": self.layout.describe(),
            **self.rules.describe(self.layout),
            "effort": self.effort,
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = self.rules.deals(self.layout, seed, trials, stop)
        found = Judge(self.layout).verdicts(deals, self.limit, stop)
        return np.column_stack((found == WON, found == UNDECIDED))

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        won, undecided = tally.sum("won"), tally.sum("undecided")
        return {"win rate": proportion(won, tally.trials, confidence, undecided)}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> WinRate:
        rate, low, high = self.estimates(tally, confidence)["win rate"]
        won, undecided = tally.sum("won"), tally.sum("undecided")
        return WinRate(won, tally.trials, undecided, rate, low, high, confidence, seed)


class DeadEndExperiment(WinRateExperiment):
    columns = ("won", "undecided", DEAD_ENDS)
    pairs = ()

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = self.rules.deals(self.layout, seed, trials, stop)
        verdicts, dead_ends, _ = Judge(self.layout).findings(deals, self.limit, stop)
        return np.column_stack((verdicts == WON, verdicts == UNDECIDED, dead_ends))


class VerifiedWinRateExperiment(WinRateExperiment):
    def question(self) -> dict[str, Any]:
        return {**super().question(), "verify": True}

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        from ..proofs.verification import FalseVerdict, first_false

        judge, deals = Judge(self.layout), self.rules.deals(self.layout, seed, trials, stop)
        found = judge.findings(deals, self.limit, stop, with_partners=True)
        failure = first_false(judge, deals, found, self.limit, stop)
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

    def titled(self, subject: str) -> str:
        return f"{super().titled(subject)}, played by {self.player.name}"

    def question(self) -> dict[str, Any]:
        return {**super().question(), "player": self.player.describe(), "sees": self.table.sees}

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = self.rules.deals(self.layout, seed, trials, stop)
        won, used = self.table.results(self.player.play, deals, seed, trials, stop)
        return np.column_stack((won, np.zeros_like(won), used)[: len(self.columns)])

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        found = super().estimates(tally, confidence)
        if self.rules.reshuffles:
            found["reshuffles used"] = mean_reshuffles(
                tally, RESHUFFLES, self.rules.reshuffles, confidence
            )
        return found

    def summarize(self, tally: Tally, seed: int, confidence: float) -> WinRate:
        used = self.estimates(tally, confidence).get("reshuffles used")
        return replace(super().summarize(tally, seed, confidence), reshuffles_used=used)


def sampling_experiment(
    layout: Layout,
    rules: Rules,
    player: "PlayerSource | None",
    sees: str | None,
    effort: int | None,
    solving: type[WinRateExperiment] = WinRateExperiment,
) -> WinRateExperiment:
    """A player's experiment, or with no player one of the kind `solving`."""
    if player is not None:
        if effort is not None:
            raise TazlabError("an effort limit is for the solver, so it cannot go with a player")
        return PlayerWinRateExperiment(layout, rules, player, "showing" if sees is None else sees)
    if rules.reshuffles:
        raise TazlabError(
            "reshuffles need a player: the solver decides a deal whose faces are all known, "
            "and cannot know what a reshuffle will bring"
        )
    if sees not in (None, "all"):
        raise TazlabError("a limit on what is seen needs a player; the solver sees all faces")
    return solving(layout, rules, effort)
