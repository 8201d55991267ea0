"""The cheapest way through the sweep, by a depth-first search that remembers its lower bounds.

For deadwood the cost is the points left over, and the hand's wilds pay for what melds lack. For
distance it is the tiles added and dropped on the way to a complete hand of a given size.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import as_int
from ...framework.jit.kernel import kernel

Numbers = NDArray[np.int64]
Records = Any
"""An array of one of the record types below, whose fields kernels read as attributes."""

NEVER = 1 << 40
GAVE_UP = -1
MAX_VISITS = 30_000_000
EDIT = 12
"""The cost of adding or dropping a tile. The tiles of a set share what it lacks in twelfths."""
MEMO_BITS = 20

MOVE = np.dtype([(f, np.int16) for f in ("used", "after", "in_runs", "in_sets", "pairs", "origin")])
# A wild kind has the points -1, and an honour the number -1. `next` is the colour's next step.
STEP = np.dtype([(f, np.int64) for f in (
    "kind", "colour", "lists", "ends_colour", "ends_number", "points", "most", "next", "number"
)])  # fmt: skip
# The hand at each step, then the position before it, then how far its moves have been tried.
# `later` counts the tiles from there on, and `company` the colours held of the step's number.
FRAME = np.dtype([(f, np.int64) for f in (
    "held", "limit", "later", "company", "runs", "origins", "pairs", "wilds", "size", "most",
    "in_sets", "debt", "spent", "paid", "least", "move", "swapped", "best_move", "best_swapped",
)])  # fmt: skip
MEMO = np.dtype([(f, np.int64) for f in ("runs", "origins", "rest", "least")])
_STAMP = 1 << 40


class Plan(NamedTuple):
    """A `Sweep` as arrays."""

    steps: Records
    moves: Records
    lists: Numbers
    """Where each state's moves begin, from a step's `lists` on. A move of 127 copies ends them."""
    upcoming: Numbers
    """`[step, colour]` is that colour's first step from there on, or else the number of steps."""
    owed: Numbers
    behind: Numbers
    """`[state, n]` is the number of its runs that are longer than n."""
    can_end: NDArray[np.bool_]
    makes_sets: NDArray[np.bool_]
    wild_kinds: Numbers
    """With their points in a second column, the cheapest first."""
    numbers: int
    bits: int
    pairs: int
    shortest_set: int


class Scratch(NamedTuple):
    frames: Records
    bounds: Numbers
    """`[step, state, 0]` is a colour's least cost from there; 1 has that step's sets for free."""
    leftover: Numbers
    """The points of the cheapest n wilds."""
    memo: Records
    """Its last entry counts the hands, whose numbers mark their entries, and one hand's visits."""


@kernel
def memo_bits(tiles: int) -> int:
    return 8 + tiles // 3


@kernel
def load(plan: Plan, scratch: Scratch, hand: NDArray[np.uint8]) -> int:
    """Begin a new hand, and return its number of wilds."""
    frames, steps, memo = scratch.frames, plan.steps, scratch.memo
    tally = memo[len(memo) - 1]
    tally.rest += _STAMP
    tally.least = 0
    if tally.rest < 0:
        for place in range(len(memo)):
            memo[place].rest = 0
        tally.rest = _STAMP
    for step in range(len(steps) - 1, -1, -1):
        frames[step].held = hand[steps[step].kind] * (steps[step].points >= 0)
        frames[step].later = frames[step + 1].later + frames[step].held
    first = company = 0
    for step in range(len(steps)):
        company += frames[step].held > 0
        if steps[step].ends_number:
            for same_number in range(first, step + 1):
                frames[same_number].company = company
            first, company = step + 1, 0
    wilds = scratch.leftover[0] = 0
    for wild in range(len(plan.wild_kinds)):
        for _ in range(hand[plan.wild_kinds[wild, 0]]):
            scratch.leftover[wilds + 1] = scratch.leftover[wilds] + plan.wild_kinds[wild, 1]
            wilds += 1
    return wilds


