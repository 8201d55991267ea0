"""The nearest winning hands, by a dynamic program over the kinds.

It needs no tables, so it serves any tile set, and limits that change from hand to hand. Each suit
is solved apart and remembered, since the hands of one batch tend to share most of their suits.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from ....framework.jit.kernel import kernel
from ....framework.tiles.taz import Counts
from ..rules import FORMS, IMPOSSIBLE, USUAL_GROUPS, Rules, orphan_kinds
from .classes import FAR, blocks_of
from .special_forms import kind_bit, seven_pairs, thirteen_orphans

OPEN_RUNS = 9
"""Up to two runs begun at each of the last two kinds: three equal runs are three triplets."""
MOST_SLOTS = 1024

Needs = NDArray[np.int64]
"""The last axis holds a number of missing tiles, and the kinds that can be among them."""


class Goal(NamedTuple):
    """What the dynamic program needs to know of the rules."""

    forms: NDArray[np.bool_]
    starts_run: NDArray[np.bool_]
    orphans: NDArray[np.uint8]
    bounds: NDArray[np.int64]
    """The first kind of each block, and then the number of kinds."""


class Scratch(NamedTuple):
    states: Needs
    """For this kind and the next, by the open runs and then as `whole`."""
    whole: Needs
    """The blocks so far, by 2 * groups + pairs."""
    solved: Needs
    """The same for one block alone, by block and slot."""
    owners: NDArray[np.int64]
    """The row that each slot was solved for, or -1."""


@lru_cache(maxsize=64)
def goal_of(rules: Rules) -> Goal:
    tiles = rules.tile_set
    kinds, numbers = np.arange(tiles.kinds), tiles.numbers
    return Goal(
        np.array([form in rules.forms for form in FORMS]),
        (kinds < len(tiles.colours) * numbers) & (kinds % (numbers or 1) + 2 < numbers),
        np.array(orphan_kinds(tiles), np.uint8),
        np.array([*(block.first for block in blocks_of(tiles)), tiles.kinds], np.int64),
    )


@register_jitable
def new_scratch(goal: Goal, groups: int, rows: int) -> Scratch:
    sums, blocks, slots = 2 * (groups + 1), len(goal.bounds) - 1, min(2 * rows, MOST_SLOTS)
    return Scratch(
        np.empty((2, sums * OPEN_RUNS, 2), np.int64),
        np.empty((sums, 2), np.int64),
        np.empty((blocks * slots, sums, 2), np.int64),
        np.empty(blocks * slots, np.int64),
    )


@kernel(inner=True, forceinline=True)
def _offer(best: Needs, missing: int, bits: int) -> None:
    """Keep the fewer missing tiles, and on a tie the kinds of both, without a branch."""
    best[1] = best[1] * (missing >= best[0]) | bits * (missing <= best[0])
    best[0] = min(best[0], missing)


@kernel(inner=True)
def _solve_block(
    counts: Counts,
    limits: Counts,
    goal: Goal,
    block: int,
    groups: int,
    window: int,
    scratch: Needs,
    solved: Needs,
) -> None:
    """What one block needs for each number of groups up to `groups`, without and with a pair."""
    sums, first, end = 2 * (groups + 1), goal.bounds[block], goal.bounds[block + 1]
    for state in range(sums):
        scratch[first & 1, state, 0], scratch[first & 1, state, 1] = FAR * (state > 0), 0
    most_old = most_young = 0
    for kind in range(first, end):
        before, after = scratch[kind & 1], scratch[~kind & 1]
        held, limit, bit = np.int64(counts[kind]), np.int64(limits[kind]), kind_bit(kind, window)
        most_new = 2 * goal.starts_run[kind]
        for state in range(sums * (3 * most_young + most_new + 1)):
            after[state, 0] = FAR
        for old in range(most_old + 1):
            for young in range(most_young + 1):
                for new in range(min(most_new, limit - old - young) + 1):
                    source, target = (3 * old + young) * sums, (3 * young + new) * sums
                    for pair in range(2):
                        used, added = old + young + new + 2 * pair, 2 * new + pair
                        while used <= limit and added < sums:  # Each turn adds a triplet.
                            lacking, lacked = max(used - held, 0), bit * (used > held)
                            place = 2 * (old + young)  # The open runs are among the groups.
                            while place + added < sums:
                                was, now = (
                                    np.uint64(source + place),
                                    np.uint64(target + place + added),
                                )
                                _offer(
                                    after[now], before[was, 0] + lacking, before[was, 1] | lacked
                                )
                                place += 1 + pair
                            used, added = used + 3, added + 2
        most_old, most_young = most_young, most_new
    for place in range(sums):
        solved[place, 0], solved[place, 1] = scratch[end & 1, place, 0], scratch[end & 1, place, 1]


@kernel(inner=True)
def _merge(whole: Needs, block: Needs, groups: int) -> None:
    """Add a block to the whole. Going downwards, each entry is replaced after its last use."""
    for target in range(2 * groups + 1, -1, -1):
        best, bits = FAR, 0
        for own in range(0, target + 1, 2 - (target & 1)):
            missing = block[own, 0] + whole[target - own, 0]
            both = block[own, 1] | whole[target - own, 1]
            bits = bits * (missing >= best) | both * (missing <= best)
            best = min(best, missing)
        whole[target, 0], whole[target, 1] = best, bits


@kernel(inner=True)
def _standard(
    rows: Counts,
    limits: Counts,
    groups: NDArray[np.int64],
    row: int,
    goal: Goal,
    window: int,
    scratch: Scratch,
) -> tuple[int, int]:
    """The tiles missing for a row's groups and a pair, and every kind that can be among them."""
    counts, limit, whole, blocks = rows[row], limits[row], scratch.whole, len(goal.bounds) - 1
    slots = len(scratch.owners) // blocks
    for place in range(len(whole)):
        whole[place, 0], whole[place, 1] = FAR * (place > 0), 0
    for block in range(blocks):
        kinds, mixed = range(goal.bounds[block], goal.bounds[block + 1]), 0
        for kind in kinds:
            mixed = (mixed + counts[kind] + 7 * limit[kind]) * 0x9E3779B1 & 0xFFFFFFFF
        slot = block * slots + (mixed * slots >> 32)
        owner, solved = scratch.owners[slot], scratch.solved[slot]
        known = owner >= 0 and groups[owner] == groups[row]
        for kind in kinds:
            known = (
                known and rows[owner, kind] == counts[kind] and limits[owner, kind] == limit[kind]
            )
        if not known:
            _solve_block(counts, limit, goal, block, groups[row], window, scratch.states, solved)
            scratch.owners[slot] = row
        _merge(whole, solved, groups[row])
    return whole[2 * groups[row] + 1, 0], whole[2 * groups[row] + 1, 1]


