"""Solitaire win rates by plain sampling: a trial is one deal, solved or played by a player."""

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
from ..layout import Layout
from ..questions import game_question
from ..rates import RESHUFFLES, WinRate, mean_reshuffles
from ..solver import UNDECIDED, WON, Judge, checked_effort

if TYPE_CHECKING:
    from ..players.names import PlayerSource

PLENTY = 200
"""A pilot with so many deals of a kind knows their share well."""
_FIRST_PILOT, _LAST_PILOT = 128, 16_384


class WinRateExperiment(Experiment[WinRate]):
    columns = ("won", "undecided")
    retries_undecided = True

    def __init__(self, layout: Layout, rules: Rules, effort: int | None = None) -> None:
        self.layout, self.rules = layout, rules
        rules.tile_set(layout)
        self.effort = effort
        self.limit = checked_effort(effort)

    def titled(self, subject: str | Layout) -> str:
        return self.rules.titled(subject)

    def inputs(self) -> dict[str, Any]:
        """What a result file needs, beyond the layout and the rules, to run this again."""
        return {}

    def question(self) -> dict[str, Any]:
        game = game_question("winrate", self.layout, self.rules, **self.inputs())
        return {**game, "title": self.titled(self.layout), "effort": self.effort}

    def pilot_trials(self, pilot: Tally) -> int:
        """Among many layouts, a pilot starts small, and doubles until it has enough."""
        if not self.part_key:
            return super().pilot_trials(pilot)
        has_enough = pilot.sum("won") >= PLENTY or self.ends_pilot(pilot)
        return pilot.trials if has_enough else max(_FIRST_PILOT, 2 * pilot.trials)

    def ends_pilot(self, pilot: Tally) -> bool:
        return pilot.trials >= _LAST_PILOT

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
    def __init__(self, layout: Layout, rules: Rules, player: "PlayerSource") -> None:
        from ..players.names import find_player  # The plain win rate does not wait for it.

        super().__init__(layout, rules)
        self.player = find_player(player)
        self.player.check(layout, rules)
        if rules.reshuffles:
            self.columns = (*self.columns, RESHUFFLES)
            self.plotted_histograms = (RESHUFFLES,)

    def titled(self, subject: str | Layout) -> str:
        return f"{super().titled(subject)}, played by {self.player.name}"

    def inputs(self) -> dict[str, Any]:
        return {"player": self.player.name}

    def question(self) -> dict[str, Any]:
        return {**super().question(), "player": self.player.describe(), "sees": self.rules.sight}

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        from ..env.loop import play_deals

        deals = self.rules.deals(self.layout, seed, trials, stop)
        won, used = play_deals(self.layout, self.rules, self.player.play, deals, seed, trials, stop)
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
    effort: int | None,
    solving: type[WinRateExperiment],
) -> WinRateExperiment:
    """A player's experiment, or with no player one of the kind `solving`."""
    if player is not None:
        if effort is not None:
            raise TazlabError("an effort limit is for the solver, so it cannot go with a player")
        return PlayerWinRateExperiment(layout, rules, player)
    if rules.reshuffles:
        raise TazlabError(
            "reshuffles need a player: the solver decides a deal whose faces are all known, "
            "and cannot know what a reshuffle will bring"
        )
    if rules.sees not in (None, "all"):
        raise TazlabError("a limit on what is seen needs a player; the solver sees all faces")
    return solving(layout, rules, effort)
