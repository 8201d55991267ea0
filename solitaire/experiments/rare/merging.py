"""From winnable deals with two tiles of each face to those of the real tile set.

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
    seats = pairings.copy()  # Seat s of a row holds a tile of the face `labels[s]`.
    labels = np.arange(seats.shape[1], dtype=np.int16) // 2
    copies, doubt = np.zeros(len(seats), np.int64), np.ones(len(seats))
    log_gain, first = 0.0, 0
    for size in sizes:
        _draw_pair(seats, first, stream)
        for seat in range(first + 2, first + size, 2):
            if stop[0]:
                break
            _draw_pair(seats, seat, stream)
            others = _other_splits(seats, labels, range(first, seat), seat + 1)
            verdicts = judge.verdicts(others, effort, stop).reshape(-1, len(seats))
            fewest, most = 1 + (verdicts == WON).sum(axis=0), 1 + (verdicts != LOST).sum(axis=0)
            log_gain += log((1 + len(verdicts)) * (1 / most).mean())
            labels[seat : seat + 2] = labels[first]
            share_out(1 / most, uniform(stream), copies)
            seats, doubt = seats.repeat(copies, axis=0), (doubt * most / fewest).repeat(copies)
        first += size
    return log_gain, float(doubt.mean())


def _other_splits(seats: Lines, labels: Faces, face: range, newcomer: int) -> Faces:
    """A block of deals for each seat of the face, in which it trades tiles with the newcomer."""
    deals = np.empty((len(face), *seats.shape), np.int16)
    for block, seat in enumerate(face):
        traded = labels.copy()
        traded[[seat, newcomer]] = labels[[newcomer, seat]]
        np.put_along_axis(deals[block], seats, traded[None], axis=1)
    return deals.reshape(-1, len(labels))


@kernel
def _draw_pair(seats: NDArray[np.int16], seat: int, stream: Stream) -> None:
    """In each row, bring to `seat` one of the pairs from there on, either way round."""
    for row in seats:
        one = seat + below(stream, len(row) - seat)
        other = one ^ 1
        drawn = row[one], row[other]
        row[one], row[other] = row[seat], row[seat + 1]
        row[seat], row[seat + 1] = drawn