@kernel
def find_nearest(
    rows: Counts,
    limits: Counts,
    groups: NDArray[np.int64],
    goal: Goal,
    scratch: Scratch,
    shanten: NDArray[np.int8],
    accepted: NDArray[np.bool_],
) -> None:
    """Fill in each row's shanten, and the kinds that its nearest winning hands have more of."""
    for window in range(0, rows.shape[1], 64):
        for slot in range(len(scratch.owners)):
            scratch.owners[slot] = -1
        for row in range(len(rows)):
            counts, limit, usual = rows[row], limits[row], groups[row] == USUAL_GROUPS
            best, bits = FAR, 0
            for form in range(3):
                if not goal.forms[form] or (form > 0 and not usual):
                    continue
                if form == 0:
                    found = _standard(rows, limits, groups, row, goal, window, scratch)
                elif form == 1:
                    found = seven_pairs(counts, limit, window)
                else:
                    found = thirteen_orphans(counts, limit, goal.orphans, window)
                if found[0] <= best:
                    best, bits = found[0], found[1] | bits * (found[0] == best)
            shanten[row] = best - 1 if best < FAR else IMPOSSIBLE
            for kind in range(window, min(window + 64, len(counts))):
                accepted[row, kind] = best < FAR and bits >> (kind - window) & 1
