"""Deals that are uniform over the winnable ones: shuffle again until one can be won."""

from dataclasses import dataclass

import numpy as np

from ...framework.errors import TazlabError, plural
from ...framework.jit.stop import StopFlag
from ...framework.rng.streams import Stream
from ..deal import Faces
from ..layout import Layout
from ..solver import LOST, WON, Judge
from .dealer import Dealer, Dealt, shuffle_present

DEFAULT_ATTEMPTS = 10_000
DEFAULT_EFFORT = 1_000_000
_LARGEST_BATCH = 4096


@dataclass(frozen=True)
class WinnableDealer(Dealer):
    """An undecided shuffle is an error: to pass over it would favour the easy deals."""

    attempts: int = DEFAULT_ATTEMPTS
    effort: int = DEFAULT_EFFORT
    remedy: str = "the forward dealer needs no solver"
    name = "winnable"

    def lay(self, layout: Layout, rows: Faces, streams: Stream, stop: StopFlag) -> Dealt:
        judge, box = Judge(layout), np.empty(len(layout), np.int16)
        dealt, tried = np.zeros(len(rows), np.bool_), 0
        while tried < self.attempts and not dealt.all():
            waiting = np.flatnonzero(~dealt)
            each = min(1 + min(tried // 4, _LARGEST_BATCH // len(waiting)), self.attempts - tried)
            owners = waiting.repeat(each)
            shuffles = rows[owners]
            shuffle_present(shuffles, streams, owners, box)
            verdicts = judge.verdicts(shuffles, self.effort, stop)
            if stop[0]:
                break
            not_lost = np.flatnonzero(verdicts != LOST)
            done, firsts = np.unique(owners[not_lost], return_index=True)
            chosen = not_lost[firsts]
            if len(undecided := chosen[verdicts[chosen] != WON]):
                raise TazlabError(
                    f"attempt {tried + undecided[0] % each + 1:,} is undecided within the effort "
                    f"limit of {plural(self.effort, 'dead end')}; {self.remedy}"
                )
            rows[done], dealt[done], tried = shuffles[chosen], True, tried + each
        return dealt

    def failure(self, layout: str) -> str:
        return (
            f"no winnable deal of {layout} came up in {plural(self.attempts, 'attempt')}; "
            "it may have none, or too few to find by shuffling"
        )
