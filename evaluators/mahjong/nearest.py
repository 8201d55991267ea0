"""The nearest winning hands, by a dynamic program over the kinds.

It needs no tables, so it serves any tile set, and limits that change from hand to hand.
"""

import numpy as np
from numpy.typing import NDArray

from ...framework.kernels import kernel
from ...framework.taz import Counts
from .classes import FAR
from .rules import IMPOSSIBLE, USUAL_GROUPS
from .special_forms import kind_bit, seven_pairs, thirteen_orphans

OPEN_RUNS = 9
"""Up to two runs begun at each of the last two kinds: three equal runs are three triplets."""

Scratch = NDArray[np.int64]


def new_scratch(groups: int) -> Scratch:
    """For this kind and the next: each state's missing tiles, and their kinds."""
    return np.empty((2, (groups + 1) * 2 * OPEN_RUNS, 2), np.int64)


@kernel(inner=True)
def _standard(
    counts: Counts,
    limits: Counts,
    starts_run: NDArray[np.bool_],
    groups: int,
    window: int,
    scratch: Scratch,
) -> tuple[int, int]:
    """The tiles missing for `groups` groups and a pair, and every kind that can be among them."""
    states = (groups + 1) * 2 * OPEN_RUNS
    for state in range(states):
        scratch[0, state, 0] = FAR
    scratch[0, 0, 0] = scratch[0, 0, 1] = 0
    for kind in range(len(counts)):
        before, after = scratch[kind & 1], scratch[~kind & 1]
        held, limit, bit = np.int64(counts[kind]), limits[kind], kind_bit(kind, window)
        for state in range(states):
            after[state, 0] = FAR
        for state in range(states):
            if before[state, 0] >= FAR:
                continue
            built, paired = state // (2 * OPEN_RUNS), state // OPEN_RUNS & 1
            old, young = state // 3 % 3, state % 3
            for new in range(min(2 * starts_run[kind], groups - built) + 1):
                for pair in range(2 - paired):
                    used, total = old + young + new + 2 * pair, built + new
                    while used <= limit and total <= groups:  # Each turn adds a triplet.
                        target = (2 * total + paired + pair) * OPEN_RUNS + 3 * young + new
                        missing = before[state, 0] + max(used - held, 0)
                        bits = before[state, 1] | bit * (used > held)
                        if missing <= after[target, 0]:
                            tied = missing == after[target, 0]
                            after[target, 0] = missing
                            after[target, 1] = bits | after[target, 1] * tied
                        used, total = used + 3, total + 1
    end = scratch[len(counts) & 1, states - OPEN_RUNS]
    return end[0], end[1]


@kernel
def find_nearest(
    rows: Counts,
    limits: Counts,
    groups: NDArray[np.int64],
    forms: tuple[bool, bool, bool],
    starts_run: NDArray[np.bool_],
    orphans: NDArray[np.uint8],
    scratch: Scratch,
    shanten: NDArray[np.int8],
    accepted: NDArray[np.bool_],
) -> None:
    """Fill in each row's shanten, and the kinds that its nearest winning hands have more of."""
    for row in range(len(rows)):
        counts, limit, usual = rows[row], limits[row], groups[row] == USUAL_GROUPS
        for window in range(0, len(counts), 64):
            best, bits = FAR, 0
            for form in range(3):
                if not forms[form] or (form > 0 and not usual):
                    continue
                if form == 0:
                    found = _standard(counts, limit, starts_run, groups[row], window, scratch)
                elif form == 1:
                    found = seven_pairs(counts, limit, window)
                else:
                    found = thirteen_orphans(counts, limit, orphans, window)
                if found[0] <= best:
                    best, bits = found[0], found[1] | bits * (found[0] == best)
            shanten[row] = best - 1 if best < FAR else IMPOSSIBLE
            for kind in range(window, min(window + 64, len(counts))):
                accepted[row, kind] = best < FAR and bits >> (kind - window) & 1
