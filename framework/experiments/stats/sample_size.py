"""Sample sizes: how many trials give an interval of a wanted width, judging by a pilot."""

import math
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from ...errors import TazlabError, quoted
from .estimates import Estimate, checked_fraction, is_rate, proportion
from .tally import Tally

MIN_PRECISION = 1e-12
MIN_PILOT = 20
ENOUGH_SUCCESSES = 15
"""A pilot with fewer says too little of a rate to plan for a share of it."""


class Precision(NamedTuple):
    """Limits on an interval's half-width. Each that is given must be met."""

    absolute: float | None
    relative: float | None
    """As a share of the estimate."""

    def half_width(self, value: float) -> float:
        share = self.relative * abs(value) if self.relative else math.inf
        return min(self.absolute or math.inf, share)

    def is_missed_by(self, estimate: Estimate) -> bool:
        return (estimate.high - estimate.low) / 2 > self.half_width(estimate.value)


def checked_precision(absolute: float | None, relative: float | None) -> Precision | None:
    """None if neither is given."""
    given = [value for value in (absolute, relative) if value is not None]
    for value in given:
        if not (isinstance(value, Real) and MIN_PRECISION <= float(value) < math.inf):
            raise TazlabError(
                f"a precision must be a number from {MIN_PRECISION:g} up, not {value}"
            )
    if relative is not None:
        checked_fraction(relative, "a relative precision")
    return Precision(absolute, relative) if given else None


def planned_trials(pilot: Tally, precision: Precision, confidence: float) -> int:
    """The trials that estimate the mean of a pilot's first column to this precision."""
    from scipy.special import ndtri

    column, z = pilot.columns[0], float(ndtri((1 + confidence) / 2))
    counted = pilot.count(column)
    if counted < min(pilot.trials, MIN_PILOT):
        raise TazlabError(
            f"{quoted(column)} is masked in all but {counted} of the pilot's {pilot.trials:,} "
            "trials, too few to plan a precision; give a number of trials"
        )
    plan = _trials_for_rate if is_rate(pilot, column) else _trials_for_mean
    needed = math.ceil(plan(pilot, column, precision, z))
    if counted == pilot.trials:
        return needed
    return math.ceil(needed / proportion(counted, pilot.trials, 0.99).low)


def _trials_for_mean(pilot: Tally, column: str, precision: Precision, z: float) -> float:
    counted, total = pilot.count(column), pilot.sum(column)
    variance = (pilot.product(column, column) - Fraction(total**2, counted)) / (counted - 1)
    width = precision.half_width(total / counted)
    if not width:
        raise TazlabError(f"the pilot's mean of {quoted(column)} is 0; give an absolute precision")
    # A fifth more allows for the pilot's error, and a t interval needs some trials.
    return max(1.2 * z**2 * variance / width**2, counted)


def _trials_for_rate(pilot: Tally, column: str, precision: Precision, z: float) -> float:
    """Planning for the worst rate that the pilot allows makes a miss rare.

    The terms 2 / width are there because the exact interval is wider than the normal one.
    """
    counted, successes = pilot.count(column), pilot.sum(column)
    _, low, high = proportion(successes, counted, 0.99)
    # More trials cannot narrow the part of an interval that undecided ones make.
    blur = pilot.undecided() / 4
    needed: list[float] = [counted] if precision.relative else []
    if precision.absolute:
        width = max(checked_fraction(precision.absolute, "the precision of a rate"), blur / counted)
        rate = min(max(0.5, low), high)
        needed.append(z**2 * rate * (1 - rate) / width**2 + 2 / width)
    if precision.relative and successes >= ENOUGH_SUCCESSES:
        share = max(precision.relative, blur / successes)
        needed.append((z**2 * (1 - low) / share**2 + 2 / share) / low)
    return max(needed)
