"""The search over pairings, for faces of two or four tiles.

It plays forward, deciding one face at a time. Each dead end teaches a clause and sends it back,
as in a SAT solver. It never restarts, so forgetting clauses cannot keep it from ending.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.intrinsics import lowest_bit, stop_requested
from ...framework.kernels import kernel
from ...framework.stopping import StopFlag
from ..deal import Faces
from .bits import (
    FaceSet,
    Pairings,
    but_first,
    faces_of,
    first_face,
    just,
    nibble,
    one_pairing,
    pairings_at,
    split,
    store,
    tiles_at,
)
from .clauses import NO_CLAUSE, forget, narrow, propagate, remember
from .holds import free_tiles, holds_at
from .learning import explain, level_broken, resolve
from .relaxation import Position, open_pairings, relax, step
from .seating import GONE, set_up
from .workspace import MAX_CLAUSES, Levels, Workspace, new_workspace

__all__ = [
    "GONE",
    "LOST",
    "NO_LIMIT",
    "UNDECIDED",
    "WON",
    "Workspace",
    "decide",
    "decide_rows",
    "new_workspace",
    "read_partners",
]

LOST, WON, UNDECIDED = 0, 1, 2
NO_LIMIT = 2**62

ACTIVITY_STEP, ACTIVITY_DECAY = 2.0, 0.95
FIRST_CLAUSE_LIMIT = 512


@step
def _decided(allowed: Pairings) -> Pairings:
    ab, ac, ad = split(allowed)
    return allowed & ~(ab & ac | ab & ad | ac & ad)


@step
def _choose(work: Workspace, choices: Pairings) -> Pairings:
    best, best_score = 0, np.float32(-np.inf)
    for pairing, faces in enumerate(split(choices)):
        while faces:
            face = first_face(faces)
            score = work.merit[4 * face + pairing] + work.activity[face]
            if score > best_score:
                best, best_score = 4 * face + pairing, score
            faces = but_first(faces)
    return one_pairing(just(best >> 2, choices), best & 3)


@step
def _heed(activity: NDArray[np.float32], involved: FaceSet) -> None:
    for face in range(len(activity)):
        # The floor keeps clear of subnormal numbers, which are slow.
        activity[face] = max(activity[face] * np.float32(ACTIVITY_DECAY), np.float32(1e-9))
    while involved:
        activity[first_face(involved)] += np.float32(ACTIVITY_STEP)
        involved = but_first(involved)


@step
def _save(levels: Levels, level: int, position: Position, allowed: Pairings, events: int) -> None:
    store(levels.holds, level, position.holds)
    store(levels.waiting, level, position.waiting)
    store(levels.allowed, level, allowed)
    levels.events[level] = events


@step
def _restore(levels: Levels, level: int) -> tuple[Position, Pairings, int]:
    holds = holds_at(levels.holds, level)
    position = Position(holds, free_tiles(holds), tiles_at(levels.waiting, level))
    return position, pairings_at(levels.allowed, level), levels.events[level]


@kernel
def decide(work: Workspace, faces: Faces, effort: int, stop: StopFlag) -> int:
    """WON or LOST; or UNDECIDED after `effort` dead ends, or on `stop`.

    `faces` may be GONE where tiles have been taken, each while it was free.
    """
    lifts, levels, trail, clauses = work.table.lifts, work.levels, work.trail, work.clauses
    position, allowed = set_up(work, faces)
    nobody = ~faces_of(allowed)
    if nobody:
        return LOST
    # From a plain 0, numba would compile each step twice: once more for that very number.
    zero: Any = np.int64(0)
    level = events = count = dead_ends = zero
    broken = NO_CLAUSE
    while True:
        choices = allowed & nobody
        if broken == NO_CLAUSE:
            cleared, position = relax(lifts, position, _decided(allowed), nobody)
            if cleared:
                store(levels.allowed, 0, allowed)
                return WON
            _save(levels, level, position, allowed, events)
            choices = open_pairings(position) & allowed
        if choices:
            clause = _choose(work, choices)
            face = faces_of(clause)
            for word in range((count + 63) >> 6):
                clauses.met[word, level + 1] = clauses.met[word, level]
            level += 1
        else:
            possible = pairings_at(levels.allowed, 0)
            if broken == NO_CLAUSE:
                since_root = range(levels.events[0], events)
                cause = explain(lifts, trail, since_root, position, allowed, possible)
            else:
                cause = pairings_at(clauses.pairings, broken)
            level = level_broken(levels, level, cause)
            if level == 0:
                return LOST
            dead_ends += 1
            if dead_ends > effort or stop_requested(stop):
                return UNDECIDED

            earlier = pairings_at(levels.allowed, level - 1)
            clause, involved = resolve(trail, events, cause, earlier)
            clause &= possible
            _heed(work.activity, involved)
            if count + 2 > min(FIRST_CLAUSE_LIMIT + dead_ends // 8, MAX_CLAUSES):
                count = forget(clauses, count)
            if broken == NO_CLAUSE and bool(cause ^ clause):
                remember(clauses, count, cause)
                count += 1
            remember(clauses, count, clause)
            count += 1

            face = faces_of(clause & earlier)
            level = level_broken(levels, level - 1, clause & ~face)
            position, allowed, events = _restore(levels, level)
        allowed = narrow(trail, events, allowed, face, clause)
        broken, events, allowed = propagate(clauses, count, trail, events + 1, level, allowed)


@kernel
def read_partners(work: Workspace, partners: NDArray[np.int16]) -> None:
    """After WON, write each tile's partner in a winning pairing, and GONE for gone tiles."""
    tiles, allowed = work.table.tiles, pairings_at(work.levels.allowed, 0)
    for tile in range(len(partners)):
        partners[tile] = GONE
    for slot in range(len(tiles)):
        if tiles[slot] != GONE:
            partners[tiles[slot]] = tiles[slot ^ 1 + lowest_bit(nibble(allowed, slot >> 2))]


@kernel
def decide_rows(
    work: Workspace, faces: Faces, effort: int, stop: StopFlag, verdicts: NDArray[np.int8]
) -> None:
    for row in range(len(faces)):
        stopped = stop_requested(stop)
        verdicts[row] = UNDECIDED if stopped else decide(work, faces[row], effort, stop)
