"""Conflict analysis for the four-tile solver: a clause from each dead end, and the backjump."""

import numpy as np

from .bits import (
    FaceSet,
    Pairings,
    but_first,
    empty,
    faces_of,
    first_face,
    just,
    set_at,
)
from .clauses import remember
from .proof_log import ProofLog, log_clause
from .relaxation import Relaxed, open_pairings, relax, relax_until_sure, step
from .scores import NAMES, POINT, above
from .workspace import Workspace

ACTIVITY_STEP, ACTIVITY_KEPT = 2 * POINT, 243  # Each dead end keeps this many 256ths.
HOT_ACTIVITY = 16 * POINT  # That of a face in two fifths of the recent dead ends.


@step
def explain(work: Workspace, events: int, position: Relaxed, allowed: Pairings) -> Pairings:
    """A clause that a stuck position breaks, over as few and as old faces as will do.

    Newest first, each face gets back all that it had before any decision, if the board stays stuck.
    """
    possible = set_at(work.level_allowed, 0)
    clause = open_pairings(position) & possible
    blamed = tried = nobody = faces_of(empty(allowed))
    untried, event = faces_of(clause), np.uint32(events)
    while untried:
        face = nobody
        while not face & untried:
            event -= np.uint32(1)
            face = just(work.event_faces[np.uint32(event)], allowed)
            tried |= face
        wider = allowed | possible & tried & ~blamed
        if blamed:  # Moving a blamed face nearly always clears the board, so a trial stops there.
            clears, further = relax(work, position, wider, nobody, blamed)
        else:
            clears, further = relax_until_sure(work, position, wider)
        if clears:
            blamed |= face
        else:
            position, clause = further, open_pairings(further) & possible
        untried = faces_of(clause) & ~tried
    return clause


@step
def level_broken(work: Workspace, level: int, clause: Pairings) -> int:
    """The first level, up to `level`, that allows no pairing of a clause."""
    while level > 0 and not clause & set_at(work.level_allowed, level - 1):
        level -= 1
    return level


@step
def _resolve(
    work: Workspace, events: int, clause: Pairings, earlier: Pairings
) -> tuple[Pairings, FaceSet]:
    """Trade forced faces for their reasons, until just one face has narrowed since `earlier`.

    That face is the first unique implication point. Also returns every face met on the way.
    """
    involved = faces_of(clause)
    while but_first(faces_of(clause & earlier)):
        events -= 1
        face = just(work.event_faces[np.uint32(events)], clause)
        if clause & set_at(work.event_before, events) & face:
            reason = set_at(work.event_reasons, events)
            clause = (clause | reason) & ~face | clause & reason
            involved |= faces_of(clause)
    return clause, involved


@step
def bump_activity(work: Workspace, involved: FaceSet) -> FaceSet:
    """Count a dead end towards the faces involved, and return those that are now hot."""
    for face in range(work.activity.shape[1]):
        work.activity[0, face] = np.int32(work.activity[0, face] * ACTIVITY_KEPT) >> 8 & ~NAMES
    while involved:
        work.activity[0, first_face(involved)] += ACTIVITY_STEP
        involved = but_first(involved)
    return above(work.activity, HOT_ACTIVITY)


@step
def learn(
    work: Workspace,
    log: ProofLog,
    count: int,
    events: int,
    level: int,
    cause: Pairings,
    cause_is_new: bool,
) -> tuple[Pairings, FaceSet, FaceSet, int]:
    """Learn a clause from one that `level` breaks, and store it.

    Returns that clause, the face that it forces at an earlier level, all the faces involved, and
    the count of clauses.
    """
    earlier = set_at(work.level_allowed, level - 1)
    learned, involved = _resolve(work, events, cause, earlier)
    learned &= set_at(work.level_allowed, 0)
    if cause_is_new and bool(cause ^ learned):
        remember(work, count, cause)
        log_clause(work, log, cause)
        count += 1
    remember(work, count, learned)
    log_clause(work, log, learned)
    return learned, faces_of(learned & earlier), involved, count + 1
