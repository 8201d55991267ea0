"""The nearest winning hands, by a dynamic program over the kinds.

It needs no tables, so it serves any tile set, and limits that change from hand to hand. A *state*
says how many runs were begun two kinds ago and one kind ago, and whether there is a pair. It holds
a need for each number of finished groups. A *move* uses some copies of the next kind.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.kernel import kernel
from ....framework.tiles.taz import Counts
from ..rules import FORMS, IMPOSSIBLE, USUAL_GROUPS, Rules, orphan_kinds
from .classes import FAR
from .needs import KIND_BITS, KIND_MASK, LANES, Needs, offer
from .special_forms import seven_pairs, thirteen_orphans

RUNS = 2
"""The most that begin at one kind: three equal runs are also three triplets."""

State = tuple[int, int, int]
_MOVE = np.dtype([("used", np.int64), ("source", np.int32), ("target", np.int32)], align=True)
"""The copies used, as a need; and the places of the lanes that it reads and that it offers to."""


class Goal(NamedTuple):
    """The program for some rules, up to some number of groups. Its arrays are read-only."""

    forms: NDArray[np.bool_]
    orphans: NDArray[np.uint8]
    moves: NDArray[np.void]
    """Lists of moves, each from the fewest copies to `FAR` copies, which ends it."""
    first_moves: NDArray[np.int64]
    """Where each kind's list begins."""
    reach: NDArray[np.int64]
    """How far into the states each kind's moves write, with the padding after that."""
    size: int
    """The length of all the states together."""
    scratch: int
    """The length of the needs to work in."""
    won: int
    """The place of the state with a pair and no open run."""


def run_starts(rules: Rules) -> list[bool]:
    """Whether a run can begin at each kind."""
    tiles = rules.tile_set
    suited, numbers = len(tiles.colours) * tiles.numbers, tiles.numbers
    return [kind < suited and kind % numbers + 2 < numbers for kind in range(tiles.kinds)]


@lru_cache(maxsize=64)
def goal_of(rules: Rules, groups: int) -> Goal:
    states = list(product(range(RUNS + 1), range(RUNS + 1), range(2)))
    # A move that finishes groups reads from before its source, so padding parts the states.
    lengths = [LANES * (1 + len(_lanes(state, groups))) for state in states]
    *starts, size = accumulate(lengths, initial=0)
    places = {state: start + LANES for state, start in zip(states, starts, strict=True)}
    most_runs = [0, 0, *(RUNS * starts for starts in run_starts(rules))]
    copies = min(int(rules.tile_set.copies.max()), 3 * groups + 2)
    shapes = list(zip(most_runs, most_runs[1:], most_runs[2:], strict=False))
    moves, first_of, reach_of = [], {}, {}
    for shape in dict.fromkeys(shapes):
        first_of[shape] = len(moves)
        last = shape[1], shape[2], 1
        reach_of[shape] = places[last] + lengths[states.index(last)]
        moves += [*sorted(_moves(shape, copies, groups, places)), (FAR << KIND_BITS, 0, 0)]
    arrays = (
        np.array([form in rules.forms for form in FORMS]),
        np.array(orphan_kinds(rules.tile_set), np.uint8),
        np.array(moves, _MOVE),
        np.array([first_of[shape] for shape in shapes], np.int64),
        np.array([reach_of[shape] for shape in shapes], np.int64),
    )
    for array in arrays:
        array.flags.writeable = False  # As a kernel's constants are, so that it compiles once.
    return Goal(*arrays, size + LANES, 2 * size + 3 * LANES, places[0, 0, 1])


def _lanes(state: State, groups: int) -> range:
    """The numbers of finished groups that leave room for the open runs, a register at a time."""
    return range(0, groups + 1 - state[0] - state[1], LANES)


def _moves(
    most_runs: tuple[int, int, int], copies: int, groups: int, places: dict[State, int]
) -> Iterator[tuple[int, int, int]]:
    """The moves at a kind, given the most runs that begin two before it, one before, and at it."""
    for old, young, new in product(*(range(most + 1) for most in most_runs)):
        for had_pair, has_pair in ((0, 0), (1, 1), (0, 1)):
            source, target = (old, young, had_pair), (young, new, has_pair)
            least = old + young + new + 2 * (has_pair - had_pair)
            for triplets, used in enumerate(range(least, copies + 1, 3)):
                finished = old + triplets
                for lane in _lanes(target, groups):
                    if finished <= min(lane + LANES - 1, groups - young - new):
                        read = places[source] + lane - finished
                        yield used << KIND_BITS, read, places[target] + lane


@kernel
def _standard(
    counts: Counts, limits: Counts, groups: int, goal: Goal, window: int, needs: Needs
) -> tuple[int, int]:
    """The tiles missing for some groups and a pair, and every kind that can be among them."""
    needs = needs[-np.int64(needs.ctypes.data) // 8 % LANES :]  # No register spans two cache lines.
    before, after = 0, goal.size
    for place in range(goal.reach[-1]):  # No run is open before the first kind, as after the last.
        needs[place] = FAR << KIND_BITS
    needs[LANES] = 0  # The first state, with no group finished.
    for kind in range(len(counts)):
        fresh = needs[after:]
        for place in range(goal.reach[kind]):
            fresh[place] = FAR << KIND_BITS
        held = min(np.int64(counts[kind]), FAR) << KIND_BITS
        limit = min(np.int64(limits[kind]), FAR - 1) << KIND_BITS
        bit = 1 << kind - window if 0 <= kind - window < KIND_BITS else 0
        for move in goal.moves[goal.first_moves[kind] :]:
            if move.used > limit:
                break
            lacking = move.used - held + bit if move.used > held else 0
            offer(needs, after + move.target, before + move.source, lacking)
        before, after = after, before
    need = needs[before + goal.won + groups]
    return need >> KIND_BITS, need & KIND_MASK


@kernel
def nearest(
    counts: Counts,
    limits: Counts,
    groups: int,
    goal: Goal,
    needs: Needs,
    accepted: NDArray[np.bool_],
) -> int:
    """A hand's shanten. `accepted` gets the kinds that its nearest winning hands have more of."""
    best = FAR
    for window in range(0, len(counts), KIND_BITS):
        best, bits = FAR, 0
        for form in range(len(FORMS) if groups == USUAL_GROUPS else 1):
            if not goal.forms[form]:
                continue
            if form == 0:
                found = _standard(counts, limits, groups, goal, window, needs)
            elif form == 1:
                found = seven_pairs(counts, limits, window)
            else:
                found = thirteen_orphans(counts, limits, goal.orphans, window)
            if found[0] <= best:
                best, bits = found[0], found[1] | bits * (found[0] == best)
        for kind in range(window, min(window + KIND_BITS, len(counts))):
            accepted[kind] = (best < FAR) & (bits >> (kind - window))
    return best - 1 if best < FAR else IMPOSSIBLE


@kernel
def find_nearest(
    rows: Counts,
    limits: Counts,
    groups: NDArray[np.int64],
    goal: Goal,
    needs: Needs,
    shanten: NDArray[np.int8],
    accepted: NDArray[np.bool_],
) -> None:
    for row in range(len(rows)):
        shanten[row] = nearest(rows[row], limits[row], groups[row], goal, needs, accepted[row])
