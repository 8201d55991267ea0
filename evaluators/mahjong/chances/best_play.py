"""Exact best play, by backward induction over every hand and every set of tiles drawn."""

from fractions import Fraction
from math import isqrt, perm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.stop import StopFlag
from ....framework.tiles.taz import Counts
from ..engine.classes import distinct
from ..rules import IMPOSSIBLE
from .moves import (
    ANY_SHANTEN,
    EVERY,
    MOVES,
    Aim,
    HandList,
    Outset,
    accepted_kinds,
    list_moves,
    new_hand_list,
)
from .payoffs import Payoffs

Numbers = NDArray[np.intp]
_LARGEST_PAYOFF = 1 << 19


class TooLarge(Exception):
    """The search needs more moves than it may take."""


class _Turn(NamedTuple):
    """One draw, from every state that may still succeed. A state is a hand and a wall."""

    finished: NDArray[np.bool_]
    """The states that have reached the goal before the draw."""
    finishing: Numbers
    """For each state, the copies that reach it."""
    state: Numbers
    """The state that each other useful draw belongs to."""
    copies: Counts
    first_move: Numbers
    next_state: Numbers
    """Where each move leads, among the next turn's states."""


def best_chances(
    outset: Outset,
    firsts: Counts,
    draws: int,
    goal: Aim,
    most_moves: int,
    stop: StopFlag,
    payoffs: Payoffs | None = None,
) -> list[Fraction]:
    """The chance that each of `firsts` reaches `goal` within `draws` draws, or its mean payoff."""
    listed = new_hand_list(outset, firsts, most_moves // 4, most_moves // 2 + 4096)
    hands, walls = np.arange(len(firsts)), np.zeros(len(firsts), np.intp)
    unseen, turns, last = outset.unseen[None, :], [], most_moves
    target = goal.shanten

    def accepted_copies(shanten: int) -> Numbers:
        """For each state of that shanten, the copies in its wall that lower it, times payoffs."""
        near, copies = np.flatnonzero(listed.shanten[hands] == shanten), np.zeros_like(hands)
        worth = (
            payoffs.of(outset, listed)[hands[near]]
            if payoffs
            else accepted_kinds(listed, hands[near])
        )
        copies[near] = (worth * unseen[walls[near]]).sum(axis=1)
        return copies

    def reached() -> NDArray[np.bool_]:
        return accepted_copies(0) > 0 if goal.live else listed.shanten[hands] <= target

    if draws == 0 or int(listed.shanten[hands].min()) > min(target + draws, IMPOSSIBLE - 1):
        return [Fraction(int(already)) for already in reached()]
    if not reached().all() and _count_walls(outset.unseen, draws - 1) > most_moves / 8:
        raise TooLarge
    for left in range(draws, 0, -1):
        shanten, finished = listed.shanten[hands].astype(np.intp), reached()
        # Whether a wait is live shows only after the discard, so no draw finishes by itself.
        finishing = np.zeros_like(hands) if goal.live else accepted_copies(target + 1)
        going = np.flatnonzero(~finished & (shanten <= target + left) & (left > 1 or goal.live))
        worst = min(target + left, ANY_SHANTEN) - 1
        # Give up early if even a tenth of this turn's growth would make the next one too large.
        allowed = most_moves if left <= 2 else min(most_moves, isqrt(10 * most_moves * last))
        state, move = _moves(outset, listed, hands, going, worst, allowed, stop)
        most_moves, last = most_moves - len(move), len(move)
        kind = listed.draw[move]
        useful = unseen[walls[state], kind] > 0
        if not goal.live:
            useful &= (shanten[state] > target + 1) | (
                listed.accepted[hands[state]] >> kind & 1 == 0
            )
        state, move, kind = state[useful], move[useful], kind[useful]
        new_draw = np.diff(state * len(outset.unseen) + kind, prepend=-1) != 0
        first_move = np.flatnonzero(new_draw)
        state, kind = state[first_move], kind[first_move]
        copies = unseen[walls[state], kind]
        unseen, next_wall = _after_drawing(unseen, walls[state], kind)
        keys = listed.after[move].astype(np.intp) * len(unseen) + next_wall[new_draw.cumsum() - 1]
        keys, next_state = np.unique(keys, return_inverse=True)
        turns.append(_Turn(finished, finishing, state, copies, first_move, next_state))
        hands, walls = np.divmod(keys, max(len(unseen), 1))
    size = int(outset.unseen.sum())
    return [Fraction(int(ways), perm(size, draws)) for ways in _count_ways(turns, reached(), size)]


def _count_walls(unseen: Counts, drawn: int) -> float:
    """How many different multisets of up to `drawn` tiles can be drawn."""
    ways = np.ones(1)
    for copies in unseen.tolist():
        ways = np.convolve(ways, np.ones(copies + 1))[: drawn + 1]
    return ways.sum()


def _moves(
    outset: Outset,
    listed: HandList,
    hands: Numbers,
    states: Numbers,
    worst: int,
    most_moves: int,
    stop: StopFlag,
) -> tuple[Numbers, Numbers]:
    """Each move of each of `states` to a hand of shanten up to `worst`: its state and number."""
    different = np.unique(hands[states])
    listed.sizes[MOVES] = 0
    breadths = np.full(len(different), EVERY, np.int8)
    if list_moves(outset, listed, different, breadths, worst, most_moves + 1, stop) < len(
        different
    ):
        raise TooLarge
    begin, end = listed.span[hands[states]].astype(np.intp).T
    if (end - begin).sum() > most_moves:
        raise TooLarge
    offsets = np.repeat(end - (end - begin).cumsum(), end - begin)
    return np.repeat(states, end - begin), np.arange(len(offsets)) + offsets


def _after_drawing(unseen: Counts, walls: Numbers, kinds: Counts) -> tuple[Counts, Numbers]:
    """The different walls that are left by drawing each kind from each wall, and which is which."""
    if not len(walls):
        return unseen[:0], walls
    drawn = np.zeros(unseen.shape, bool)
    drawn[walls, kinds] = True
    wall, kind = np.nonzero(drawn)
    smaller = unseen[wall]
    smaller[np.arange(len(wall)), kind] -= 1
    numbers = np.zeros(unseen.shape, np.intp)
    smaller, numbers[wall, kind] = distinct(smaller)
    return smaller, numbers[walls, kinds]


def _count_ways(turns: list[_Turn], at_last: NDArray[np.bool_], size: int) -> NDArray[Any]:
    """For each first state, the sequences of physical draws that best play succeeds with."""
    ways: NDArray[Any] = at_last.astype(np.int64)
    for left, turn in enumerate(reversed(turns), 1):
        wall = size - len(turns) + left
        whole = np.int64 if perm(wall, left) * _LARGEST_PAYOFF < 2**63 else object
        best = np.maximum.reduceat(ways[turn.next_state], turn.first_move).astype(whole)
        ways = turn.finishing.astype(whole) * perm(wall - 1, left - 1)
        np.add.at(ways, turn.state, best * turn.copies.astype(whole))
        ways[turn.finished] = perm(wall, left)
    return ways
