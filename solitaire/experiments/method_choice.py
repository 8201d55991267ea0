"""Perfect play's win rate by sampling, or by the rare method if a pilot finds too few wins."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.experiments.stats.sample_size import ENOUGH_SUCCESSES
from ...framework.experiments.stats.tally import Tally
from ...framework.experiments.store.contents import part_key
from ...framework.jit.stop import StopFlag
from ..solver import UNDECIDED, WON, Judge
from .sampling import PLENTY, WinRateExperiment

DEFAULT_RELATIVE = 0.2
DEAD_ENDS = "dead ends"

# About a second's work, counted in dead ends. A deal costs two more.
_PILOT_WORK = 250_000
# The rare method solves several times as many deals as this, so it cannot pay any sooner.
_PILOT_DEALS = 65_536


def key_of(layout: dict[str, Any], method: str = "sampling") -> str:
    """Where a result file keeps the trials of one method, from a layout's description."""
    return part_key(method, layout)


class SamplingOrRare(WinRateExperiment):
    """Sampling that counts the solver's dead ends, by which its pilot measures its work."""

    columns = ("won", "undecided", DEAD_ENDS)
    pairs, varying_columns = (), (DEAD_ENDS,)

    def question(self) -> dict[str, Any]:
        return {**super().question(), "experiment": "solitaire winrate rare"}

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = self.rules.deals(self.layout, seed, trials, stop)
        verdicts, dead_ends, _ = Judge(self.layout).findings(deals, self.limit, stop)
        return np.column_stack((verdicts == WON, verdicts == UNDECIDED, dead_ends))

    def ends_pilot(self, pilot: Tally) -> bool:
        if self.rules.dealer.name != "uniform":
            return super().ends_pilot(pilot)
        can_choose = pilot.trials >= _PILOT_DEALS or not _looks_rare(pilot)
        return can_choose and 2 * pilot.trials + pilot.sum(DEAD_ENDS) >= _PILOT_WORK

    def better_method(self, pilot: Tally, confidence: float) -> WinRateExperiment | None:
        if self.rules.dealer.name != "uniform" or not _looks_rare(pilot):
            return None
        from .rare.replicates import RareExperiment

        bound = self.estimates(pilot, confidence)["win rate"].high
        rare = RareExperiment(self.layout, self.rules, self.effort, bound)
        rare.part_label, rare.part_key = self.part_label, key_of(self.layout.describe(), "rare")
        return rare


def _looks_rare(pilot: Tally) -> bool:
    """Few wins may also mean too little effort, and then the rare method would do no better."""
    return pilot.sum("won") < ENOUGH_SUCCESSES and pilot.undecided() < PLENTY
