"""A game made ready for the kernels, and the kernels that value batches of hands."""

import threading
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.jit.intrinsics import as_int
from ...framework.jit.kernel import kernel
from ...framework.tiles.taz import Counts, checked_counts
from . import search
from .bitboards import NOT_FOR_BITS, deadwood_by_bits, numbers_for_bits, points_by_byte
from .melding import MAX_TILES, Melding
from .search import EDIT, GAVE_UP, NEVER, Numbers, Plan, Scratch, cheapest, find_bounds, load
from .sweep import MAX_USED, Move, Sweep, sweep_of

IMPOSSIBLE = 127
"""The distance, in a batch, of a hand that can never be complete."""
DEADWOOD = -1
"""In place of the size of a complete hand, it asks for the deadwood."""
_END_OF_MOVES = Move(127, 0, 0, 0, 0, 0)
_NO_SIZES = np.empty(0, np.int64)
_VISITS_IN_A_CALL = 3_000_000  # Well under a second, so that Ctrl-C is heard.


class Solver:
    def __init__(self, game: Melding) -> None:
        self.game, self.sweep = game, sweep_of(game)
        self.plan, self._threads = _plan(self.sweep), threading.local()
        tiles, numbers = game.tile_set, numbers_for_bits(game)
        self.compiled = cache(self._compiled)
        self._whole_set = tiles.copies[None].copy()
        natural = set(range(tiles.kinds)) - set(self.sweep.wild_kinds)
        once, twice = (sum(1 << k for k in natural if tiles.copies[k] >= n) for n in (1, 2))
        self._bits = (numbers, once, twice, points_by_byte(game)) if numbers else None

    @property
    def scratch(self) -> Scratch:
        """Each thread has its own. Only the part of the memo that is used takes memory."""
        if not hasattr(self._threads, "scratch"):
            places = len(self.plan.steps) + 1
            self._threads.scratch = Scratch(
                np.zeros(places, search.FRAME),
                np.zeros((places, len(self.sweep.states), 2), np.int64),
                np.zeros(MAX_TILES + 2, np.int64),
                np.zeros((1 << search.MEMO_BITS) + 1, search.MEMO),
            )
        return self._threads.scratch

    @cached_property
    def complete_sizes(self) -> Numbers:
        """For each size, the least from there up that a complete hand can have; else -1."""
        sizes = map(self.sweep.complete_size, range(MAX_TILES + 1))
        return np.array([-1 if size is None else size for size in sizes], np.int64)

    def check(self, rows: Counts) -> None:
        checked_counts(self.game.tile_set, rows[0] if len(rows) == 1 else rows)
        if (largest := int(rows.sum(axis=1).max(initial=0))) > MAX_TILES:
            raise TazlabError(f"a hand to meld has at most {MAX_TILES} tiles, not {largest:,}")

    def deadwood(self, rows: Counts, by_bits: bool = True) -> Numbers:
        """The rows are contiguous bytes. They are checked here, which the kernels do for free."""
        values, done = np.empty(len(rows), np.int64), 0
        if not (self._bits and by_bits):
            values[:] = NOT_FOR_BITS
        elif not _deadwood_by_bits(rows, *self._bits, values):
            return values
        while done < len(rows):
            rest = rows[done:], self._whole_set, _NO_SIZES, 0, values[done:]
            some = _search_rows(self.plan, self.scratch, *rest)
            if some == GAVE_UP:
                self.check(rows)
            done += _unless_given_up(some)
        return values

    def lacking(self, rows: Counts, pools: Counts, sizes: Numbers, below: int = 0) -> Numbers:
        """The tiles that checked rows lack of complete hands within their pools, held or unseen.

        With `below`, it is only asked whether they lack under that many, and none lacks 2 fewer.
        """
        values, done = np.empty(len(rows), np.int64), 0
        while done < len(rows):
            rest = rows[done:], pools[done:], sizes[done:], below, values[done:]
            done += _unless_given_up(_search_rows(self.plan, self.scratch, *rest))
        return values

    def _compiled(self, size: int | None) -> Any:
        """For kernels: the distance to a complete hand of `size`, or else of the hand size."""
        from ...framework.evaluation.compiled import with_fixed_signature

        plan, copies, states = self.plan, self.game.tile_set.copies, len(self.sweep.states)
        goals = self.complete_sizes if size is None else np.full(MAX_TILES + 1, size)
        bits = self._bits or (0, 0, 0, np.zeros((8, 256), np.int64))
        wants_deadwood = size == DEADWOOD

        def value(counts: Numbers, unseen: Numbers, hand_size: int) -> float:
            goal = goals[hand_size]
            return _one_value(plan, states, bits, copies, counts, unseen, goal, wants_deadwood)

        return with_fixed_signature(value)


solver_of = lru_cache(maxsize=16)(Solver)


def _unless_given_up(done: int) -> int:
    if done == GAVE_UP:
        raise TazlabError(f"a hand takes over {search.MAX_VISITS:,} steps to solve, the limit")
    return done


