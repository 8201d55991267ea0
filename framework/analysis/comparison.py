"""How well two evaluators agree on the tazs of one size."""

import dataclasses
import math
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError, whole_number
from ..evaluation.evaluator import (
    Context,
    Evaluator,
    Values,
    check_defined,
    checked_evaluator,
    evaluate,
    merits,
)
from ..experiments.experiment import Experiment
from ..experiments.runner import RunOptions, run
from ..experiments.stats.estimates import Estimate
from ..experiments.stats.tally import Tally
from ..io.display import Tabular
from ..jit.stop import StopFlag
from ..play.regret import Regret, can_judge, regret_of
from ..tiles.enumeration import (
    Weighting,
    batches_with_progress,
    check_exhaustible,
    checked_size,
    is_physical,
    physical_weights,
    sample_counts,
)
from ..tiles.taz import Counts, Taz, trusted

MAX_COMPARED = 5_000_000
BLOCK = 20
MOST_EXAMINED = 20_000
MAX_SAMPLES = 10**15


class Difference(NamedTuple):
    """A taz with both values. A rank is the share of tazs that are worse, ties counting half."""

    taz: Taz
    first_value: float
    second_value: float
    first_rank: float
    second_rank: float


@dataclasses.dataclass(frozen=True)
class Agreement(Tabular):
    """Spearman's correlation, +1 when both put tazs in one order and NaN when one is constant."""

    correlation: float
    low: float
    high: float
    exact: bool
    tazs: int
    weighting: str
    confidence: float | None = None
    seed: int | None = None
    differences: tuple[Difference, ...] = ()
    regret: Regret | None = None
    """Of one evaluator, if the other is a solved table."""


class Comparison(Experiment[Agreement]):
    """A trial is a block of 20 tazs, since ranks in the whole sample could not be tallied.

    Write s(i, j) for the sign of taz i's merit minus taz j's. For three independent tazs, the mean
    of s(1, 2) under one evaluator times s(1, 3) under the other is four times the covariance of
    their mid-ranks. A block sums that over its ordered triples, which has no bias and no bins.
    """

    columns = ("covariance", "first_variance", "second_variance")

    def __init__(self, first: Evaluator, second: Evaluator, size: int, weighting: str) -> None:
        if checked_evaluator(first).tile_set != checked_evaluator(second).tile_set:
            raise TazlabError(
                f"{first.name} values {first.tile_set.name} tiles "
                f"and {second.name} values {second.tile_set.name} tiles"
            )
        self.evaluators = first, second
        self.tile_set = first.tile_set
        self.size = checked_size(self.tile_set, size)
        self.weighting = weighting
        self.physical = is_physical(weighting)
        for evaluator in self.evaluators:
            check_defined(evaluator, self.size, Context())

    def question(self) -> dict[str, Any]:
        first, second = self.evaluators
        return {
            "experiment": "taz compare",
            "title": f"{first.name} and {second.name} on {self.size} tiles",
            "evaluators": [first.describe(), second.describe()],
            "size": self.size,
            "weighting": self.weighting,
            "tazs_a_trial": BLOCK,
        }

    def sample(self, seed: int, numbers: range) -> Counts:
        return sample_counts(self.tile_set.copies, self.size, self.physical, seed, numbers)

    def merits(self, rows: Counts) -> Values:
        """One row of merits for each evaluator."""
        both = np.array([merits(e, evaluate(e, rows, Context())) for e in self.evaluators])
        if np.isnan(both).any():
            side, row = np.argwhere(np.isnan(both))[0]
            name, taz = self.evaluators[side].name, trusted(self.tile_set, rows[row])
            raise TazlabError(f"{name} gives NaN for {taz}, which therefore has no rank")
        return both

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        rows = self.sample(seed, range(trials.start * BLOCK, trials.stop * BLOCK))
        both = self.merits(rows).reshape(2, -1, BLOCK, 1)
        others = both.swapaxes(2, 3)
        signs = (both > others).view(np.int8) - (both < others).view(np.int8)
        leads = signs.sum(axis=3, dtype=np.int64)
        return np.column_stack(
            [
                (leads[a] * leads[b]).sum(axis=1) - (signs[a] * signs[b]).sum(axis=(1, 2))
                for a, b in ((0, 1), (0, 0), (1, 1))
            ]
        )

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        return {"rank correlation": self._correlation(tally, confidence)}

    def _correlation(self, tally: Tally, confidence: float) -> Estimate:
        """The ratio of means, with a delta-method interval on Fisher's z scale."""
        from scipy.special import stdtrit

        blocks, (both, first, second) = tally.trials, map(tally.sum, self.columns)
        if first <= 0 or second <= 0:
            return Estimate(math.nan, -1.0, 1.0)
        scale = math.sqrt(first * second)
        value = min(max(both / scale, -1.0), 1.0)
        if blocks < 2:
            return Estimate(value, -1.0, 1.0)
        # Had one block in this many disagreed wholly, the sample could still have missed it.
        unnoticed = min(2.0, -2 * math.log((1 - confidence) / 2) / blocks)
        if abs(value) == 1:
            return Estimate(value, *sorted((value, value * (1 - unnoticed))))
        slopes = np.array([1 / scale, -value / (2 * first), -value / (2 * second)], float)
        products = [[float(tally.product(a, b)) for a in self.columns] for b in self.columns]
        variance = max(slopes @ products @ slopes, 0) * blocks / (blocks - 1)
        margin = stdtrit(blocks - 1, (1 + confidence) / 2) * math.sqrt(variance) / (1 - value**2)
        centre = math.atanh(value)
        return Estimate(value, math.tanh(centre - margin), math.tanh(centre + margin))

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Agreement:
        estimate = self._correlation(tally, confidence)
        return Agreement(*estimate, False, tally.trials * BLOCK, self.weighting, confidence, seed)

    def differences(
        self, rows: Counts, both: Values, ranks: Values, top: int
    ) -> tuple[Difference, ...]:
        """The distinct tazs whose two ranks lie farthest apart."""
        gaps, found = np.round(np.abs(ranks[0] - ranks[1]), 12), {}
        for row in np.argsort(-gaps, kind="stable"):
            if len(found) == top or gaps[row] == 0:
                break
            taz = trusted(self.tile_set, rows[row])
            first, second = (float(merits(e, both[n, row])) for n, e in enumerate(self.evaluators))
            found[taz] = Difference(taz, first, second, *ranks[:, row].tolist())
        return tuple(found.values())

    def exhaust(self, top: int) -> Agreement:
        check_exhaustible(self.tile_set, self.size, MAX_COMPARED, "give a number of samples")
        batches, merits_by_batch = [], []
        for batch in batches_with_progress(self.tile_set, self.size):
            batches.append(batch)
            merits_by_batch.append(self.merits(batch))
        both = np.hstack(merits_by_batch)
        weights = np.ones(both.shape[1])
        if self.physical:
            ways = np.concatenate([physical_weights(self.tile_set.copies, b) for b in batches])
            weights = (ways / ways.max()).astype(np.float64)
        ranks = _mid_ranks(both, weights)
        value = math.nan
        if np.ptp(ranks, axis=1).all():
            first, second = (ranks - 0.5) * np.sqrt(weights)
            scale = math.sqrt((first * first).sum() * (second * second).sum())
            value = min(max(float((first * second).sum()) / scale, -1.0), 1.0)
        found = self.differences(np.concatenate(batches), both, ranks, top)
        return Agreement(value, value, value, True, len(weights), self.weighting, differences=found)


