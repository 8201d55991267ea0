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
    just,
    nibble,
    one_pairing,
    set_at,
    split,
    store,
)
from .clauses import NO_CLAUSE, clause_limit, count_new_clauses, forget, narrow, propagate
from .dead_ends import bump_activity, explain, learn, level_broken
from .holds import free_tiles, holds_at
from .proof_log import ProofLog, log_clause
from .relaxation import Relaxed, open_pairings, relax, step
from .scores import EVEN, NAMES, above, best_score
from .slots import set_up
from .workspace import Workspace


@step
def _decided(allowed: Pairings) -> Pairings:
    ab, ac, ad = split(allowed)
    return allowed & ~(ab & ac | ab & ad | ac & ad)


@step
def _choices(
    position: Relaxed, allowed: Pairings, hot: FaceSet, favourites: Pairings
) -> tuple[Pairings, Pairings]:
    """The pairings to choose one from, and the easy ones, which are all taken before more play.

    Both would move a tile, except that the faces of recent dead ends are decided first.
    """
    moves = open_pairings(position) & allowed
    urgent = allowed & ~_decided(allowed) & hot & faces_of(position.waiting)
    return (urgent, empty(allowed)) if moves and urgent else (moves, moves & favourites)


@step
def _choose(work: Workspace, choices: Pairings, easy: Pairings) -> Pairings:
    """The easy pairing of the lowest face, or else the choice with the best score."""
    if easy:
        return easy & ~but_first(faces_of(easy))
    name = ~best_score(work.merit, work.activity, choices) & NAMES
    return one_pairing(just(name >> 2, choices), name & 3)


@step
def _save(work: Workspace, level: int, position: Relaxed, allowed: Pairings, events: int) -> None:
    store(work.level_holds, level, position.holds)
    store(work.level_waiting, level, position.waiting)
    store(work.level_allowed, level, allowed)
    store(work.level_events, level, events)


@step
def _restore(work: Workspace, level: int) -> tuple[Relaxed, Pairings, int]:
    holds = holds_at(work.level_holds, level)
    position = Relaxed(holds, free_tiles(holds), set_at(work.level_waiting, level))
    return position, set_at(work.level_allowed, level), as_int(work.level_events[level])


@kernel
def _decide(
    work: Workspace, log: ProofLog, faces: Faces, effort: int, stop: StopFlag
) -> tuple[int, int]:
    """WON or LOST; or UNDECIDED after `effort` dead ends, or on `stop`. Also the dead ends met.

    `faces` may be GONE where tiles have been taken, each while it was free.
    """
    position, allowed = set_up(work, faces)
    level = events = count = dead_ends = work.logged = work.level_counted[0] = 0
    store(work.clearing, 0, empty(allowed))
    log_clause(work, log, allowed)
    if ~faces_of(allowed) & faces_of(position.waiting):
        return LOST, dead_ends
    hot = nobody = faces_of(empty(allowed))
    broken, easy, favourites = NO_CLAUSE, empty(allowed), above(work.merit, EVEN + NAMES)
    while True:
        choices = empty(allowed)
        if broken == NO_CLAUSE:
            choices = easy = easy & allowed & ~_decided(allowed)  # Those that are still open.
            if not easy:
                cleared, position = relax(work, position, _decided(allowed), ~nobody, nobody)
                if cleared:
                    store(work.level_allowed, 0, allowed)  # For `_read_partners`.
                    return WON, dead_ends
                choices, easy = _choices(position, allowed, hot, favourites)
            _save(work, level, position, allowed, events)
        if choices:
            clause = _choose(work, choices, easy)
            face, source, level = faces_of(clause), level, level + 1
        else:
            is_new, easy = broken == NO_CLAUSE, empty(easy)
            if is_new:
                cause = explain(work, events, position, allowed)
            else:
                cause = set_at(work.clauses, broken)
            level = level_broken(work, level, cause)
            if level == 0:
                return LOST, dead_ends
            dead_ends += 1
            if dead_ends > effort or stop_requested(stop):
                return UNDECIDED, dead_ends
            while count + 2 > clause_limit(dead_ends):
                count = forget(work, count)
            clause, face, involved, count = learn(work, log, count, events, level, cause, is_new)
            hot = bump_activity(work, involved)
            source = level = level_broken(work, level - 1, clause & ~face)
            position, allowed, events = _restore(work, level)
            count_new_clauses(work, count, level, allowed)
        allowed = narrow(work, events, allowed, face, clause)
        broken, events, allowed = propagate(work, count, events + 1, source, level, allowed)


@step
def _read_partners(work: Workspace, partners: NDArray[np.int16]) -> None:
    """After WON, write each tile's partner in a winning pairing."""
    allowed = set_at(work.level_allowed, 0)
    for face in range(work.tiles.shape[1]):
        for copy in range(4):
            if work.tiles[copy, face] != GONE:
                other = copy ^ lowest_bit(nibble(allowed, face)) + 1
                partners[work.tiles[copy, face]] = work.tiles[other, face]


@kernel
def decide_rows(
    work: Workspace,
    log: ProofLog,
    faces: Faces,
    wanted: NDArray[np.bool_],
    effort: int,
    stop: StopFlag,
    found: Findings,
) -> None:
    """Fill in the findings of the wanted rows, but for the partners of gone tiles."""
    for row in range(len(faces)):
        if wanted[row] and not stop_requested(stop):
            verdict, found.dead_ends[row] = _decide(work, log, faces[row], effort, stop)
            found.verdicts[row] = verdict
            if found.partners.size and verdict == WON:
                _read_partners(work, found.partners[row])