@kernel
def find_bounds(plan: Plan, scratch: Scratch, pool: NDArray[np.uint8]) -> int:
    """Each colour's least edits on its own, if a tile in a set pays its share of what it lacks.

    `pool` has the tiles that are held or can be drawn. Return its number of wilds.
    """
    frames, bounds, wilds = scratch.frames, scratch.bounds, 0
    for wild in range(len(plan.wild_kinds)):
        wilds += as_int(pool[plan.wild_kinds[wild, 0]])
    for step in range(len(plan.steps) - 1, -1, -1):
        here, frame = plan.steps[step], frames[step]
        frame.limit = pool[here.kind] * (here.points >= 0)
        lacking = max(plan.shortest_set - frame.company, 0)
        in_a_set = plan.shortest_set > 0 and here.number >= 0
        share = min(EDIT * lacking // max(frame.company, 1), EDIT) if in_a_set else EDIT
        for state in range(1 if here.number <= 0 else len(plan.owed)):
            charged = free = NEVER
            for move in plan.moves[plan.lists[here.lists + state] :]:
                if move.used > min(frame.limit + wilds, here.most):
                    break
                if move.in_sets == 0:
                    cost = EDIT * max(move.used - frame.held, 0)
                    cost += 0 if here.ends_colour else bounds[here.next, move.after, 0]
                    if here.ends_colour and not plan.can_end[move.after, len(plan.owed)]:
                        continue
                    spare = max(frame.held - move.used, 0)
                    charged = min(charged, cost + spare * share)
                    free = min(free, cost + (0 if in_a_set else spare * share))
            bounds[step, state, 0], bounds[step, state, 1] = charged, free
    return wilds


@kernel(forceinline=True)
def _edits_ahead(plan: Plan, scratch: Scratch, step: int, size: int) -> int:
    frame, total = scratch.frames[step], 0
    for colour in range(plan.upcoming.shape[1]):
        coming = plan.upcoming[step, colour]
        state = frame.runs >> colour * plan.bits & (1 << plan.bits) - 1
        sets_are_paid = frame.in_sets > 0 and coming < len(plan.steps)
        sets_are_paid = sets_are_paid and plan.steps[coming].number == plan.steps[step].number
        total += scratch.bounds[coming, state, as_int(sets_are_paid)]
    # Tiles added and dropped must also make up the difference in size.
    surplus = frame.size + frame.later - size
    return max(total, -EDIT * surplus, EDIT * (surplus + 2 * frame.debt))


@kernel(forceinline=True)
def _wilds_owed(plan: Plan, scratch: Scratch, step: int, state: int) -> int:
    """What a colour's unfinished runs lack after a step."""
    lacking = 0
    for ahead in range(plan.owed.shape[1]):
        step = plan.steps[step].next
        if step == len(plan.steps) or plan.owed[state, ahead] == 0:
            break
        lacking += max(plan.owed[state, ahead] - scratch.frames[step].held, 0)
    return lacking


@kernel
def _debt(plan: Plan, scratch: Scratch, step: int, origin: int) -> int:
    """What the runs that wrap round to a colour's first step lack among its last."""
    stride, lacking = plan.steps[step].next - step, 0
    for back in range(plan.behind.shape[1]):
        held = scratch.frames[step + stride * (plan.numbers - 1 - back)].held
        lacking += max(plan.behind[origin, back] - held, 0)
    return lacking


@kernel(forceinline=True)
def _take(plan: Plan, scratch: Scratch, step: int, wilds: int, size: int) -> bool:
    """Fill in the next frame from this one's move, if the rules allow it."""
    here, frame, after = plan.steps[step], scratch.frames[step], scratch.frames[step + 1]
    move, shift = plan.moves[frame.move], here.colour * plan.bits
    after.debt = frame.debt + (
        _debt(plan, scratch, step, as_int(move.origin)) if move.origin else 0
    )
    if here.number >= plan.numbers - plan.behind.shape[1] - 1:
        after.debt = 0  # From here on it is being paid.
    if size < 0:
        placed = min(as_int(move.used), frame.held) - frame.swapped
        after.wilds = frame.wilds + move.used - placed
        after.paid = (frame.held - placed) * here.points
        after.size = 0
        lacking = _wilds_owed(plan, scratch, step, as_int(move.after)) if move.after else 0
        lacking = max(lacking, after.debt)
        if move.in_sets and frame.company + wilds < plan.shortest_set:
            return False
    else:
        after.wilds = frame.wilds + max(move.used - frame.limit, 0)
        after.paid = EDIT * abs(move.used - frame.held)
        after.size, lacking = frame.size + move.used, 0
    after.pairs = frame.pairs + move.pairs
    if after.wilds + lacking > wilds or after.pairs > plan.pairs or after.size > max(size, 0):
        return False
    after.most, after.in_sets = max(frame.most, move.in_sets), frame.in_sets + move.in_sets
    if here.ends_number:
        if not plan.makes_sets[after.most, after.in_sets]:
            return False
        after.most = after.in_sets = 0
    mask = (1 << plan.bits) - 1 << shift
    after.runs = frame.runs & ~mask | as_int(move.after) << shift
    after.origins = frame.origins | as_int(move.origin) << shift
    if here.ends_colour:
        if not plan.can_end[move.after, (after.origins & mask) >> shift]:
            return False
        after.runs &= ~mask
        after.origins &= ~mask
    after.spent = frame.spent + after.paid
    return True


@kernel(forceinline=True)
def _next_move(plan: Plan, scratch: Scratch, step: int, wilds: int, size: int) -> bool:
    """Move on to a step's next move that the rules allow. False when none is left."""
    frame = scratch.frames[step]
    spare = wilds - frame.wilds
    most = min(plan.steps[step].most, spare + (frame.held if size < 0 else frame.limit))
    while True:
        used = as_int(plan.moves[frame.move].used)
        # A wild may take a held tile's place, since the tile may count less when left over.
        if size < 0 and frame.swapped < min(used, frame.held, spare - max(used - frame.held, 0)):
            frame.swapped += 1
        else:
            frame.move += 1
            frame.swapped = 0
            if plan.moves[frame.move].used > most:
                return False
        if _take(plan, scratch, step, wilds, size):
            return True


@kernel(forceinline=True)
def _entry(scratch: Scratch, step: int) -> tuple[int, int]:
    """A frame's place in the memo, and all of its position but the runs."""
    frame, memo = scratch.frames[step], scratch.memo
    rest = step | frame.pairs << 9 | frame.wilds << 13 | frame.size << 21 | frame.most << 28
    rest |= frame.in_sets << 32
    mixed = (frame.runs + frame.origins * 0x632BE59BD9B4E019) * 0x2545F4914F6CDD1D + rest
    mixed = (mixed ^ mixed >> 29) * 0x1E3779B97F4A7C15 >> 40
    return mixed & memo[len(memo) - 1].runs, rest | memo[len(memo) - 1].rest


@kernel
def cheapest(plan: Plan, scratch: Scratch, wilds: int, size: int, below: int, enough: int) -> int:
    """The least cost if it is under `below`, and otherwise a lower bound of at least `below`.

    A negative `size` asks for deadwood. A cost of `enough` ends the search.
    """
    frames, memo, last = scratch.frames, scratch.memo, len(plan.steps)
    tally, step, best, is_new = memo[len(memo) - 1], 0, below, True
    # A small hand keeps to a small part of the memo, which stays in the processor's cache.
    tally.runs = min(len(memo) - 1, 1 << memo_bits(max(frames[0].later, size) + wilds)) - 1
    least: Any = 0
    while True:
        frame = frames[step]
        if is_new and step == last:
            is_whole = frame.size == size and frame.pairs == plan.pairs
            least = scratch.leftover[wilds - frame.wilds] if size < 0 else 0 if is_whole else NEVER
            if frame.spent + least < best:
                best = frame.spent + least
                for each in frames[:last]:
                    each.best_move, each.best_swapped = each.move, each.swapped
                if best <= enough:
                    return best
        else:
            least, is_open = 0, not is_new
            if is_new:
                least = 0 if size < 0 else _edits_ahead(plan, scratch, step, size)
                if frame.spent + least < best:
                    place, rest = _entry(scratch, step)
                    known = memo[place]
                    same_runs = known.runs == frame.runs and known.origins == frame.origins
                    least = max(least, known.least) if same_runs and known.rest == rest else least
                    is_open = frame.spent + least < best
                if is_open:
                    tally.least += 1
                    if tally.least > MAX_VISITS:
                        return GAVE_UP
                    here = plan.steps[step]
                    state = frame.runs >> here.colour * plan.bits & (1 << plan.bits) - 1
                    frame.move = plan.lists[here.lists + state] - 1
                    frame.least, frame.swapped = NEVER, NEVER
            if is_open:
                if _next_move(plan, scratch, step, wilds, size):
                    step, is_new = step + 1, True
                    continue
                place, rest = _entry(scratch, step)
                known, least = memo[place], frame.least
                known.runs, known.origins = frame.runs, frame.origins
                known.rest, known.least = rest, least
        if step == 0:
            return best if best < below else least
        step, is_new = step - 1, False
        frames[step].least = min(frames[step].least, frame.paid + least)
