"""The win rate of one given deal: the solver's verdict, or a player's share of games on it."""

import hashlib
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.experiments.stats.estimates import Estimate
from ...framework.experiments.stats.tally import Tally
from ...framework.jit.stop import StopFlag
from ..deal import Deal, Faces
from ..dealing.rules import Rules, Seeds
from ..layout import Layout, shape_only, titled
from ..players.game import numbered_by_name
from ..rates import WinRate
from .sampling import WinRateExperiment


class OneDealRules(Rules):
    """Rules by which every game starts from the same deal. The dealer serves only reshuffles."""

    def __init__(self, deal: Deal, rules: Rules) -> None:
        if rules.copies is not None or (rules.dealer.name != "uniform" and not rules.reshuffles):
            raise TazlabError("a deal has its faces already, so it takes no copies or dealer")
        super().__init__(**vars(rules))
        self._faces = numbered_by_name(deal, rules.tiles)

    @property
    def only_deal(self) -> Faces:
        return self._faces

    def describe(self, layout: Layout | None = None) -> dict[str, Any]:
        faces = " ".join(map(str, self._faces.tolist()))
        return {**super().describe(), "faces_sha256": hashlib.sha256(faces.encode()).hexdigest()}

    def titled(self, subject: str | Layout) -> str:
        return super().titled(deal_title(subject) if isinstance(subject, Layout) else subject)

    def deals(
        self, layout: Layout, seed: Seeds, trials: range | NDArray[np.int64], stop: StopFlag
    ) -> Faces:
        return np.tile(self._faces, (len(trials), 1))


def deal_title(layout: Layout) -> str:
    return f"one deal of {titled(shape_only(layout), layout.name or 'a layout')}"


class VerdictExperiment(WinRateExperiment):
    """One trial is all that there is, so the rate has no error of sampling."""

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        won = float(tally.sum("won"))
        return {"win rate": Estimate(won, won, won + tally.undecided())}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> WinRate:
        return replace(super().summarize(tally, seed, confidence), method="exact")
