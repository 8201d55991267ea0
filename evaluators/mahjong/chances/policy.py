"""The policy behind estimated mahjong odds: best play within a plan, a limited list of the
hands and moves that the search has explored."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.jit.intrinsics import stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.tiles.taz import Counts
from .moves import (
    ANY_SHANTEN,
    EFFICIENT,
    HANDS,
    MOVES,
    READY,
    WIN,
    Aim,
    HandList,
    Outset,
    list_moves,
    new_hand_list,
)

# What broadening a hand tends to gain for the moves that it costs, by its present breadth and by
# its shanten. These and the rounds were tuned for the chance of winning on a few real hands.
_PROMISE = np.array([0, 1, 0.1, 0.01, 0.001, 0], np.float32)
_COST_PER_SHANTEN, _WORTH_OF_READY = 6, 0.02
_FIRST_ROUND, _GROWTH, _MOST_ROUNDS = 0.06, 1.6, 20
_MOST_ROOM = 1 << 23

Index = int | np.int64
Values = NDArray[np.float32]
"""By draws left and hand, a rough chance of reaching the goal, which serves to choose moves."""


class Policy(NamedTuple):
    plan: HandList
    goal: int
    """A draw that reaches this shanten succeeds at once."""
    values: Values
    payoffs: Values
    """By hand and kind, what such a draw is worth. With no rows, each is worth 1."""


def make_plan(outset: Outset, firsts: Counts, draws: int, moves: int, stop: StopFlag) -> HandList:
    """Outset from efficient play, then broaden the hands that matter most, up to `moves` moves."""
    plan = _efficient_plan(outset, firsts, moves + moves // 2 + 8192, stop)
    weighed = 0
    for _ in range(_MOST_ROUNDS):
        listed = int(plan.sizes[MOVES])
        if listed >= moves or weighed > 3 * moves or stop[0]:
            break
        weighed += listed
        values = best_within(outset, plan, draws, WIN, stop).values
        values += _WORTH_OF_READY * best_within(outset, plan, draws, READY, stop).values
        shares, weights = np.zeros((2, values.shape[1]), np.float32), np.zeros_like(values[0])
        shares[draws & 1, : len(firsts)] = 1
        _weigh_hands(plan, values, int(outset.unseen.sum()), shares, weights, stop)
        weights *= _PROMISE[plan.breadth[: len(weights)]]
        hands = np.flatnonzero(weights)
        costs = float(_COST_PER_SHANTEN) ** plan.shanten[hands].astype(float)
        hands = hands[np.argsort(-weights[hands] / costs, kind="stable")[: 8 + len(hands) // 2]]
        enough = int(min(moves, max(_FIRST_ROUND * moves, _GROWTH * listed) + 1))
        if not list_moves(outset, plan, hands, plan.breadth[hands] + 1, ANY_SHANTEN, enough, stop):
            break
    return plan


def _efficient_plan(outset: Outset, firsts: Counts, room: int, stop: StopFlag) -> HandList:
    """All of efficient play, even if that takes more room than was meant."""
    while True:
        plan = new_hand_list(outset, firsts, room // 2, room)
        first, breadth = np.zeros(1, np.intp), np.full(1, EFFICIENT, np.int8)
        if list_moves(outset, plan, first, breadth, ANY_SHANTEN, room, stop) or stop[0]:
            return plan
        if room >= _MOST_ROOM:
            raise TazlabError(f"this hand is too far from ready: its plan passes {room:,} moves")
        room = min(max(4 * room, 1 << 18), _MOST_ROOM)


def best_within(
    outset: Outset,
    plan: HandList,
    draws: int,
    goal: Aim,
    stop: StopFlag,
    payoffs: NDArray[np.int64] | None = None,
) -> Policy:
    """The policy that keeps to `plan` and aims for `goal`, or for the most of its payoffs."""
    values = np.zeros((draws + 1, plan.sizes[HANDS]), np.float32)
    reached = plan.shanten[: values.shape[1]] <= goal.shanten
    if goal.live:
        reached &= ~dead_hands(plan)
    values[:, reached] = 1
    # Whether a wait is live shows only after the discard, so then only a win finishes at once.
    finish = WIN.shanten if goal.live else goal.shanten
    hands, stakes = values.shape[1], plan.width
    if payoffs is None:
        payoffs = np.zeros((0, 0), np.int64)
    else:
        drawn = np.maximum(plan.counts[:hands].astype(np.int16) - outset.held, 0)
        stakes = (payoffs * (outset.unseen - drawn)).sum(axis=1).astype(np.int32)
    _fill_values(plan, finish, int(outset.unseen.sum()), stakes, values, stop)
    return Policy(plan, finish, values, payoffs.astype(np.float32))


def dead_hands(plan: HandList) -> NDArray[np.bool_]:
    """Which hands are ready, with no copy of their wait left to draw."""
    return ((plan.shanten == 0) & (plan.width == 0))[: plan.sizes[HANDS]]


@kernel(inner=True, forceinline=True)
def best_move(plan: HandList, values: Values, hand: Index, move: Index) -> tuple[Index, Index]:
    """The best hand to hold after the draw of `move`, and the first move of the next draw."""
    draw, best, end = plan.draw[move], np.int64(hand), np.int64(plan.span[hand, 1])
    top = values[hand]
    while move < end and plan.draw[move] == draw:
        after = plan.after[move]
        best = np.int64(after) if values[after] > top else best
        top = max(top, values[after])
        move += 1
    return best, move


@kernel
def _fill_values(
    plan: HandList, goal: int, size: int, stakes: NDArray[np.int32], values: Values, stop: StopFlag
) -> None:
    """Backward induction, as if no discarded draw could have been of use later.

    A hand's stake is the sum of the payoffs of all the copies that would finish it.
    """
    draws = len(values) - 1
    for left in range(1, draws + 1):
        later, wall = values[left - 1], size - draws + left
        for hand in range(0 if stop_requested(stop) else len(later)):
            if values[0, hand] or plan.shanten[hand] > left:
                continue
            finishes = plan.shanten[hand] == goal + 1
            useful = plan.width[hand] * finishes
            gain = 1.0 * stakes[hand] * finishes - useful * later[hand]
            move = np.int64(plan.span[hand, 0])
            while move < plan.span[hand, 1]:
                copies, draw = plan.copies[move], plan.draw[move]
                best, move = best_move(plan, later, hand, move)
                copies *= (best != hand) & ~(finishes & (plan.accepted[hand] >> draw & 1 == 1))
                gain += copies * (later[best] - later[hand])
                useful += copies
            values[left, hand] = later[hand] + gain / max(wall, useful)


@kernel
def _weigh_hands(
    plan: HandList, values: Values, size: int, shares: Values, weights: Values, stop: StopFlag
) -> None:
    """Add up, over the turns, each hand's chance of being held times its value.

    Moves that are nearly the best take part of a draw, since broadening may make them the best.
    """
    draws = len(values) - 1
    for left in range(draws, 0, -1):
        now, soon, later = shares[left & 1], shares[~left & 1], values[left - 1]
        for hand in range(0 if stop_requested(stop) else len(later)):
            share, now[hand] = now[hand], 0
            if share < 1e-6:
                continue
            weights[hand] += share * (values[left, hand] + 0.001)
            each_copy, move = share / (size - draws + left), np.int64(plan.span[hand, 0])
            share -= each_copy * plan.width[hand] * (plan.shanten[hand] == 0)
            while move < plan.span[hand, 1]:
                first, flow = move, each_copy * plan.copies[move]
                best, move = best_move(plan, later, hand, move)
                top = later[best] + 1e-12
                total = _claim(later[hand] / top) + 1e-12
                for other in range(first, move):
                    total += _claim(later[plan.after[other]] / top)
                for other in range(first, move):
                    part = flow / total * _claim(later[plan.after[other]] / top)
                    soon[plan.after[other]] += part
                    share -= part
            soon[hand] += max(share, 0.0)


@kernel(inner=True, forceinline=True)
def _claim(ratio: float) -> float:
    """How much of a draw goes to a move, given its value over the best move's."""
    return max(ratio - 0.8, 0.0) ** 2
