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
from .moves import HandList, list_moves, new_hand_list
from .outset import FIVES, Aim, Outset
from .payoffs import KINDS, Payoffs
from .question import OddsQuestion

Numbers = NDArray[np.intp]
_LARGEST_PAYOFF = 1 << 19
_RED_BITS = 1 << np.arange(len(FIVES))
_RED_SETS = 1 << len(FIVES)


class TooLarge(Exception):
    """The search needs more moves than it may take."""


class _Turn(NamedTuple):
    """One draw, from every state that may still succeed.

    A state is a hand, its red fives and a wall. With payoffs, a wall counts its red fives apart.
    """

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
    question: OddsQuestion,
    draws: int,
    goal: Aim,
    most_moves: int,
    stop: StopFlag,
    payoffs: Payoffs | None = None,
) -> list[Fraction]:
    """Each first hand's chance of reaching `goal` within `draws` draws, or its mean payoff."""
    outset, firsts, target = question.outset, question.firsts, goal.shanten
    room = most_moves // 2 + 2 * len(outset.held) ** 2
    listed = new_hand_list(outset, firsts, most_moves // 4, room)
    hands, walls = np.arange(len(firsts)), np.zeros(len(firsts), np.intp)
    reds = question.reds if payoffs else np.zeros_like(hands)
    unseen, turns, last = _first_wall(outset, payoffs)[None, :], [], most_moves

    def accepted(shanten: int) -> tuple[Numbers, NDArray[Any], Numbers]:
        """A table of what each draw that lowers that shanten pays; each state's row in it; and
        the sum over each state's wall. States of any other shanten have the last row, of zeros."""
        near = np.flatnonzero(listed.shanten[hands] == shanten)
        keys, row_of = np.unique(hands[near] * _RED_SETS + reds[near], return_inverse=True)
        hand, own = np.divmod(keys, _RED_SETS)
        paid = listed.accepted[hand]
        if payoffs:
            paid = payoffs.of_each(listed.counts[hand], own, paid)
        rows, total = np.full_like(hands, -1), np.zeros_like(hands)
        rows[near], total[near] = row_of, (paid[row_of] * unseen[walls[near]]).sum(axis=1)
        return rows, np.pad(paid, ((0, 1), (0, 0))), total

    def reached() -> NDArray[np.bool_]:
        return accepted(0)[2] > 0 if goal.live else listed.shanten[hands] <= target

    if draws == 0 or int(listed.shanten[hands].min()) > min(target + draws, IMPOSSIBLE - 1):
        return [Fraction(int(already)) for already in reached()]
    if not reached().all() and _count_walls(outset.unseen, draws - 1) > most_moves / 8:
        raise TooLarge
    for left in range(draws, 0, -1):
        shanten, finished = listed.shanten[hands].astype(np.intp), reached()
        # Whether a wait is live shows only after the discard, so no draw finishes by itself.
        rows, paid, finishing = accepted(-1 if goal.live else target + 1)
        going = np.flatnonzero(~finished & (shanten <= target + left) & (left > 1 or goal.live))
        worst = min(target + left, IMPOSSIBLE) - 1
        # Give up early if even a tenth of this turn's growth would make the next one too large.
        allowed = most_moves if left <= 2 else min(most_moves, isqrt(10 * most_moves * last))
        state, move = _moves(outset, listed, hands, going, worst, allowed, stop)
        most_moves, last = most_moves - len(move), len(move)
        after, tile = listed.after[move].astype(np.intp), listed.draw[move]
        goes_on = paid[rows[state], tile] == 0
        state, after, tile = state[goes_on], after[goes_on], tile[goes_on]
        kept = np.zeros_like(state)
        if payoffs:
            state, after, tile, kept = _with_red_draws(listed, state, after, tile, reds[state])
        useful = unseen[walls[state], tile] > 0
        state, after, tile, kept = state[useful], after[useful], tile[useful], kept[useful]
        new_draw = np.diff(state * unseen.shape[1] + tile, prepend=-1) != 0
        first_move = np.flatnonzero(new_draw)
        state, tile = state[first_move], tile[first_move]
        copies = unseen[walls[state], tile]
        unseen, next_wall = _after_drawing(unseen, walls[state], tile)
        keys = (after * _RED_SETS + kept) * len(unseen) + next_wall[new_draw.cumsum() - 1]
        keys, next_state = np.unique(keys, return_inverse=True)
        turns.append(_Turn(finished, finishing, state, copies, first_move, next_state))
        keys, walls = np.divmod(keys, max(len(unseen), 1))
        hands, reds = np.divmod(keys, _RED_SETS)
    size = int(outset.unseen.sum())
    return [Fraction(int(ways), perm(size, draws)) for ways in _count_ways(turns, reached(), size)]


def _first_wall(outset: Outset, payoffs: Payoffs | None) -> Counts:
    if payoffs is None:
        return outset.unseen
    reds = (payoffs.unseen_reds & _RED_BITS > 0).astype(np.uint8)
    wall = np.concatenate([outset.unseen, reds])
    wall[list(FIVES)] -= reds
    return wall


def _with_red_draws(
    listed: HandList, state: Numbers, after: Numbers, tile: Counts, reds: Numbers
) -> tuple[Numbers, Numbers, Counts, Numbers]:
    """The moves, with each that draws a five again for the red one; and the red fives kept.

    A plain five is always discarded before a red one, since it is never worth more.
    """
    again, suit = np.nonzero(tile[:, None] == FIVES)
    state, after = np.append(state, state[again]), np.append(after, after[again])
    tile = np.append(tile, (KINDS + suit).astype(np.uint8))
    reds = np.append(reds, reds[again] | _RED_BITS[suit])
    return state, after, tile, reds & (listed.counts[after[:, None], FIVES] > 0) @ _RED_BITS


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
    if not list_moves(outset, listed, np.unique(hands[states]), worst, stop):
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
