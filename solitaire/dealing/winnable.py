"""Deals that are uniform over the winnable ones: shuffle again until one can be won."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError, plural
from ...framework.jit.stop import StopFlag
from ...framework.rng.streams import Stream
from ..deal import GONE, Faces
from ..layout import Layout
from ..solver import LOST, WON, Judge
from .dealer import MAX_TRIES, Dealer, Dealt
from .shuffle import shuffle_present

DEFAULT_EFFORT = 1_000_000
_LARGEST_BATCH = 4096
_PATIENCE = 16  # The attempts after which a row's shape is looked at.


def _may_clear(layout: Layout, present: NDArray[np.bool_]) -> bool:
    """Each move takes two tiles, so as many rounds of taking every free tile must keep pace."""
    for left in range(np.count_nonzero(present) - 2, -1, -2):
        present[layout.free_tiles(present)] = False
        if (still := np.count_nonzero(present)) > left or not still:
            return not still
    return True


@dataclass(frozen=True)
class WinnableDealer(Dealer):
    """An undecided shuffle is an error: to pass over it would favour the easy deals."""

    attempts: int = MAX_TRIES
    effort: int = DEFAULT_EFFORT
    remedy: str = "the forward dealer needs no solver"
    name = "winnable"

    def lay(self, layout: Layout, rows: Faces, streams: Stream, stop: StopFlag) -> Dealt:
        judge, box = Judge(layout), np.empty(len(layout), np.int16)
        dealt, tried = np.zeros(len(rows), np.bool_), 0
        waiting = np.arange(len(rows))
        while tried < self.attempts and len(waiting):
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
            waiting = waiting[~dealt[waiting]]
            if tried - each < _PATIENCE <= tried:
                waiting = waiting[[_may_clear(layout, rows[row] != GONE) for row in waiting]]
        return dealt

    def failure(self, layout: str) -> str:
        return (
            f"no winnable deal of {layout} came up in {plural(self.attempts, 'attempt')}; "
            "it may have none, or too few to find by shuffling"
        )