def _mid_ranks(both: Values, weights: Values) -> Values:
    ranks = np.empty_like(both)
    for side, values in enumerate(both):
        level = np.unique(values, return_inverse=True)[1]
        shares = np.bincount(level, weights) / weights.sum()
        ranks[side] = (np.cumsum(shares) - shares / 2)[level]
    return ranks


def compare(
    first: Evaluator,
    second: Evaluator,
    size: int,
    samples: int | None = None,
    *,
    weighting: Weighting = "physical",
    top: int = 10,
    games: int | None = None,
    **options: Unpack[RunOptions],
) -> Agreement:
    """The rank correlation of two evaluators, and the `top` tazs on which they differ most.

    With no `samples`, every taz is tried. Otherwise `samples` is rounded up to a multiple of 20,
    and the differences are sought among the first 20,000. If one is a solved table with every
    number of draws, the other's regret is measured too, in 10,000 `games` by default.
    """
    comparison = Comparison(first, second, size, weighting)
    top = whole_number(top, "the number to list", 0)
    player, table = (first, second) if can_judge(second) else (second, first)
    if games is not None and not can_judge(table):
        raise TazlabError(
            "games serve the regret, which needs a table of every number of draws, and two at least"
        )
    if samples is None:
        for option in ("out", "csv", "plot", "scheduler", "executor"):
            if options.get(option) is not None and not can_judge(table):
                raise TazlabError(f"{option} serves a sampled comparison; give a number of samples")
        result = comparison.exhaust(top)
    else:
        result = _sampled(comparison, samples, top, options)
        options = {**options, "seed": result.seed, "out": None, "csv": None, "plot": None}
    if not can_judge(table):
        return result
    return dataclasses.replace(result, regret=regret_of(player, table, games, top, **options))


def _sampled(comparison: Comparison, samples: int, top: int, options: RunOptions) -> Agreement:
    samples = whole_number(samples, "the number of samples", 1, MAX_SAMPLES)
    result = run(comparison, -(-samples // BLOCK), **options)
    if not top:
        return result
    rows = comparison.sample(result.seed or 0, range(min(result.tazs, MOST_EXAMINED)))
    both = comparison.merits(rows)
    found = comparison.differences(rows, both, _mid_ranks(both, np.ones(len(rows))), top)
    return dataclasses.replace(result, differences=found)
