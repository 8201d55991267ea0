"""The chance that a policy succeeds, found by following it forwards through the turns.

Discards do not return, so the wall depends on the whole history. Each hand at each turn keeps
only its mean wall, which is the one approximation here: `benchmarks.odds_error` measures it.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import lowest_bit, stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.tiles.taz import Counts
from .moves import HandList, Outset, copies_left
from .policy import Policy, Values, best_move

NEGLIGIBLE = 2e-5
"""A hand that is less likely than this at some turn takes its rough value, and is not followed."""

Reals = NDArray[np.float64]


def policy_chances(
    outset: Outset, policy: Policy, firsts: Iterable[int], stop: StopFlag
) -> list[float]:
    """The chance, or the mean payoff, for some of the first hands of the plan."""
    hands, kinds = policy.values.shape[1], len(outset.unseen)
    rows, holders = np.zeros(hands, np.int32), np.zeros((2, hands), np.int32)
    walls, scratch = np.zeros((2, hands, kinds + 1)), np.zeros((4, kinds))
    found = [
        _follow(*policy, n, outset.unseen, rows, holders, walls, scratch, stop) for n in firsts
    ]
    return found if policy.payoffs.size else [min(chance, 1.0) for chance in found]


@kernel(fastmath=True)
def _follow(
    plan: HandList,
    goal: int,
    values: Values,
    payoffs: Values,
    first: int,
    unseen: Counts,
    rows: NDArray[np.int32],
    holders: NDArray[np.int32],
    walls: Reals,
    scratch: Reals,
    stop: StopFlag,
) -> float:
    """A row of `walls` holds a hand's mean wall times its chance, and last the chance itself."""
    draws, kinds, success, followed = len(values) - 1, len(unseen), 0.0, 1
    mean, present, doubt, staying = scratch[0], scratch[1], scratch[2], scratch[3]
    start = plan.counts[first]
    if values[0, first]:
        return 1.0
    holders[draws & 1, 0], walls[draws & 1, 0, kinds] = first, 1.0
    for kind in range(kinds):
        walls[draws & 1, 0, kind] = unseen[kind]
    for left in range(draws, 0, -1):
        now, soon, coming = walls[left & 1], walls[~left & 1], holders[~left & 1]
        held, followed = 0 if stop_requested(stop) else followed, 0
        for row in range(held):
            hand, chance = np.int64(holders[left & 1, row]), now[row, kinds]
            if chance < NEGLIGIBLE or values[left, hand] == 0 or values[0, hand]:
                success += chance * values[left, hand]
                continue
            # Of the copies that may be unseen, each still is with the chance `present`.
            size, doubts, wall, counts = 1e-12, 1e-12, now[row], plan.counts[hand]
            for kind in range(kinds):
                most = float(copies_left(start, unseen, counts, kind))
                mean[kind] = max(min(wall[kind] / chance, most), 0.0)
                present[kind] = mean[kind] / max(most, 1.0)
                doubt[kind] = mean[kind] * (1 - present[kind])
                size, doubts = size + mean[kind], doubts + doubt[kind]
            for kind in range(kinds):
                staying[kind] = chance * mean[kind] / size
            finishing = plan.accepted[hand] * (plan.shanten[hand] == goal + 1)
            while finishing:
                draw = lowest_bit(np.uint64(finishing))
                success += staying[draw] * (payoffs[hand, draw] if payoffs.size else 1.0)
                staying[draw] = 0.0
                finishing &= finishing - 1
            move, end = np.int64(plan.span[hand, 0]), np.int64(plan.span[hand, 1])
            # The draws that are discarded all lead to one hand, and share the last pass.
            while move <= end:
                after, flow, elsewhere, draw = hand, 0.0, 0.0, 0
                if move < end:
                    draw = np.int64(plan.draw[move])
                    after, move = best_move(plan, values[left - 1], hand, move)
                    if after == hand or staying[draw] == 0:
                        continue
                    flow, staying[draw] = staying[draw], 0.0
                    elsewhere = flow * (1 - present[draw])
                else:
                    move += 1
                    for kind in range(kinds):
                        flow += staying[kind]
                        elsewhere += staying[kind] * (1 - present[kind])
                known = rows[after] < followed and coming[rows[after]] == after
                if not known:
                    rows[after], coming[followed], followed = followed, after, followed + 1
                # A drawn copy was there for certain, so some other doubtful copy was not.
                wall, elsewhere = soon[rows[after]], elsewhere / doubts
                for kind in range(kinds):
                    gone = elsewhere * doubt[kind] + (after == hand) * staying[kind] * present[kind]
                    wall[kind] = known * wall[kind] + flow * mean[kind] - gone
                wall[draw] -= (after != hand) * flow * present[draw]
                wall[kinds] = known * wall[kinds] + flow
    for row in range(followed):
        success += walls[0, row, kinds] * values[0, holders[0, row]]
    return success
