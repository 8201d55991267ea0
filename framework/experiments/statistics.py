"""Estimates with confidence intervals."""

import math
from typing import NamedTuple

from ..errors import TazlabError
from .tally import Tally

DEFAULT_CONFIDENCE = 0.95


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def checked_fraction(value: float, what: str) -> float:
    if not 0 < value < 1:
        raise TazlabError(f"{what} must lie between 0 and 1, not {value}")
    return float(value)


def proportion(successes: int, trials: int, confidence: float, undecided: int = 0) -> Estimate:
    """The Clopper-Pearson interval. `low` counts undecided trials lost, and `high` won."""
    from scipy.special import betaincinv

    tail, most = (1 - confidence) / 2, successes + undecided
    low = betaincinv(successes, trials - successes + 1, tail) if successes else 0.0
    high = betaincinv(most + 1, trials - most, 1 - tail) if most < trials else 1.0
    return Estimate(successes / trials, float(low), float(high))


def mean(tally: Tally, column: str, confidence: float) -> Estimate:
    """The mean of a column, with Student's t interval."""
    total, squares = tally.sum(column), tally.product(column, column)
    return _t_interval(total, squares, tally.trials, confidence)


def paired_difference(tally: Tally, first: str, second: str, confidence: float) -> Estimate:
    """The mean of one column minus another, with Student's t interval."""
    squares = tally.product(first, first) + tally.product(second, second)
    squares -= 2 * tally.product(first, second)
    return _t_interval(tally.sum(first) - tally.sum(second), squares, tally.trials, confidence)


def _t_interval(total: int, squares: int, trials: int, confidence: float) -> Estimate:
    from scipy.special import stdtrit

    centre = total / trials
    if trials < 2:
        return Estimate(centre, -math.inf, math.inf)
    variance = (trials * squares - total * total) / (trials * (trials - 1))
    margin = float(stdtrit(trials - 1, (1 + confidence) / 2)) * math.sqrt(variance / trials)
    return Estimate(centre, centre - margin, centre + margin)


def trials_for_precision(successes: int, trials: int, precision: float, confidence: float) -> int:
    """The trials that give a half-width of `precision`, from a pilot's counts."""
    from scipy.special import ndtri

    # Planning for the worst rate that the pilot allows makes a miss rare.
    _, low, high = proportion(successes, trials, 0.99)
    rate = min(max(0.5, low), high)
    normal = float(ndtri((1 + confidence) / 2)) ** 2 * rate * (1 - rate) / precision**2
    return math.ceil(normal + 2 / precision)  # The exact interval is wider than the normal one.
