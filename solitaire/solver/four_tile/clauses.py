"""The four-tile solver's learned clauses, and unit propagation over the pairings of faces."""

import numpy as np

from ....framework.jit.intrinsics import as_int, lowest_bit
from ....framework.jit.kernel import kernel
from .bits import (
    FaceSet,
    Pairings,
    but_first,
    count_faces,
    faces_of,
    first_face,
    nibble,
    set_at,
    store,
)
from .relaxation import step
from .workspace import MAX_CLAUSES, Workspace

NO_CLAUSE = -1
FIRST_CLAUSE_LIMIT = 1536


@step
def narrow(
    work: Workspace, event: int, allowed: Pairings, face: FaceSet, clause: Pairings
) -> Pairings:
    """Allow one face only its pairings in `clause`, and record that."""
    work.event_faces[np.uint32(event)] = first_face(face)
    store(work.event_before, event, allowed)
    store(work.event_reasons, event, clause)
    return allowed & (clause | ~face)


@kernel(inner=True)
def remember(work: Workspace, number: int, clause: Pairings) -> None:
    word, place = np.uint32(number >> 6), np.uint64(number & 63)
    if place == 0:
        for face in range(work.naming.shape[1]):
            for pairing in range(4):
                work.naming[word, face, pairing] = 0
        for level in range(work.met.shape[1]):
            work.met[word, level] = 0
    store(work.clauses, number, clause)
    faces = faces_of(clause)
    while faces:
        face = first_face(faces)
        named = nibble(clause, face)
        for pairing in range(3):
            work.naming[word, face, pairing] |= np.uint64(named >> pairing & 1) << place
        faces = but_first(faces)


@kernel(inner=True)
def forget(work: Workspace, count: int) -> int:
    """Keep at most half the clauses, none longer than the mean, and return how many."""
    total = 0
    for number in range(count):
        total += count_faces(faces_of(set_at(work.clauses, number)))
    kept = as_int(0)
    for number in range(count):
        clause = set_at(work.clauses, number)
        if count_faces(faces_of(clause)) * count <= total and 2 * kept < count:
            remember(work, kept, clause)
            kept += 1
    return kept


@step
def clause_limit(dead_ends: int) -> int:
    """A small store propagates fast, but a long proof needs more, so the limit grows slowly."""
    return min(FIRST_CLAUSE_LIMIT + dead_ends // 4, MAX_CLAUSES)


@step
def open_level(work: Workspace, count: int, level: int) -> None:
    """What was met before a decision is still met after it."""
    for word in range((count + 63) >> 6):
        work.met[word, np.uint32(level)] = work.met[word, np.uint32(level - 1)]


@step
def propagate(
    work: Workspace, count: int, events: int, level: int, allowed: Pairings
) -> tuple[int, int, Pairings]:
    """Follow up the newest event: a clause that only one face can still meet narrows that face.

    Returns a clause that no face can meet, or NO_CLAUSE; the events; and the pairings left.
    """
    event, now = events - 1, np.uint32(level)
    while event < events:
        face = work.event_faces[np.uint32(event)]
        event += 1
        banned = nibble(~allowed, face)
        for word in range((count + 63) >> 6):
            touched, met = np.uint64(0), ~np.uint64(0)
            for pairing in range(3):
                naming = work.naming[word, face, pairing]
                if_banned = np.uint64(-(banned >> pairing & 1))
                touched |= naming & if_banned
                met &= naming | if_banned
            work.met[word, now] |= met
            touched &= ~work.met[word, now]
            while touched:
                number = 64 * word + lowest_bit(touched)
                touched &= touched - np.uint64(1)
                clause = set_at(work.clauses, number)
                able = faces_of(clause & allowed)
                if but_first(able):
                    continue
                if not able:
                    return number, events, allowed
                if able & allowed & ~clause:
                    allowed = narrow(work, events, allowed, able, clause)
                    events += 1
    return NO_CLAUSE, events, allowed
