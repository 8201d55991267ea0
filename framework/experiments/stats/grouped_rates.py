"""Rates with intervals for clustered samples: a trial is a mahjong wall, with several hands."""

import math

from .estimates import Estimate, mean, paired_difference, proportion, ratio
from .tally import Tally


def rate(tally: Tally, column: str, hands: int, confidence: float) -> Estimate:
    """The share of a bot's hands that a column counts, given its hands on each wall.

    A t interval is too short for rare events. This is Korn and Graubard's: the exact interval
    for as many independent hands as would give the margin that the walls show.
    """
    from scipy.special import betaincinv, ndtri

    value, _, high = (end / hands for end in mean(tally, column, confidence))
    tail, size = (1 - confidence) / 2, float(tally.trials)
    if value < high < math.inf:
        size = value * (1 - value) * (float(ndtri(tail)) / (high - value)) ** 2
    hits, misses = size * value, size * (1 - value)
    low = float(betaincinv(hits, misses + 1, tail)) if hits else 0.0
    return Estimate(value, low, float(betaincinv(hits + 1, misses, 1 - tail)) if misses else 1.0)


def exclusive_rate(tally: Tally, column: str, hands: int, confidence: float) -> Estimate:
    """`rate` for what befalls at most one hand on a wall, where the interval is exact."""
    walls = proportion(int(tally.sum(column)), tally.trials, confidence)
    return Estimate(*(end / hands for end in walls))


def rate_difference(
    tally: Tally, first: str, second: str, hands: int, confidence: float
) -> Estimate:
    value, low, high = (end / hands for end in paired_difference(tally, first, second, confidence))
    if low == high:
        # Walls that all agree show no spread. Allow for the share of others that could be missed.
        missed = proportion(0, tally.trials, confidence).high
        low, high = value - missed * (1 + value), value + missed * (1 - value)
    return Estimate(value, max(low, -1.0), min(high, 1.0))


def ratio_difference(
    tally: Tally, first: tuple[str, str], second: tuple[str, str], confidence: float
) -> Estimate:
    """One (numerator, denominator) minus another on the same walls, by the delta method."""
    from scipy.special import stdtrit

    weights: dict[str, float] = {}
    value, walls = 0.0, tally.trials
    for sign, (above, below) in ((1, first), (-1, second)):
        centre, total = ratio(tally, above, below, confidence).value, float(tally.sum(below))
        value += sign * centre
        walls = min(walls, tally.trials - tally.histogram(below).get(0, 0))
        weights |= {above: sign / (total or 1), below: -sign * centre / (total or 1)}
    if walls < 2:
        return Estimate(value, -math.inf, math.inf)
    spread = sum(weights[a] * weights[b] * tally.product(a, b) for a in weights for b in weights)
    margin = float(stdtrit(walls - 1, (1 + confidence) / 2))
    margin *= math.sqrt(max(spread, 0) * walls / (walls - 1))
    return Estimate(value, value - margin, value + margin)
