"""The chance that a policy succeeds, found by following it forwards through the turns.

Discards do not return, so the wall depends on the whole history. Each hand at each turn keeps
only its mean wall, which is the one approximation here: `simulation.py` measures its error.
"""

import numpy as np
from numpy.typing import NDArray

from ....framework.intrinsics import stop_requested
from ....framework.kernels import kernel
from ....framework.stopping import StopFlag
from ....framework.taz import Counts
from .moves import HandList, Table, copies_left
from .policy import Policy, Values, best_move

NEGLIGIBLE = 1e-5
"""A hand that is less likely than this at some turn takes its rough value, and is not followed."""

Reals = NDArray[np.float64]


def policy_chances(table: Table, policy: Policy, firsts: int, stop: StopFlag) -> list[float]:
    """The chance for each of the first hands of the plan."""
    hands, kinds = policy.values.shape[1], len(table.unseen)
    rows, holders = np.zeros(hands, np.int32), np.zeros((2, hands), np.int32)
    walls, scratch = np.zeros((2, hands, kinds + 1)), np.zeros((4, kinds))
    return [
        min(_follow(*policy, first, table.unseen, rows, holders, walls, scratch, stop), 1.0)
        for first in range(firsts)
    ]


@kernel
def _follow(
    plan: HandList,
    goal: int,
    values: Values,
    first: int,
    unseen: Counts,
    rows: NDArray[np.int32],
    holders: NDArray[np.int32],
    walls: Reals,
    scratch: Reals,
    stop: StopFlag,
) -> float:
    """A row of `walls` holds a hand's mean wall times its chance, and last the chance itself."""
    draws, kinds, success, live = len(values) - 1, len(unseen), 0.0, 1
    mean, present, doubt, target = scratch[0], scratch[1], scratch[2], scratch[3]
    if plan.shanten[first] <= goal:
        return 1.0
    holders[draws & 1, 0], walls[draws & 1, 0, kinds] = first, 1.0
    for kind in range(kinds):
        walls[draws & 1, 0, kind] = unseen[kind]
    for left in range(draws, 0, -1):
        now, soon, coming = walls[left & 1], walls[~left & 1], holders[~left & 1]
        held, live = 0 if stop_requested(stop) else live, 0
        for row in range(held):
            hand, chance = np.int64(holders[left & 1, row]), now[row, kinds]
            if chance < NEGLIGIBLE or values[left, hand] == 0:
                success += chance * values[left, hand]
                continue
            # Of the copies that may be unseen, each still is with the chance `present`.
            size = doubts = 0.0
            for kind in range(kinds):
                most = copies_left(plan.counts[first], unseen, plan.counts[hand], kind)
                mean[kind] = max(min(now[row, kind] / chance, most), 0.0)
                present[kind] = mean[kind] / max(most, 1)
                doubt[kind], target[kind] = mean[kind] * (1 - present[kind]), hand
                size, doubts = size + mean[kind], doubts + doubt[kind]
            move = np.int64(plan.span[hand, 0])
            while move < plan.span[hand, 1]:
                draw = plan.draw[move]
                target[draw], move = best_move(plan, values[left - 1], hand, move)
            finishing = plan.accepted[hand] * (plan.shanten[hand] == goal + 1)
            # The draws that are discarded lead to one hand, so they take one last pass together.
            kept = kept_elsewhere = 0.0
            for draw in range(kinds + 1):
                after, flow, elsewhere = hand, kept, kept_elsewhere
                if draw < kinds:
                    after, flow = np.int64(target[draw]), chance * mean[draw] / max(size, 1e-9)
                    elsewhere = flow * (1 - present[draw])
                    if finishing >> draw & 1:
                        success += flow
                        target[draw] = -1
                        continue
                    if after == hand:
                        kept, kept_elsewhere = kept + flow, kept_elsewhere + elsewhere
                        continue
                if rows[after] >= live or coming[rows[after]] != after:
                    rows[after], coming[live] = live, after
                    for kind in range(kinds + 1):
                        soon[live, kind] = 0
                    live += 1
                # A drawn copy was there for certain, so some other doubtful copy was not.
                wall, elsewhere = soon[rows[after]], elsewhere / max(doubts, 1e-9)
                for kind in range(kinds):
                    wall[kind] += flow * mean[kind] - elsewhere * doubt[kind]
                wall[kinds] += flow
                if draw < kinds:
                    wall[draw] -= flow * present[draw]
                    continue
                for kind in range(kinds):
                    if target[kind] == hand:
                        wall[kind] -= chance * mean[kind] / max(size, 1e-9) * present[kind]
    return success
