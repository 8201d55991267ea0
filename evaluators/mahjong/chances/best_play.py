"""Exact best play, by backward induction over every hand and every set of tiles drawn."""

from fractions import Fraction
from math import isqrt, perm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.stop import StopFlag
from ....framework.tiles.enumeration import ways_to_choose
from ....framework.tiles.taz import Counts
from ..engine.classes import distinct
from ..rules import IMPOSSIBLE
from .moves import TooLarge, list_moves
from .payoffs import KINDS, Payoffs
from .question import FIVES, LIVE, RED_BITS, WIN, Flags, Numbers, OddsQuestion, reds_kept, without

_LARGEST_PAYOFF = 1 << 19
_RED_SETS = 1 << len(FIVES)


class _Turn(NamedTuple):
    """One draw, from every state that may still succeed.

    A state is a hand, its red fives and a wall. With payoffs, a wall counts its red fives apart.
    """

    finished: Flags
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
    goal: str,
    most_moves: int,
    stop: StopFlag,
    payoffs: Payoffs | None = None,
) -> list[Fraction]:
    """Each first hand's chance of reaching `goal` within `draws` draws, or its mean payoff."""
    (counts, reds), target = question.first_hands(), -1 if goal == WIN else 0
    hands, walls = np.arange(len(counts)), np.zeros(len(counts), np.intp)
    found, reds = question.measure(counts), reds * bool(payoffs)
    unseen, turns, last = (payoffs.wall if payoffs else question.unseen)[None, :], [], most_moves

    def accepted(shanten: int) -> tuple[Numbers, NDArray[Any], Numbers]:
        """A table of what each draw that lowers that shanten pays; each state's row in it; and
        the sum over each state's wall. States of any other shanten have the last row, of zeros."""
        near = np.flatnonzero(found.shanten[hands] == shanten)
        keys, row_of = np.unique(hands[near] * _RED_SETS + reds[near], return_inverse=True)
        hand, own = np.divmod(keys, _RED_SETS)
        paid = found.accepted[hand]
        if payoffs:
            paid = payoffs.of_each(counts[hand], own, paid)
        rows, total = np.full_like(hands, -1), np.zeros_like(hands)
        rows[near], total[near] = row_of, (paid[row_of] * unseen[walls[near]]).sum(axis=1)
        return rows, np.pad(paid, ((0, 1), (0, 0))), total

    def reached() -> Flags:
        return accepted(0)[2] > 0 if goal == LIVE else found.shanten[hands] <= target

    if draws == 0 or int(found.shanten.min()) > min(target + draws, IMPOSSIBLE - 1):
        return [Fraction(int(already)) for already in reached()]
    different_walls = sum(ways_to_choose(question.unseen.tolist(), draws - 1, False)[0])
    if not reached().all() and different_walls > most_moves / 8:
        raise TooLarge
    for left in range(draws, 0, -1):
        shanten, finished = found.shanten[hands].astype(np.intp), reached()
        # Whether a wait is live shows only after the discard, so no draw finishes by itself.
        rows, paid, finishing = accepted(-1 if goal == LIVE else target + 1)
        going = np.flatnonzero(~finished & (shanten <= target + left) & (left > 1 or goal == LIVE))
        worst = min(target + left, IMPOSSIBLE) - 1
        # Give up early if even a tenth of this turn's growth would make the next one too large.
        allowed = most_moves if left <= 2 else min(most_moves, isqrt(10 * most_moves * last))
        moving, hand_of = np.unique(hands[going], return_inverse=True)
        moves = list_moves(question, counts[moving], worst, 0 if stop[0] else allowed)
        state, move = _of_each_state(going, hand_of, moves.hand, allowed)
        most_moves, last = most_moves - len(move), len(move)
        counts, found, tile = moves.hands, question.measure(moves.hands), moves.draw[move]
        goes_on = paid[rows[state], tile] == 0
        state, after, tile = state[goes_on], moves.after[move[goes_on]], tile[goes_on]
        kept = reds[state]
        if payoffs:  # Each move that draws a five is made again with the red one.
            again, suit = np.nonzero(tile[:, None] == FIVES)
            state, after = np.append(state, state[again]), np.append(after, after[again])
            tile, kept = np.append(tile, KINDS + suit), np.append(kept, kept[again] | 1 << suit)
            kept &= reds_kept(counts, np.full(len(counts), RED_BITS.sum()))[after]
        useful = unseen[walls[state], tile] > 0
        state, after, tile, kept = (each[useful] for each in (state, after, tile, kept))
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
    size = int(question.unseen.sum())
    return [Fraction(int(ways), perm(size, draws)) for ways in _count_ways(turns, reached(), size)]


def _of_each_state(
    states: Numbers, hands: Numbers, hand_of_move: Numbers, most: int
) -> tuple[Numbers, Numbers]:
    """Each move of each state's hand: its state and its number."""
    lengths = np.bincount(hand_of_move, minlength=hands.max(initial=0) + 1)
    ends, lengths = lengths.cumsum()[hands], lengths[hands]
    if lengths.sum() > most:
        raise TooLarge
    offsets = np.repeat(ends - lengths.cumsum(), lengths)
    return np.repeat(states, lengths), np.arange(len(offsets)) + offsets


def _after_drawing(unseen: Counts, walls: Numbers, kinds: Numbers) -> tuple[Counts, Numbers]:
    """The different walls that are left by drawing each kind from each wall, and which is which."""
    if not len(walls):
        return unseen[:0], walls
    drawn, numbers = np.zeros(unseen.shape, bool), np.zeros(unseen.shape, np.intp)
    drawn[walls, kinds] = True
    smaller, numbers[drawn] = distinct(without(unseen, *np.nonzero(drawn)))
    return smaller, numbers[walls, kinds]


def _count_ways(turns: list[_Turn], at_last: Flags, size: int) -> NDArray[Any]:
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
