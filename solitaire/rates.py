"""A win rate with its confidence interval: the result of playing many solitaire deals."""

from dataclasses import dataclass

from ..framework.experiments.stats.estimates import Estimate, is_only_a_range, mean
from ..framework.experiments.stats.tally import Tally
from ..framework.io.display import Tabular, percent_interval

RESHUFFLES = "reshuffles"
"""The name of the outcome that counts a game's reshuffles."""


@dataclass(frozen=True)
class WinRate(Tabular):
    """`low` counts the undecided deals as lost, and `high` as won."""

    successes: int | None
    trials: int
    undecided: int
    rate: float
    low: float
    high: float
    confidence: float
    seed: int
    reshuffles_used: Estimate | None = None
    """The mean for a game, where the rules allow any."""
    verified: int = 0
    """The verdicts that were checked by their proofs."""
    method: str = "sampling"
    """Or "rare". Its trials are replicates, not deals, and it has no count of successes.
    Or "exact", for the verdict on one deal."""

    @property
    def text(self) -> str:
        return rate_text(Estimate(self.rate, self.low, self.high), self.undecided)


def rate_text(rate: Estimate, undecided: int) -> str:
    """A rate with its interval, or only a range or a bound where the rate itself would mislead."""
    if not is_only_a_range(rate, undecided):
        return percent_interval(*rate)
    is_tiny = (rate.low or rate.high) < 1e-5  # Both ends then go without a percent sign.
    low, high = (
        f"{end:.2g}" if is_tiny else f"{100 * end:#.3g}".rstrip(".") + "%" for end in rate[1:]
    )
    return f"between {low} and {high}" if rate.low else f"at most {high}"


def mean_reshuffles(tally: Tally, column: str, allowed: int, confidence: float) -> Estimate:
    value, low, high = mean(tally, column, confidence)
    return Estimate(value, max(low, 0.0), min(high, float(allowed)))
