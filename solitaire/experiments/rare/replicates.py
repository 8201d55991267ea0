"""The rare method as an experiment: each trial is an independent, unbiased estimate of the rate."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.experiments.stats.estimates import Estimate, positive_mean
from ....framework.experiments.stats.sample_size import Precision
from ....framework.experiments.stats.tally import Tally
from ....framework.experiments.store.contents import part_key
from ....framework.jit.stop import StopFlag
from ....framework.rng.seeds import SAMPLE_STREAM
from ....framework.rng.streams import below, new_stream
from ...dealing.rules import Rules
from ...layout import Layout
from ...rates import WinRate
from ...solver import Judge
from ..sampling import WinRateExperiment
from .annealing import anneal_pairings
from .merging import merge_pairs
from .pairings import sample_pairings

LEAST_RATE = 1e-300
PILOT_REPLICATES, LEAST_REPLICATES = 12, 24
# Past either of these, the usual first stage is too skewed. Real layouts have up to 7 levels.
_MOST_SPREAD, _MOST_LEVELS = 0.5, 10
# With fewer effective replicates, a few large ones make the mean, and larger may be unseen.
_LEAST_EFFECTIVE = 8


class RareExperiment(WinRateExperiment):
    columns = ("rate", "undecided", "rate at most")
    # The two stages then take about equally long, and add about equally to the variance.
    pairings, deals = 2000, 100
    first_stage = staticmethod(sample_pairings)

    def __init__(self, layout: Layout, rules: Rules, effort: int | None, ceiling: float) -> None:
        """`ceiling` is a bound from sampling. It is the interval's high end while the
        replicates are too few, or too skewed, for their spread to be trusted."""
        super().__init__(layout, rules, effort)
        self._ceiling = ceiling

    def inputs(self) -> dict[str, Any]:
        return {"ceiling": self._ceiling, "annealed": isinstance(self, AnnealedExperiment)}

    def question(self) -> dict[str, Any]:
        return {**super().question(), "experiment": "solitaire rare replicates"}

    def pilot_trials(self, pilot: Tally) -> int:
        return PILOT_REPLICATES

    def better_method(self, pilot: Tally, confidence: float) -> WinRateExperiment | None:
        if _spread(pilot) <= _MOST_SPREAD and self.layout.levels <= _MOST_LEVELS:
            return None
        annealed = AnnealedExperiment(self.layout, self.rules, self.effort, self._ceiling)
        annealed.part_label, annealed.part_key = (
            self.part_label,
            part_key("annealed", self.part_key),
        )
        return annealed

    def trials_needed(self, pilot: Tally, precision: Precision, confidence: float) -> int:
        from scipy.special import ndtri

        if not (rate := float(pilot.sum("rate") / pilot.trials)):
            return LEAST_REPLICATES
        spread, share = _spread(pilot), precision.half_width(rate) / rate
        normal = float(ndtri((1 + confidence) / 2)) ** 2 * spread / share**2
        # A small pilot of skewed outcomes often shows too little spread.
        return max(LEAST_REPLICATES, math.ceil(3 * max(normal, _LEAST_EFFECTIVE * spread)))

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        judge = Judge(self.layout)
        return np.array([self._replicate(judge, seed, trial, stop) for trial in trials])

    def _replicate(self, judge: Judge, seed: int, trial: int, stop: StopFlag) -> list[float]:
        stream = new_stream(seed, SAMPLE_STREAM, trial)
        log_share, pairings = self.first_stage(self.layout, self.pairings, stream, stop)
        if log_share == -math.inf:
            return [0.0, 0.0, 0.0]
        step = self.pairings // self.deals
        sizes = [size for size in self.rules.tile_set(self.layout).copies.tolist() if size]
        chosen = pairings[below(stream, step) :: step]
        log_gain, doubt = merge_pairs(judge, chosen, sizes, self.limit, stream, stop)
        rate = math.exp(log_share + log_gain)
        if rate < LEAST_RATE and not stop[0]:
            raise TazlabError(f"the win rate is about {LEAST_RATE:g} or less, which is the limit")
        return [rate, doubt > 1, rate * doubt]

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        rate, low, _ = positive_mean(tally, "rate", confidence)
        high = positive_mean(tally, "rate at most", confidence).high if rate else 0.0
        has_died_out = not tally.bin_width("rate") and 0 in tally.histogram("rate")
        if has_died_out or tally.trials < _LEAST_EFFECTIVE * (1 + _spread(tally)):
            high = max(self._ceiling, high if high < 1 else 0)
        # Replicates may all agree, as on a single row, and yet have missed a rare kind of deal.
        unseen = 1 - math.log((1 - confidence) / 2) / (tally.trials * self.deals)
        low, high = min(low, rate / unseen), max(high, rate * unseen)
        return {"win rate": Estimate(*(min(1.0, share) for share in (rate, low, high)))}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> WinRate:
        rate, low, high = self.estimates(tally, confidence)["win rate"]
        counts = None, tally.trials, tally.sum("undecided")
        return WinRate(*counts, rate, low, high, confidence, seed, method="rare")


class AnnealedExperiment(RareExperiment):
    """For a layout on which the usual first stage gives replicates that differ widely."""

    pairings = 200
    first_stage = staticmethod(anneal_pairings)

    def pilot_trials(self, pilot: Tally) -> int:
        return 2 * PILOT_REPLICATES

    def better_method(self, pilot: Tally, confidence: float) -> None:
        return None


def _spread(replicates: Tally) -> float:
    """The variance of their rates over the square of their mean."""
    total, squares = replicates.sum("rate"), replicates.product("rate", "rate")
    return float(replicates.trials * squares / total**2) - 1 if total else math.inf
