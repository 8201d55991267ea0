"""One layout's win rate to a precision, by sampling or by the rare method, as pilots decide."""

import math
from typing import Any, NamedTuple

from ...framework.errors import whole_number
from ...framework.experiments.experiment import new_tally
from ...framework.experiments.stats.estimates import (
    checked_fraction,
    checked_precision,
    proportion,
    trials_for_precision,
    trials_for_share,
)
from ...framework.experiments.store.count import Count
from ...framework.experiments.store.parts import part_key
from ...framework.experiments.survey import Survey
from ...framework.rng.seeds import FIRST_PILOT_TRIAL
from .sampling import DEAD_ENDS, DeadEndExperiment, WinRate, WinRateExperiment

DEFAULT_RELATIVE = 0.2

_FIRST_PILOT, _PLENTY, _ENOUGH_WINS = 128, 200, 15
# About a second's work, counted in dead ends. A deal costs two more.
_PILOT_WORK = 250_000
# The rare method solves several times as many deals as this, so it cannot pay any sooner.
_PILOT_DEALS = 65_536
_PILOT_GAMES = 16_384
PILOT_REPLICATES, LEAST_REPLICATES = 12, 24


class Goal(NamedTuple):
    """Half-widths, of which an interval should meet both."""

    absolute: float | None
    relative: float

    @classmethod
    def checked(cls, absolute: float | None, relative: float) -> "Goal":
        if absolute is not None:
            absolute = checked_fraction(checked_precision(absolute), "the precision of a rate")
        return cls(absolute, checked_fraction(checked_precision(relative), "a share of the rate"))

    def is_missed_by(self, result: Any) -> bool:
        reached = (result.high - result.low) / 2
        return reached > min(self.absolute or 1, self.relative * result.rate)


def allows_rare(sampling: WinRateExperiment) -> bool:
    return isinstance(sampling, DeadEndExperiment) and sampling.rules.dealer.name == "uniform"


def _looks_rare(pilot: dict[str, Any]) -> bool:
    """Few wins may also mean too little effort, and then the rare method would do no better."""
    return pilot["won"] < _ENOUGH_WINS and pilot["undecided"] < _PLENTY


def key_of(layout: dict[str, Any], method: str = "sampling") -> str:
    """The key of a part, from a layout's description."""
    return part_key(method, layout)


class Measurement:
    """Each method has a part of the survey's result. The sampling part holds the first pilot."""

    def __init__(self, survey: Survey, label: str, sampling: WinRateExperiment) -> None:
        self.label, self.layout = label, sampling.layout
        self._survey, self._sampling = survey, sampling

    def take_up(self, rare_if_planned: bool) -> None:
        """Find what the survey already holds."""
        self._sampled = self._survey.part(key_of(self.layout.describe()), self._sampling)
        self._choose(rare_if_planned)

    @property
    def count(self) -> Count:
        return self._survey.parts.shown[self.label]

    def result(self) -> WinRate | Any:
        """None until there is a trial."""
        return self.count.result() if self.label in self._survey.parts.shown else None

    def dead_ends(self) -> float | None:
        """The mean for a random deal, where it was counted."""
        tally, pilot = self._sampled.tally, self._sampled.saved.pilot
        if pilot and self.count is not self._sampled:
            return pilot["dead_ends"] / pilot["deals"]
        counted = DEAD_ENDS in tally.columns and tally.count(DEAD_ENDS)
        return tally.sum(DEAD_ENDS) / counted if counted else None

    def reach(self, goal: Goal) -> None:
        """Stopping on the interval itself would bias it, so pilots fix the number of trials."""
        pilot = self._sampled.saved.pilot
        if not pilot or (pilot["undecided"] and pilot["effort"] != self._sampling.effort):
            pilot = self._sampled.saved.pilot = self._pilot_deals()
        self._choose(True)
        self._survey.retry(self.count)
        is_rare = self.count is not self._sampled
        needed = self._replicates_for(goal) if is_rare else self._deals_for(goal, pilot)
        needed = whole_number(needed, "the trials for this precision", 1, FIRST_PILOT_TRIAL)
        self._survey.parts.relabel()
        self._survey.count(self.count, needed, quietly=True)

    def _choose(self, rare_if_planned: bool) -> None:
        count, pilot, sampling = self._sampled, self._sampled.saved.pilot, self._sampling
        if rare_if_planned and pilot and _looks_rare(pilot) and allows_rare(sampling):
            from .rare.replicates import RareExperiment

            seen = pilot["won"], pilot["deals"], count.saved.confidence, pilot["undecided"]
            rare = RareExperiment(
                self.layout, sampling.rules, sampling.effort, proportion(*seen).high
            )
            count = self._survey.part(key_of(self.layout.describe(), "rare"), rare)
        self._survey.parts.shown[self.label] = count

    def _pilot_deals(self) -> dict[str, Any]:
        """Doubles until it has plenty of wins, or has done its work and can choose a method."""
        sampling, tally = self._sampling, new_tally(self._sampling)
        while True:
            self._survey.pilot(sampling, tally, max(_FIRST_PILOT, 2 * tally.trials))
            deals, won, undecided = tally.trials, tally.sum("won"), tally.sum("undecided")
            dead_ends = tally.sum(DEAD_ENDS) if DEAD_ENDS in tally.columns else 0
            pilot = {"deals": deals, "won": won, "undecided": undecided, "dead_ends": dead_ends}
            if allows_rare(sampling):
                can_choose = deals >= _PILOT_DEALS or not _looks_rare(pilot)
                is_over = can_choose and 2 * deals + dead_ends >= _PILOT_WORK
            else:
                is_over = deals >= _PILOT_GAMES
            if is_over or won >= _PLENTY:
                return {**pilot, "effort": sampling.effort}

    def _deals_for(self, goal: Goal, pilot: dict[str, Any]) -> int:
        won, deals, confidence = pilot["won"], pilot["deals"], self.count.saved.confidence
        # More deals cannot narrow the part of an interval that undecided ones make.
        blur = pilot["undecided"] / 4
        needed = [deals]
        if goal.absolute:
            width = max(goal.absolute, blur / deals)
            needed.append(trials_for_precision(won, deals, width, confidence))
        if won >= _ENOUGH_WINS:
            needed.append(trials_for_share(won, deals, max(goal.relative, blur / won), confidence))
        return max(needed)

    def _replicates_for(self, goal: Goal) -> int:
        from scipy.special import ndtri

        count = self.count
        if not count.saved.pilot:
            tally = new_tally(count.experiment)
            self._survey.pilot(count.experiment, tally, PILOT_REPLICATES)
            total, squares = tally.sum("rate"), tally.product("rate", "rate")
            spread = (tally.trials * squares / total**2 - 1) if total else 0
            count.saved.pilot = {"rate": float(total / tally.trials), "spread": float(spread)}
        rate, spread = count.saved.pilot["rate"], count.saved.pilot["spread"]
        share = min(goal.relative, goal.absolute / rate if goal.absolute and rate else 1)
        normal = float(ndtri((1 + count.saved.confidence) / 2)) ** 2 * spread / share**2
        # A small pilot of skewed outcomes often shows too little spread.
        return max(LEAST_REPLICATES, math.ceil(3 * normal))
