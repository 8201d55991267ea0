"""The turn that every draw-and-discard game shares: keep what the evaluator likes best."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..jit.kernel import kernel
from ..tiles.taz import Counts
from .compiled import value_rows
from .evaluator import Context, Evaluator, Values, evaluate, merits

Places = NDArray[np.int64]


class Discards(NamedTuple):
    """Every distinct discard of some hands, in the order of the hands and then of the kinds."""

    owners: Places
    """The row of the hand."""
    kinds: Places
    kept: Counts


def each_discard(hands: Counts) -> Discards:
    count = np.count_nonzero(hands)
    owners, kinds = np.empty((2, count), np.int64)
    found = Discards(owners, kinds, np.empty((count, hands.shape[1]), np.uint8))
    _list_discards(np.require(hands, np.uint8, ["C", "W"]), *found)
    return found


@kernel
def _list_discards(hands: Counts, owners: Places, kinds: Places, kept: Counts) -> None:
    place = 0
    for row in range(len(hands)):
        for kind in range(hands.shape[1]):
            if hands[row, kind]:
                for each in range(np.uint64(hands.shape[1])):
                    kept[place, each] = hands[row, each]
                kept[place, kind] -= 1
                owners[place], kinds[place] = row, kind
                place += 1


def best_of_each(owners: Places, scores: Values) -> Places:
    """The place of each owner's highest score: of equals the last, and NaN only if all are."""
    best = np.full(owners[-1] + 1 if len(owners) else 0, -1)
    _find_best(owners, scores, best)
    return best


@kernel
def _find_best(owners: Places, scores: Values, best: Places) -> None:
    for place in range(len(owners)):
        rival = best[owners[place]]
        if rival < 0 or scores[place] >= scores[rival] or np.isnan(scores[rival]):
            best[owners[place]] = place


def discard_best(
    evaluator: Evaluator, hands: Counts, unseen: Counts | None, hand_size: int | None = None
) -> tuple[Places, Values]:
    """Take the best discard out of each hand. Return its kind, and the value of what is kept.

    The hands are of one size. `unseen` has a row for each, or is None for the set less the tiles
    kept. Of equal discards, the last kind goes.
    """
    owners, kinds, kept = each_discard(hands)
    if unseen is None or not evaluator.uses_unseen:
        values = evaluate(evaluator, kept, Context(None, hand_size))
    elif compiled := evaluator.compiled():
        values, sizes = np.empty(len(kept)), np.full(len(kept), hand_size or int(kept[0].sum()))
        value_rows(compiled, kept.astype(np.int64), unseen.astype(np.int64)[owners], sizes, values)
    else:
        values = np.empty(len(kept))
        pools, pool_of = np.unique(unseen, axis=0, return_inverse=True)
        places = np.argsort(pool_of[owners], kind="stable")
        ends = np.cumsum(np.bincount(pool_of[owners]))
        for pool, some in zip(pools, np.split(places, ends[:-1]), strict=True):
            values[some] = evaluate(evaluator, kept[some], Context(pool, hand_size))
    best = best_of_each(owners, merits(evaluator, values))
    hands[:] = kept[best]
    return kinds[best], values[best]
