"""Choosing a move by the share of sampled deals that it keeps winnable, with few solver calls."""

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.stop import StopFlag
from ..deal import GONE, Faces
from ..solver import LOST, Judge

# The dead ends after which a sampled deal is given the benefit of the doubt.
EFFORT = 1000
_FIRST_BATCH = 24
# A move is dropped when it could not gain this much value, within this many standard errors.
_LEAST_GAIN, _ERRORS = 0.07, 1.2

Pairs = NDArray[np.int16]
"""The two tiles of each of some legal moves."""


def lost_after(
    judge: Judge, deals: Faces, tiles: NDArray[np.int16] | None, stop: StopFlag
) -> NDArray[np.bool_]:
    """Which deals cannot be won, once some tiles are gone: the same in all, or a row for each."""
    if tiles is not None:
        deals = deals.copy()
        deals[np.arange(len(deals))[:, None], tiles] = GONE
    return judge.verdicts(deals, EFFORT, stop) == LOST


def losses(
    judge: Judge, deals: Faces, pairs: Pairs, stop: StopFlag
) -> tuple[int, NDArray[np.int64]]:
    """How many deals can be won, and how many of those each move loses.

    Most deals stay winnable after all the moves together, and then one verdict clears them all.
    """
    together = np.zeros(len(pairs), np.bool_)
    for move, pair in enumerate(pairs):
        together[move] = set(pair.tolist()).isdisjoint(pairs[together].ravel().tolist())
    failed = lost_after(judge, deals, pairs[together].ravel(), stop)
    winnable = ~failed
    winnable[failed] = ~lost_after(judge, deals[failed], None, stop)
    rows, moves = np.nonzero(winnable[:, None] & (failed[:, None] | ~together))
    lost = lost_after(judge, deals[rows], pairs[moves], stop)
    return int(winnable.sum()), np.bincount(moves[lost], minlength=len(pairs))


def best_move(
    judge: Judge,
    deals: Faces,
    pairs: Pairs,
    values: NDArray[np.float64],
    weight: float,
    stop: StopFlag,
) -> int:
    """The best by its value, plus `weight` times the log of the share of deals that it keeps.

    The moves that might be the best get more of the deals, until one is left.
    """
    kept, lost = np.zeros((2, len(pairs)), np.int64)
    racing, used = np.ones(len(pairs), np.bool_), 0
    while True:
        batch = deals[used : used + _FIRST_BATCH + used // 2]
        winnable, more = losses(judge, batch, pairs[racing], stop)
        kept[racing] += winnable - more
        lost[racing] += more
        used += len(batch)
        totals = values + weight * np.log((kept + 1e-3) / (kept + lost + 1e-3))
        leader, errors = int(totals.argmax()), _ERRORS * weight * np.sqrt(lost + 1) / (kept + 1)
        racing = np.minimum(totals + errors, values) > totals[leader] - errors[leader] + _LEAST_GAIN
        racing[leader] = True
        if racing.sum() == 1 or used == len(deals) or stop[0]:
            return leader
