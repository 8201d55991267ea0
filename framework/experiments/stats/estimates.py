"""Estimates with confidence intervals, and tests of a difference."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from numbers import Real
from typing import Any, NamedTuple

from ...errors import TazlabError
from ...io.display import to_frame, to_html
from .tally import Tally, Total

DEFAULT_CONFIDENCE = 0.95
TINY_RATE = 1e-3


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        value, low, high = self.rounded()
        return f"{value} ({low} to {high})"

    def rounded(self) -> tuple[str, str, str]:
        """The three numbers as text, with the digits that the interval's width can bear."""
        width, style = self.high - self.low, ".6g"
        if 0 < width < math.inf:
            decimals = 1 - math.floor(math.log10(width))
            exponent = math.floor(math.log10(max(abs(self.low), abs(self.high))))
            is_tiny = exponent < -6
            style = f".{max(0, decimals + exponent)}e" if is_tiny else f".{max(0, decimals)}f"
        value, low, high = (f"{number:z{style}}" for number in self)
        return value, low, high

    to_frame = to_frame
    _repr_html_ = to_html


def is_only_a_range(estimate: Estimate, undecided: int) -> bool:
    """Whether the value is hardly more than the low end, and would mislead if it were shown.

    So it is when undecided trials make most of the interval, or a tiny rate was not reached.
    """
    value, low, high = estimate
    return high - value > 3 * (value - low) and (undecided > 0 or 0 <= low < high < TINY_RATE)


def checked_fraction(value: float, what: str) -> float:
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise TazlabError(f"{what} must lie between 0 and 1, not {value}")
    return float(value)


def is_rate(tally: Tally, column: str) -> bool:
    """Whether a column has held nothing but 0 and 1."""
    return not tally.bin_width(column) and tally.histogram(column).keys() <= {0, 1}


def proportion(successes: int, trials: int, confidence: float, undecided: int = 0) -> Estimate:
    """The Clopper-Pearson interval. `low` counts undecided trials lost, and `high` won."""
    from scipy.special import betaincinv

    tail, most = (1 - confidence) / 2, successes + undecided
    low = betaincinv(successes, trials - successes + 1, tail) if successes else 0.0
    high = betaincinv(most + 1, trials - most, 1 - tail) if most < trials else 1.0
    return Estimate(successes / trials if trials else math.nan, float(low), float(high))


def mean(tally: Tally, column: str, confidence: float) -> Estimate:
    """The mean of a column, with Student's t interval."""
    total, squares = tally.sum(column), tally.product(column, column)
    return _t_interval(total, squares, tally.count(column), confidence)


def positive_mean(tally: Tally, column: str, confidence: float) -> Estimate:
    """The same on the scale of logarithms, which suits outcomes that are skewed upwards."""
    value, _, high = mean(tally, column, confidence)
    if not value or high > 700 * value:
        return Estimate(value, 0.0, math.inf)
    factor = math.exp(high / value - 1)
    return Estimate(value, value / factor, value * factor)


def paired_difference(tally: Tally, first: str, second: str, confidence: float) -> Estimate:
    """The mean of one column minus another, with Student's t interval."""
    squares = tally.product(first, first) + tally.product(second, second)
    squares -= 2 * tally.product(first, second)
    return _t_interval(tally.sum(first) - tally.sum(second), squares, tally.trials, confidence)


def ratio(tally: Tally, numerator: str, denominator: str, confidence: float) -> Estimate:
    """One column's sum over another's, such as turns per win, by the delta method.

    The degrees of freedom come from the trials whose denominator is not 0, so with a 0/1
    denominator this is the t interval among those trials. With none, the value is NaN.
    """
    below = tally.sum(denominator)
    if not below:
        return Estimate(math.nan, -math.inf, math.inf)
    centre = Fraction(tally.sum(numerator), below)
    residual = tally.product(numerator, numerator)
    residual -= 2 * centre * tally.product(numerator, denominator)
    residual += centre**2 * tally.product(denominator, denominator)
    zeros = 0 if tally.bin_width(denominator) else tally.histogram(denominator).get(0, 0)
    counted = tally.trials - zeros
    return _around(centre, residual * counted / below**2, counted, confidence)


def _t_interval(total: Total, squares: Total, trials: int, confidence: float) -> Estimate:
    centre = Fraction(total, trials)
    return _around(centre, Fraction(squares, trials) - centre**2, trials, confidence)


def _around(centre: Fraction, spread: Fraction, trials: int, confidence: float) -> Estimate:
    """A t interval, from the mean squared deviation of `trials` values."""
    from scipy.special import stdtrit

    value = float(centre)
    if trials < 2:
        return Estimate(value, -math.inf, math.inf)
    variance = spread / (trials - 1)
    scale = 1 << 600 if variance < 1e-300 else 1  # A tiny error is a float, but its square is not.
    error = math.sqrt(variance * scale**2) / scale
    margin = float(stdtrit(trials - 1, (1 + confidence) / 2)) * error
    return Estimate(value, value - margin, value + margin)


def discordant(tally: Tally, first: str, second: str) -> tuple[int, int]:
    """For two 0/1 columns, the trials won by the first alone and by the second alone."""
    both = tally.product(first, second)
    return tally.sum(first) - both, tally.sum(second) - both


def paired_proportions(
    only_first: int, only_second: int, trials: int, confidence: float
) -> Estimate:
    """The first rate minus the second, on the same trials; sound at small counts, even none.

    The exact intervals of the two discordant shares are combined by recovering their variances
    (Zou and Donner's MOVER), with the correlation of two cells of one multinomial.
    """
    gain, loss = (proportion(count, trials, confidence) for count in (only_first, only_second))
    others = (trials - only_first) * (trials - only_second)
    opposition = math.sqrt(only_first * only_second / others) if others else 1.0

    def margin(one: float, other: float) -> float:
        return math.sqrt(one**2 + other**2 + 2 * opposition * one * other)

    centre = (only_first - only_second) / trials
    low = centre - margin(gain.value - gain.low, loss.high - loss.value)
    high = centre + margin(gain.high - gain.value, loss.value - loss.low)
    return Estimate(centre, max(low, -1.0), min(high, 1.0))


def mcnemar(only_first: int, only_second: int) -> float:
    """The two-sided p-value of McNemar's exact test that two paired rates are equal."""
    from scipy.special import betainc

    fewer, more = sorted((only_first, only_second))
    return 1.0 if fewer == more else min(1.0, 2 * float(betainc(more, fewer + 1, 0.5)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[place])
        adjusted[place] = min(1.0, highest)
    return adjusted


def quantile(
    histogram: Mapping[Any, int], share: float, confidence: float, bin_width: float = 0
) -> Estimate:
    """The least value with `share` of the trials at or below it, between two order statistics.

    The interval holds for any distribution. An end is infinite when the trials are too few.
    """
    from scipy.special import betainc

    values = sorted(histogram)
    reached = list(accumulate(histogram[value] for value in values))
    trials, tail = sum(histogram.values()), (1 - confidence) / 2
    if not trials:
        return Estimate(math.nan, -math.inf, math.inf)

    def binomial_quantile(level: float) -> int:
        return bisect_left(
            range(trials), level, key=lambda k: 1 - betainc(k + 1, trials - k, share)
        )

    def ranked(rank: int) -> float:
        return values[bisect_left(reached, rank)]

    first, last = binomial_quantile(tail), binomial_quantile(1 - tail) + 1
    return Estimate(
        ranked(max(1, math.ceil(Fraction(str(share)) * trials))),
        ranked(first) if first else -math.inf,
        ranked(last) + bin_width if last <= trials else math.inf,
    )
