"""Learning from a dead end: why it is one, and how far back to go."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .bits import (
    FaceSet,
    Pairings,
    but_first,
    empty,
    faces_of,
    first_face,
    just,
    nibble,
    pairings_at,
)
from .clauses import remember
from .diary import note
from .relaxation import Relaxed, open_pairings, relax, step
from .workspace import Levels, Trail, Workspace

ACTIVITY_STEP, ACTIVITY_DECAY = 2.0, 0.95
HOT_ACTIVITY = 16.0  # That of a face in two fifths of the recent dead ends.


@step
def explain(
    lifts: NDArray[Any],
    levels: Levels,
    trail: Trail,
    events: int,
    position: Relaxed,
    allowed: Pairings,
) -> Pairings:
    """A clause that a stuck position breaks, over as few and as old faces as will do.

    Newest first, each face gets back all that it had before any decision, if the board stays stuck.
    """
    possible = pairings_at(levels.allowed, 0)
    clause = open_pairings(position) & possible
    blamed = tried = faces_of(empty(allowed))
    for event in range(events - 1, levels.events[0] - 1, -1):
        face = just(trail.faces[event], allowed)
        would_move = face & faces_of(clause) & ~tried
        tried |= face
        if would_move:
            # Moving a blamed face nearly always clears the board, so a trial stops there.
            clears, further = relax(lifts, position, allowed | possible & tried & ~blamed, blamed)
            if clears:
                blamed |= face
            else:
                position, clause = further, open_pairings(further) & possible
    return clause


@step
def level_broken(levels: Levels, level: int, clause: Pairings) -> int:
    """The first level, up to `level`, that allows no pairing of a clause."""
    while level > 0 and not clause & pairings_at(levels.allowed, level - 1):
        level -= 1
    return level


@step
def _resolve(
    trail: Trail, events: int, clause: Pairings, earlier: Pairings
) -> tuple[Pairings, FaceSet]:
    """Trade forced faces for their reasons, until just one face has narrowed since `earlier`.

    That face is the first unique implication point. Also returns every face met on the way.
    """
    involved = faces_of(clause)
    while but_first(faces_of(clause & earlier)):
        events -= 1
        face = just(trail.faces[events], clause)
        if clause & pairings_at(trail.before, events) & face:
            reason = pairings_at(trail.reasons, events)
            clause = (clause | reason) & ~face | clause & reason
            involved |= faces_of(clause)
    return clause, involved


@step
def heed(activity: NDArray[np.float32], involved: FaceSet, hot: FaceSet) -> FaceSet:
    """Count a dead end towards the faces involved, and return those that are now hot."""
    for face in range(len(activity)):
        # The floor keeps clear of subnormal numbers, which are slow.
        activity[face] = max(activity[face] * np.float32(ACTIVITY_DECAY), np.float32(1e-9))
    faces, hot = involved | hot, empty(hot)
    while faces:
        face = first_face(faces)
        activity[face] += np.float32(ACTIVITY_STEP) * np.float32(nibble(involved, face))
        hot |= just(face, hot) if activity[face] > np.float32(HOT_ACTIVITY) else empty(hot)
        faces = but_first(faces)
    return hot


@step
def learn(
    work: Workspace, count: int, events: int, level: int, cause: Pairings, cause_is_new: bool
) -> tuple[Pairings, FaceSet, FaceSet, int]:
    """Store the lesson of a clause that `level` breaks.

    Returns that lesson, the face that it forces at an earlier level, all the faces involved, and
    the count of clauses.
    """
    earlier = pairings_at(work.levels.allowed, level - 1)
    lesson, involved = _resolve(work.trail, events, cause, earlier)
    lesson &= pairings_at(work.levels.allowed, 0)
    if cause_is_new and bool(cause ^ lesson):
        remember(work.clauses, count, cause)
        note(work.diary, cause)
        count += 1
    remember(work.clauses, count, lesson)
    note(work.diary, lesson)
    return lesson, faces_of(lesson & earlier), involved, count + 1
