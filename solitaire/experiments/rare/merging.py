"""The rare method's second stage: from winnable deals of pairs to those of the real tile set.

Pairs join faces one at a time. A deal that is winnable after such a step comes from each of the
ways to split that pair off again that leave it winnable, so it is weighed by one over their number.
"""

from collections.abc import Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.rng.streams import Stream, below, uniform
from ...deal import Faces
from ...solver import LOST, WON, Judge
from .pairings import Lines, share_out


def merge_pairs(
    judge: Judge, pairings: Lines, sizes: Sequence[int], effort: int, stream: Stream, stop: StopFlag
) -> tuple[float, float]:
    """Estimate how many times likelier a win is with faces of these sizes than with pairs.

    `pairings` are a sample of those that win. Returns a logarithm, for which undecided tests
    count against the estimate, and the factor by which they could raise it.
    """
    grouped = pairings.copy()  # Place s of a row holds a tile of the face `labels[s]`.
    labels = np.arange(grouped.shape[1], dtype=np.int16) // 2
    copies, doubt = np.zeros(len(grouped), np.int64), np.ones(len(grouped))
    log_gain, first = 0.0, 0
    for size in sizes:
        _draw_pair(grouped, first, stream)
        for place in range(first + 2, first + size, 2):
            if stop[0]:
                break
            _draw_pair(grouped, place, stream)
            others = _other_splits(grouped, labels, range(first, place), place + 1)
            verdicts = judge.verdicts(others, effort, stop).reshape(-1, len(grouped))
            fewest, most = 1 + (verdicts == WON).sum(axis=0), 1 + (verdicts != LOST).sum(axis=0)
            log_gain += log((1 + len(verdicts)) * (1 / most).mean())
            labels[place : place + 2] = labels[first]
            share_out(1 / most, uniform(stream), copies)
            grouped, doubt = grouped.repeat(copies, axis=0), (doubt * most / fewest).repeat(copies)
        first += size
    return log_gain, float(doubt.mean())


def _other_splits(grouped: Lines, labels: Faces, face: range, newcomer: int) -> Faces:
    """A block of deals for each place of the face, in which it trades tiles with the newcomer."""
    deals = np.empty((len(face), *grouped.shape), np.int16)
    for block, place in enumerate(face):
        traded = labels.copy()
        traded[[place, newcomer]] = labels[[newcomer, place]]
        np.put_along_axis(deals[block], grouped, traded[None], axis=1)
    return deals.reshape(-1, len(labels))


@kernel
def _draw_pair(grouped: NDArray[np.int16], place: int, stream: Stream) -> None:
    """In each row, bring to `place` one of the pairs from there on, either way round."""
    for row in grouped:
        one = place + below(stream, len(row) - place)
        other = one ^ 1
        drawn = row[one], row[other]
        row[one], row[other] = row[place], row[place + 1]
        row[place], row[place + 1] = drawn
