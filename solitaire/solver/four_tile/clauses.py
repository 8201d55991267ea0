"""The store of learned clauses, and what they force as faces narrow."""

import numpy as np

from ....framework.jit.intrinsics import lowest_bit
from ....framework.jit.kernel import kernel
from .bits import (
    FaceSet,
    Pairings,
    but_first,
    count_faces,
    faces_of,
    first_face,
    nibble,
    pairings_at,
    store,
)
from .relaxation import step
from .workspace import MAX_CLAUSES, Clauses, Trail

NO_CLAUSE = -1
FIRST_CLAUSE_LIMIT = 1536


@step
def narrow(
    trail: Trail, event: int, allowed: Pairings, face: FaceSet, clause: Pairings
) -> Pairings:
    """Allow one face only its pairings in `clause`, and record that."""
    trail.faces[event] = first_face(face)
    store(trail.before, event, allowed)
    store(trail.reasons, event, clause)
    return allowed & (clause | ~face)


@kernel(inner=True)
def remember(clauses: Clauses, number: int, clause: Pairings) -> None:
    word, place = number >> 6, np.uint64(number & 63)
    if place == 0:
        for column in range(clauses.naming.shape[1]):
            clauses.naming[word, column] = 0
        for level in range(clauses.met.shape[1]):
            clauses.met[word, level] = 0
    store(clauses.pairings, number, clause)
    faces = faces_of(clause)
    while faces:
        face = first_face(faces)
        named = nibble(clause, face)
        for pairing in range(3):
            clauses.naming[word, 4 * face + pairing] |= np.uint64(named >> pairing & 1) << place
        faces = but_first(faces)


@kernel(inner=True)
def forget(clauses: Clauses, count: int) -> int:
    """Keep at most half the clauses, none longer than the mean, and return how many."""
    total = 0
    for number in range(count):
        total += count_faces(faces_of(pairings_at(clauses.pairings, number)))
    kept = 0
    for number in range(count):
        clause = pairings_at(clauses.pairings, number)
        if count_faces(faces_of(clause)) * count <= total and 2 * kept < count:
            remember(clauses, kept, clause)
            kept += 1
    return kept


@step
def clause_limit(dead_ends: int) -> int:
    """A small store propagates fast, but a long proof needs more, so the limit grows slowly."""
    return min(FIRST_CLAUSE_LIMIT + dead_ends // 4, MAX_CLAUSES)


@step
def open_level(clauses: Clauses, count: int, level: int) -> None:
    """What was met before a decision is still met after it."""
    for word in range((count + 63) >> 6):
        clauses.met[word, level] = clauses.met[word, level - 1]


@step
def propagate(
    clauses: Clauses, count: int, trail: Trail, events: int, level: int, allowed: Pairings
) -> tuple[int, int, Pairings]:
    """Follow up the newest event: a clause that only one face can still meet narrows that face.

    Returns a clause that no face can meet, or NO_CLAUSE; the events; and the pairings left.
    """
    event = events - 1
    while event < events:
        face = trail.faces[event]
        event += 1
        banned = nibble(~allowed, face)
        for word in range((count + 63) >> 6):
            touched, met = np.uint64(0), ~np.uint64(0)
            for pairing in range(3):
                naming = clauses.naming[word, 4 * face + pairing]
                if_banned = np.uint64(-(banned >> pairing & 1))
                touched |= naming & if_banned
                met &= naming | if_banned
            clauses.met[word, level] |= met
            touched &= ~clauses.met[word, level]
            while touched:
                number = 64 * word + lowest_bit(touched)
                touched &= touched - np.uint64(1)
                clause = pairings_at(clauses.pairings, number)
                able = faces_of(clause & allowed)
                if but_first(able):
                    continue
                if not able:
                    return number, events, allowed
                if able & allowed & ~clause:
                    allowed = narrow(trail, events, allowed, able, clause)
                    events += 1
    return NO_CLAUSE, events, allowed
