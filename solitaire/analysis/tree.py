"""The size of one deal's decision tree: exact where that is cheap, otherwise an estimate."""

import hashlib
import math
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import whole_number
from ...framework.experiments.experiment import Experiment
from ...framework.experiments.runner import RunOptions, run
from ...framework.experiments.stats.estimates import Estimate, mean
from ...framework.experiments.stats.tally import Tally
from ...framework.io.display import Tabular
from ...framework.jit.stop import StopFlag, interruptible
from ...framework.rng.seeds import SAMPLE_STREAM
from ...framework.rng.streams import new_stream
from ..deal import Deal, checked_deal
from ..layout import titled
from ..questions import inputs_of
from .nodes import count_pairings
from .sweeps import MAX_WIDTH, Sweeper, checked_particles

DEFAULT_EFFORT = 20_000
DEFAULT_PARTICLES = 200
DEFAULT_REPLICATES = 12
_ROUNDING = 1e-12


@dataclass(frozen=True)
class TreeSize(Tabular):
    """A count that is exact is an int and has no interval. `exact` says that both are."""

    pairings: int
    winning_pairings: int | float
    nodes: int | float
    exact: bool
    winning_interval: tuple[float, float] | None = None
    nodes_interval: tuple[float, float] | None = None
    replicates: int = 0
    confidence: float | None = None
    seed: int | None = None


class TreeExperiment(Experiment[TreeSize]):
    """A trial is one replicate. Its counts are divided by the pairings, to keep them in range."""

    columns = ("nodes_per_pairing", "winning_share")

    def __init__(self, deal: Deal, effort: int, particles: int) -> None:
        self.layout, self.numbers = deal.layout, deal.face_numbers
        self.particles = checked_particles(particles)
        self.effort = whole_number(effort, "the effort limit", 0, MAX_WIDTH)
        self.pairings = count_pairings(self.numbers)
        self.counted = interruptible(
            lambda stop: Sweeper(self.layout, self.numbers, stop).exact(self.effort)
        )

    def question(self) -> dict[str, Any]:
        faces = " ".join(map(str, self.numbers.tolist()))
        return {
            "experiment": "solitaire tree",
            "title": titled(self.layout),
            "layout": self.layout.describe(),
            "faces_sha256": hashlib.sha256(faces.encode()).hexdigest(),
            "effort": self.effort,
            "particles": self.particles,
            "inputs": inputs_of(self.layout, self.numbers),
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        sweeper, rows = Sweeper(self.layout, self.numbers, stop), []
        for trial in trials:
            stream, (nodes, winning) = new_stream(seed, SAMPLE_STREAM, trial), self.counted
            if nodes is None:
                nodes = sweeper.estimate_nodes(self.particles, stream)
            if winning is None:
                winning = sweeper.estimate_winning(self.particles, stream)
            rows.append((nodes / self.pairings, winning / self.pairings))
        return np.array(rows)

    def _counts(self, tally: Tally, confidence: float) -> list[Estimate]:
        # Each leaf holds at least one pairing, and every other node has two children.
        limits = 2 * self.pairings - 1, self.pairings
        return [
            _positive_mean(mean(tally, column, confidence), self.pairings, limit)
            if count is None
            else Estimate(count, count, count)
            for column, count, limit in zip(self.columns, self.counted, limits, strict=True)
        ]

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        counts = zip(("nodes", "winning pairings"), self._counts(tally, confidence), strict=True)
        return {
            f"log10 of {label}": Estimate(*map(math.log10, count))
            for label, count in counts
            if count.value
        }

    def summarize(self, tally: Tally, seed: int, confidence: float) -> TreeSize:
        nodes, winning = self._counts(tally, confidence)
        if None not in self.counted:
            return TreeSize(self.pairings, winning.value, nodes.value, exact=True)
        return TreeSize(
            self.pairings,
            winning.value,
            nodes.value,
            exact=False,
            winning_interval=(winning.low, winning.high) if self.counted[1] is None else None,
            nodes_interval=(nodes.low, nodes.high) if self.counted[0] is None else None,
            replicates=tally.trials,
            confidence=confidence,
            seed=seed,
        )


def _positive_mean(share: Estimate, pairings: int, limit: int) -> Estimate:
    """Move a t interval to the log scale, which suits replicates that are skewed to the right."""
    spread = (share.high - share.value) / share.value
    factor, value = math.exp(min(spread, 700)) * (1 + _ROUNDING), share.value * pairings
    value, low, high = (
        min(max(count, 1.0), float(limit)) for count in (value, value / factor, value * factor)
    )
    return Estimate(value, low, high)


def tree_size(
    deal: Deal,
    replicates: int = DEFAULT_REPLICATES,
    *,
    particles: int = DEFAULT_PARTICLES,
    effort: int = DEFAULT_EFFORT,
    **options: Unpack[RunOptions],
) -> TreeSize:
    """Count a deal's pairings, the winning ones, and the nodes of its decision tree.

    A count is exact if no depth of the tree has more than `effort` distinct nodes. Otherwise it
    is the mean of independent `replicates`, which each keep `particles` nodes at every depth.
    """
    replicates = whole_number(replicates, "the number of replicates", 2)
    experiment = TreeExperiment(checked_deal(deal), effort, particles)
    return run(experiment, replicates if None in experiment.counted else 1, **options)
