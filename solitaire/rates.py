"""A win rate with its confidence interval: the result of playing many solitaire deals."""

from dataclasses import dataclass

from ..framework.experiments.stats.estimates import Estimate, mean
from ..framework.experiments.stats.tally import Tally
from ..framework.io.display import Tabular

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
    """Or "rare". Its trials are replicates, not deals, and it has no count of successes."""


def mean_reshuffles(tally: Tally, column: str, allowed: int, confidence: float) -> Estimate:
    value, low, high = mean(tally, column, confidence)
    return Estimate(value, max(low, 0.0), min(high, float(allowed)))
