"""The search over pairings, for faces of two or four tiles.

It plays forward, deciding one face at a time. Each dead end teaches a clause and sends it back,
as in a SAT solver. It never restarts, so forgetting clauses cannot keep it from ending.
"""

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import as_int, lowest_bit, stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ...deal import GONE, Faces
from ..verdict import LOST, UNDECIDED, WON, Findings
from .bits import (
    FaceSet,
    Pairings,
    but_first,
    empty,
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
from .clauses import NO_CLAUSE, clause_limit, forget, narrow, open_level, propagate
from .dead_ends import explain, heed, learn, level_broken
from .diary import note
from .holds import free_tiles, holds_at
from .relaxation import Relaxed, open_pairings, relax, step
from .slots import set_up
from .workspace import Levels, Workspace


@step
def _decided(allowed: Pairings) -> Pairings:
    ab, ac, ad = split(allowed)
    return allowed & ~(ab & ac | ab & ad | ac & ad)


@step
def _choices(position: Relaxed, allowed: Pairings, hot: FaceSet) -> Pairings:
    """The pairings that would move a tile; but the faces of recent dead ends are decided first."""
    moves = open_pairings(position) & allowed
    urgent = allowed & ~_decided(allowed) & hot & faces_of(position.waiting)
    return urgent if moves and urgent else moves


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
def _save(levels: Levels, level: int, position: Relaxed, allowed: Pairings, events: int) -> None:
    store(levels.holds, level, position.holds)
    store(levels.waiting, level, position.waiting)
    store(levels.allowed, level, allowed)
    levels.events[level] = events


@step
def _restore(levels: Levels, level: int) -> tuple[Relaxed, Pairings, int]:
    holds = holds_at(levels.holds, level)
    position = Relaxed(holds, free_tiles(holds), tiles_at(levels.waiting, level))
    return position, pairings_at(levels.allowed, level), levels.events[level]


@kernel(inner=True)
def _decide(work: Workspace, faces: Faces, effort: int, stop: StopFlag) -> tuple[int, int]:
    """WON or LOST; or UNDECIDED after `effort` dead ends, or on `stop`. Also the dead ends met.

    `faces` may be GONE where tiles have been taken, each while it was free.
    """
    lifts, levels, trail, clauses = work.seating.lifts, work.levels, work.trail, work.clauses
    position, allowed = set_up(work, faces)
    level = events = count = dead_ends = as_int(0)
    work.diary.length[0] = 0
    note(work.diary, allowed)
    if ~faces_of(allowed):
        return LOST, dead_ends
    broken, hot = NO_CLAUSE, faces_of(empty(allowed))
    while True:
        choices = empty(allowed)
        if broken == NO_CLAUSE:
            cleared, position = relax(lifts, position, _decided(allowed), faces_of(empty(allowed)))
            if cleared:
                store(levels.allowed, 0, allowed)  # For `_read_partners`.
                return WON, dead_ends
            _save(levels, level, position, allowed, events)
            choices = _choices(position, allowed, hot)
        if choices:
            clause = _choose(work, choices)
            face, level = faces_of(clause), level + 1
            open_level(clauses, count, level)
        else:
            if broken == NO_CLAUSE:
                cause = explain(lifts, levels, trail, events, position, allowed)
            else:
                cause = pairings_at(clauses.pairings, broken)
            level = level_broken(levels, level, cause)
            if level == 0:
                return LOST, dead_ends
            dead_ends += 1
            if dead_ends > effort or stop_requested(stop):
                return UNDECIDED, dead_ends
            if count + 2 > clause_limit(dead_ends):
                count = forget(clauses, count)
            is_new = broken == NO_CLAUSE
            clause, face, involved, count = learn(work, count, events, level, cause, is_new)
            hot = heed(work.activity, involved, hot)
            level = level_broken(levels, level - 1, clause & ~face)
            position, allowed, events = _restore(levels, level)
        allowed = narrow(trail, events, allowed, face, clause)
        broken, events, allowed = propagate(clauses, count, trail, events + 1, level, allowed)


@step
def _read_partners(work: Workspace, partners: NDArray[np.int16]) -> None:
    """After WON, write each tile's partner in a winning pairing, and GONE for gone tiles."""
    tiles, allowed = work.seating.tiles, pairings_at(work.levels.allowed, 0)
    for tile in range(len(partners)):
        partners[tile] = GONE
    for slot in range(len(tiles)):
        if tiles[slot] != GONE:
            pairing = lowest_bit(nibble(allowed, slot >> 2))
            partners[tiles[slot]] = tiles[slot ^ (pairing + 1)]


@kernel
def decide_rows(
    work: Workspace, faces: Faces, effort: int, stop: StopFlag, found: Findings
) -> None:
    for row in range(len(faces)):
        if not stop_requested(stop):
            found.verdicts[row], found.dead_ends[row] = _decide(work, faces[row], effort, stop)
            if found.partners.size and found.verdicts[row] == WON:
                _read_partners(work, found.partners[row])
