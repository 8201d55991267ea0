"""The distribution of an evaluator's values over the tazs of one size."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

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
)
from ..experiments.experiment import Experiment
from ..experiments.runner import RunOptions, run
from ..experiments.stats.estimates import Estimate, mean, proportion
from ..experiments.stats.tally import Tally
from ..io.display import Tabular
from ..io.figures import check_plot_path, label, new_figure, save_figure
from ..jit.stop import StopFlag
from ..tiles.enumeration import (
    Weighting,
    batches_with_progress,
    checked_size,
    count_tazs,
    is_physical,
    physical_weights,
    sample_counts,
)
from ..tiles.taz import Counts

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_LISTED = 5_000_000
DEFAULT_SAMPLES = 100_000
MOST_LEVELS = 256


class Level(NamedTuple):
    """The tazs with one value, or in the bin that begins there, and their share of all."""

    value: float
    tazs: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Distribution(Tabular):
    """`undefined` of the `tazs` have no finite value, and are in neither the mean nor a level.

    An exact one counts each taz by its weight. A `bin_width` of 0 means one value a level.
    """

    evaluator: str
    size: int
    weighting: str
    exact: bool
    tazs: int
    undefined: int
    mean: Estimate
    standard_deviation: float
    bin_width: float
    levels: tuple[Level, ...]
    confidence: float | None = None
    seed: int | None = None

    def _records(self) -> Iterable[object]:
        return (
            {"level": each.value, "count": each.tazs, "share": Estimate(*each[2:])}
            for each in self.levels
        )


class Census(Experiment[Distribution]):
    columns = ("value",)

    def __init__(self, evaluator: Evaluator, size: int, weighting: Weighting) -> None:
        self.evaluator, self.tile_set = checked_evaluator(evaluator), evaluator.tile_set
        self.size = checked_size(self.tile_set, size)
        self.weighting: Weighting = weighting
        self.physical = is_physical(weighting)
        check_defined(evaluator, self.size, Context())

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "taz census",
            "title": f"{self.evaluator.name} of {self.size} tiles",
            "evaluator": self.evaluator.describe(),
            "size": self.size,
            "weighting": self.weighting,
        }

    def _values(self, rows: Counts) -> Values:
        return evaluate(self.evaluator, rows, Context())

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        rows = sample_counts(self.tile_set.copies, self.size, self.physical, seed, trials)
        return np.ma.masked_invalid(self._values(rows)[:, None])

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        return {"mean": mean(tally, "value", confidence) if tally.count("value") else _NO_MEAN}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Distribution:
        defined, tazs = tally.count("value"), tally.trials
        counts, width = _binned(tally.histogram("value"), tally.bin_width("value"))
        levels = tuple(Level(v, n, *proportion(n, tazs, confidence)) for v, n in counts.items())
        spread = math.nan
        if defined > 1:
            squares = tally.product("value", "value") - Fraction(tally.sum("value")) ** 2 / defined
            spread = math.sqrt(max(squares, 0) / (defined - 1))
        centre = self.estimates(tally, confidence)["mean"]
        facts = self.evaluator.name, self.size, self.weighting, False, tazs, tazs - defined
        return Distribution(*facts, centre, spread, width, levels, confidence, seed)

    def exhaust(self) -> Distribution:
        weight_of: Counter[float] = Counter()
        for rows in batches_with_progress(self.tile_set, self.size):
            values, places = np.unique(self._values(rows), return_inverse=True)
            weights = physical_weights(self.tile_set.copies, rows) if self.physical else 1
            totals = np.zeros(len(values), np.result_type(weights))
            np.add.at(totals, places, weights)
            finite = np.isfinite(values)
            weight_of.update(
                dict(zip(values[finite].tolist(), totals[finite].tolist(), strict=True))
            )
        tazs, defined = count_tazs(self.tile_set, self.size, self.weighting), weight_of.total()
        centre = spread = math.nan
        if defined:
            centre = math.fsum(value * weight for value, weight in weight_of.items()) / defined
            squares = math.fsum(
                (value - centre) ** 2 * weight for value, weight in weight_of.items()
            )
            spread = math.sqrt(squares / defined)
        counts, width = _binned(weight_of, 0.0)
        levels = tuple(Level(value, n, *[n / tazs] * 3) for value, n in counts.items())
        facts = self.evaluator.name, self.size, self.weighting, True, tazs, tazs - defined
        return Distribution(*facts, Estimate(centre, centre, centre), spread, width, levels)

    def draw(self, figure: "Figure", tally: Tally, confidence: float) -> None:
        _draw(figure, self.summarize(tally, 0, confidence))


_NO_MEAN = Estimate(math.nan, -math.inf, math.inf)


def _binned(counts: dict[float, int], width: float) -> tuple[dict[float, int], float]:
    """The counts in order of value; if there are many, in bins as wide as a power of two."""
    if len(counts) > MOST_LEVELS:
        span = max(counts) - min(counts)
        width = max(width, 2.0 ** math.ceil(math.log2(span / 64)))
    binned: Counter[float] = Counter()
    for value, count in counts.items():
        binned[float(value // width * width if width else value) + 0.0] += count
    return dict(sorted(binned.items())), width


def _draw(figure: "Figure", found: Distribution) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    axes = figure.add_subplot()
    values, _, shares, lows, highs = np.array(found.levels, float).reshape(-1, 5).T
    gap = found.bin_width or min(np.diff(values), default=1.0)
    errors = None if found.exact else (shares - lows, highs - shares)
    bars = {"width": 0.9 * gap, "edgecolor": "C0", "linewidth": 0.3, "error_kw": {"lw": 0.7}}
    axes.bar(values + found.bin_width / 2, shares, yerr=errors, **bars)
    axes.xaxis.set_major_locator(MaxNLocator(integer=not (values % 1).any()))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel=label(found.evaluator), ylabel=f"share of tazs, {found.weighting} weighting")
    how = (
        "exact"
        if found.exact
        else f"{found.tazs:,} samples, {100 * (found.confidence or 0):g}% confidence"
    )
    centre = f"{found.mean.value:.6g}" if found.exact else found.mean
    axes.set_title(f"{label(found.evaluator)} of {found.size} tiles\nmean {centre}; {how}")


def is_listed(evaluator: Evaluator, size: int, samples: int | None) -> bool:
    return samples is None and count_tazs(evaluator.tile_set, size) <= MOST_LISTED


def census(
    evaluator: Evaluator,
    size: int,
    samples: int | None = None,
    *,
    weighting: Weighting = "physical",
    **options: Unpack[RunOptions],
) -> Distribution:
    """How an evaluator's values are spread over the tazs of a size.

    It is exact up to 5 million distinct tazs. Beyond that, or when `samples` is given, it is an
    experiment on that many, 100,000 by default.
    """
    experiment = Census(evaluator, size, weighting)
    if not is_listed(evaluator, size, samples):
        samples = DEFAULT_SAMPLES if samples is None else samples
        return run(experiment, whole_number(samples, "the number of samples", 1), **options)
    for option in ("out", "csv", "scheduler", "executor"):
        if options.get(option) is not None:
            raise TazlabError(f"{option} serves a sampled census; give a number of samples")
    if (plot := options.get("plot")) is not None:
        check_plot_path(plot)
    found = experiment.exhaust()
    if plot is not None:
        _draw(figure := new_figure(), found)
        save_figure(figure, plot)
    return found