def _plan(sweep: Sweep) -> Plan:
    game, steps, states = sweep.game, sweep.steps, range(len(sweep.states))
    tiles, tables = game.tile_set, {id(step.moves): step.moves for step in steps}
    lists = [[*moves, _END_OF_MOVES] for table in tables.values() for moves in table]
    first_list = dict(zip(tables, accumulate(map(len, tables.values()), initial=0), strict=False))
    upcoming = np.full((len(steps) + 1, sweep.colours + 1), len(steps))
    for place, step in enumerate(steps[::-1], 1):
        upcoming[-place - 1] = upcoming[-place]
        upcoming[-place - 1, step.colour] = len(steps) - place
    rows = [
        (
            step.kind,
            step.colour,
            first_list[id(step.moves)],
            step.ends_colour,
            step.ends_number,
            -1 if step.kind in sweep.wild_kinds else tiles.points[step.kind],
            sweep.most_used if game.extra_copies else tiles.copies[step.kind],
            upcoming[place + 1, step.colour],
            step.kind % tiles.numbers if step.colour < sweep.colours else -1,
        )
        for place, step in enumerate(steps)
    ]
    can_end = np.array([[sweep.can_end(state, origin) for origin in states] for state in states])
    totals = range(sweep.most_used * max(sweep.colours, 1) + 1)
    wilds = sorted(sweep.wild_kinds, key=lambda kind: tiles.points[kind])
    return Plan(
        np.array(rows, search.STEP),
        np.array([tuple(move) for moves in lists for move in moves], search.MOVE),
        np.array([*accumulate(map(len, lists), initial=0)], np.int64),
        upcoming,
        np.array(sweep.owed, np.int64).reshape(len(states), -1),
        np.array(sweep.states, np.int64)
        .reshape(len(states), -1)[:, ::-1]
        .cumsum(1)[:, ::-1]
        .copy(),
        np.column_stack([can_end, can_end.any(axis=1)]),  # The last column is for any origin.
        np.array([[sweep.makes_sets(most, n) for n in totals] for most in range(MAX_USED + 1)]),
        np.array([(kind, tiles.points[kind]) for kind in wilds], np.int64).reshape(-1, 2),
        tiles.numbers,
        len(states).bit_length(),
        game.pairs,
        game.sets[0] if sweep.mixes_colours else 0,
    )


@kernel
def _deadwood_by_bits(
    rows: Counts, numbers: int, once: int, twice: int, by_byte: NDArray[np.int64], values: Numbers
) -> int:
    """Return how many rows are left for the search."""
    left = 0
    for row in range(len(rows)):
        values[row] = deadwood_by_bits(rows[row], numbers, once, twice, by_byte, MAX_TILES)
        left += values[row] == NOT_FOR_BITS
    return left


@kernel
def _fits(hand: Counts, copies: Counts) -> bool:
    size = 0
    for kind in range(len(copies)):
        size += hand[kind] if hand[kind] <= copies[kind] else MAX_TILES + 1
    return size <= MAX_TILES


@kernel
def _search_rows(
    plan: Plan,
    scratch: Scratch,
    rows: Counts,
    pools: Counts,
    sizes: Numbers,
    below: int,
    values: Numbers,
) -> int:
    """Fill in values for a while, and return how many rows are done.

    With no `sizes` it is the deadwood that bits left open, and one pool serves all rows. One kernel
    answers both questions, since each that calls the search takes seconds to compile.
    """
    visits = 0
    for row in range(len(rows)):
        if len(sizes):
            held = load(plan, scratch, rows[row])
            wilds, size = find_bounds(plan, scratch, pools[row]), sizes[row]
            # Of the tiles added, the wilds held are free; and the sizes then fix those dropped.
            surplus, values[row] = scratch.frames[0].later - size, IMPOSSIBLE
            added = max(-surplus, held + max(below - 1, 0))
            most = held + below - 1 if below else max(size, held)
            while size >= 0 and added <= most:
                allowed = EDIT * (2 * added + surplus)
                cost = cheapest(plan, scratch, wilds, size, allowed + 1, allowed)
                if cost == GAVE_UP:
                    return GAVE_UP
                if cost <= allowed:
                    values[row] = added - held
                    break
                added -= (allowed - cost) // (2 * EDIT)
        elif values[row] == NOT_FOR_BITS:
            if not _fits(rows[row], pools[0]):
                return GAVE_UP
            wilds = load(plan, scratch, rows[row])
            values[row] = cheapest(plan, scratch, wilds, -1, NEVER, 0)
            if values[row] == GAVE_UP:
                return GAVE_UP
        else:
            continue
        visits += scratch.memo[-1].least + 100
        if visits > _VISITS_IN_A_CALL:
            return row + 1
    return len(rows)


@kernel(allocates=True)
def _one_value(
    plan: Plan,
    states: int,
    bits: Any,
    copies: Counts,
    counts: Numbers,
    unseen: Numbers,
    goal: int,
    wants_deadwood: bool,
) -> float:
    """It makes its own scratch, since it cannot know its thread. NaN is a search given up."""
    hand, pool = np.empty((1, len(counts)), np.uint8), np.empty((1, len(counts)), np.uint8)
    values, places, tiles = np.full(1, NOT_FOR_BITS), len(plan.steps) + 1, 0
    for kind in range(len(counts)):
        hand[0, kind] = counts[kind]
        pool[0, kind] = min(counts[kind] + unseen[kind], as_int(copies[kind]))
        tiles += counts[kind]
    numbers, once, twice, by_byte = bits
    if (
        wants_deadwood
        and numbers
        and not _deadwood_by_bits(hand, numbers, once, twice, by_byte, values)
    ):
        return float(values[0])
    scratch = Scratch(
        np.zeros(places, search.FRAME),
        np.zeros((places, states, 2), np.int64),
        np.zeros(MAX_TILES + 2, np.int64),
        np.zeros((1 << min(search.MEMO_BITS, search.memo_bits(max(tiles, goal)))) + 1, search.MEMO),
    )
    sizes = np.full(0 if wants_deadwood else 1, goal)
    if _search_rows(plan, scratch, hand, pool, sizes, 0, values) == GAVE_UP:
        return np.nan
    return np.inf if values[0] == IMPOSSIBLE and not wants_deadwood else float(values[0])
