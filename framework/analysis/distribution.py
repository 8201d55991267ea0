"""The distribution of an evaluator's values over the tazs of one size."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import zip_longest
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
from ..symmetry.classes import Classes, index_within_limit
from ..tiles.enumeration import (
    Weighting,
    checked_size,
    count_tazs,
    is_physical,
    sample_counts,
)
from ..tiles.taz import Counts, trusted
from .exhaustion import checked_symmetry, map_tazs

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_LISTED = 5_000_000
DEFAULT_SAMPLES = 100_000
MOST_LEVELS = 256
_FOR_SAMPLES = ("out", "csv", "scheduler", "executor")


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
    examples: tuple[str | None, ...] = ()
    """A taz of each level, as text. A sampled census looks among its first 100,000."""

    def _records(self) -> Iterable[object]:
        return (
            {
                "level": each.value,
                "count": each.tazs,
                "share": Estimate(*each[2:]),
                "example": example,
            }
            for each, example in zip_longest(self.levels, self.examples)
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

    def with_examples(self, found: Distribution) -> Distribution:
        rows = sample_counts(
            self.tile_set.copies,
            self.size,
            self.physical,
            found.seed or 0,
            range(min(found.tazs, DEFAULT_SAMPLES)),
        )
        ones = np.ones(len(rows), np.int64)
        spread = _merged([self._spread(Classes(rows, ones, ones))], found.bin_width)
        texts = dict(zip(spread.values.tolist(), self._texts(spread.examples), strict=True))
        return replace(found, examples=tuple(texts.get(level.value) for level in found.levels))

    def _texts(self, rows: Counts) -> list[str]:
        return [str(trusted(self.tile_set, row)) for row in rows]

    def _spread(self, some: Classes) -> "_Spread":
        values = self._values(some.rows)
        finite = np.isfinite(values)
        weights = some.weights if self.physical else some.tazs
        return _merged(
            [_Spread(values[finite], weights[finite], some.rows.compress(finite, axis=0))], 0.0
        )

    def exhaust(self, workers: int | None) -> Distribution:
        symmetry = checked_symmetry(self.evaluator, self.size)
        found, width, moments = (
            _Spread(
                np.empty(0), np.empty(0, np.int64), np.empty((0, self.tile_set.kinds), np.uint8)
            ),
            0.0,
            [],
        )
        for some in map_tazs(
            self._spread,
            self.tile_set,
            self.size,
            symmetry,
            MOST_LISTED,
            weighted=self.physical,
            workers=workers,
        ):
            if len(some.values):
                moments.append(_moments(some))
                found = _merged([found, some], width)
                if width or len(found.values) > MOST_LEVELS:
                    width = _bin_width(found.values, width)
                    found = _merged([found], width)
        tazs, defined = (
            count_tazs(self.tile_set, self.size, self.weighting),
            sum(found.weights.tolist()),
        )
        centre = spread = math.nan
        if defined:
            centre = math.fsum(total for _, total, _ in moments) / defined
            squares = math.fsum(own + n * (total / n - centre) ** 2 for n, total, own in moments)
            spread = math.sqrt(squares / defined)
        counts = zip(found.values.tolist(), found.weights.tolist(), strict=True)
        levels = tuple(Level(value, n, *[n / tazs] * 3) for value, n in counts)
        facts = self.evaluator.name, self.size, self.weighting, True, tazs, tazs - defined
        mean, examples = Estimate(centre, centre, centre), tuple(self._texts(found.examples))
        return Distribution(*facts, mean, spread, width, levels, examples=examples)

    def draw(self, figure: "Figure", tally: Tally, confidence: float) -> None:
        _draw(figure, self.summarize(tally, 0, confidence))


_NO_MEAN = Estimate(math.nan, -math.inf, math.inf)


class _Spread(NamedTuple):
    """Values, each with the weight of its tazs and one of them."""

    values: Values
    weights: NDArray[Any]
    examples: Counts


def _merged(spreads: list[_Spread], width: float) -> _Spread:
    """One entry for each value, or for each bin of that width, in order."""
    values, weights, examples = map(np.concatenate, zip(*spreads, strict=True))
    values, firsts, places = np.unique(
        (values // width * width if width else values) + 0.0, True, True
    )
    totals = np.zeros(len(values), weights.dtype)
    np.add.at(totals, places, weights)
    return _Spread(values, totals, examples[firsts])


def _moments(spread: _Spread) -> tuple[float, float, float]:
    """The weight, the sum, and the sum of squares about its own mean."""
    values, weights = spread.values, spread.weights.astype(float)
    weight, total = float(weights.sum()), float((values * weights).sum())
    return weight, total, float(((values - total / weight) ** 2 * weights).sum())


def _bin_width(values: Any, least: float) -> float:
    """A power of two, so that narrower bins nest in it."""
    return max(least, 2.0 ** math.ceil(math.log2((max(values) - min(values)) / 64)))


def _binned(counts: dict[float, int], width: float) -> tuple[dict[float, int], float]:
    """The counts in order of value; if there are many, in bins."""
    if len(counts) > MOST_LEVELS:
        width = _bin_width(counts, width)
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


def is_exact(evaluator: Evaluator, size: int, samples: int | None, options: RunOptions) -> bool:
    """Where it would take symmetry, and so some time, a seed or a result file asks for a sample."""
    tazs = count_tazs(evaluator.tile_set, size)
    if samples is not None or tazs <= MOST_LISTED:
        return samples is None
    if evaluator.symmetry is None or any(
        options.get(key) is not None for key in ("seed", *_FOR_SAMPLES)
    ):
        return False
    try:
        index_within_limit(evaluator.tile_set, evaluator.symmetry, size)
    except TazlabError:
        return False
    return True


def census(
    evaluator: Evaluator,
    size: int,
    samples: int | None = None,
    *,
    weighting: Weighting = "physical",
    **options: Unpack[RunOptions],
) -> Distribution:
    """How an evaluator's values are spread over the tazs of a size.

    It is exact up to 5 million distinct tazs, and for a symmetric evaluator with no `seed` on real
    hands too. Otherwise, or when `samples` is given, it is an experiment: on 100,000 by default.
    """
    experiment = Census(evaluator, size, weighting)
    if not is_exact(evaluator, size, samples, options):
        samples = DEFAULT_SAMPLES if samples is None else samples
        found = run(experiment, whole_number(samples, "the number of samples", 1), **options)
        return experiment.with_examples(found)
    for option in _FOR_SAMPLES:
        if options.get(option) is not None:
            raise TazlabError(f"{option} serves a sampled census; give a number of samples")
    if (plot := options.get("plot")) is not None:
        check_plot_path(plot)
    found = experiment.exhaust(options.get("workers"))
    if plot is not None:
        _draw(figure := new_figure(), found)
        save_figure(figure, plot)
    return found
