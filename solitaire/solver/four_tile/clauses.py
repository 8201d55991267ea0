"""The four-tile solver's learned clauses, and unit propagation over the pairings of faces.

Each clause counts the faces that can still meet it. The counters are bit-sliced, so an event
lowers those of a whole block of clauses at once, and a clause is read only when one face is left.
Every level has its own counters, so a backjump undoes nothing.
"""

import numpy as np

from ....framework.jit import wide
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
from .workspace import BLOCK, COUNTER_BITS, MAX_CLAUSES, Workspace

NO_CLAUSE = -1
FIRST_CLAUSE_LIMIT = 4096
_MOST_SPARE = 2**COUNTER_BITS - 1


@step
def narrow(
    work: Workspace, event: int, allowed: Pairings, face: FaceSet, clause: Pairings
) -> Pairings:
    """Allow one face only its pairings in `clause`, and record that."""
    work.event_faces[np.uint32(event)] = first_face(face)
    store(work.event_before, event, allowed)
    store(work.event_reasons, event, clause)
    return allowed & (clause | ~face)


@step
def _place(number: int) -> tuple[int, int, np.uint64]:
    """A clause's block, its word in the block, and its bit in the word."""
    unsigned = as_int(np.uint32(number))  # Spares each use as an index its test for a sign.
    return unsigned // BLOCK, unsigned % BLOCK // 64, np.uint64(unsigned % 64)


@kernel
def remember(work: Workspace, number: int, clause: Pairings) -> None:
    block, word, bit = _place(number)
    if number % BLOCK == 0:
        for row in range(3 * work.naming.shape[0]):
            wide.store(work.naming, work.naming.shape[2] * row + block, wide.zeros())
    store(work.clauses, number, clause)
    faces = faces_of(clause)
    while faces:
        face = np.uint32(first_face(faces))
        named = nibble(clause, face)
        for pairing in range(3):
            work.naming[face, pairing, block, word] |= np.uint64(named >> pairing & 1) << bit
        faces = but_first(faces)


@kernel
def forget(work: Workspace, count: int) -> int:
    """Keep the clauses that are shorter than the mean, and return how many."""
    total = kept = 0
    for number in range(count):
        total += count_faces(faces_of(set_at(work.clauses, number)))
    for number in range(count):
        clause = set_at(work.clauses, number)
        if count_faces(faces_of(clause)) * count < total:
            remember(work, kept, clause)
            kept += 1
    for level in range(len(work.level_counted)):
        work.level_counted[level] = 0
    return kept


@step
def clause_limit(dead_ends: int) -> int:
    """A small store propagates fast, but a long proof needs more, so the limit grows slowly."""
    return min(FIRST_CLAUSE_LIMIT + dead_ends // 4, MAX_CLAUSES)


@step
def count_new_clauses(work: Workspace, count: int, level: int, allowed: Pairings) -> None:
    """Set a level's counters for the clauses learned since the search was last at it.

    A counter holds the faces beyond two. It wraps round, so a long clause is also read too soon.
    """
    now = np.uint32(level)
    for number in range(work.level_counted[now], count):
        clause = set_at(work.clauses, number)
        able = faces_of(clause & allowed)
        spare = max(count_faces(able) - 2, 0)
        spare |= _MOST_SPARE * bool(able & ~faces_of(allowed & ~clause))  # It is met already.
        block, word, bit = _place(number)
        for digit in range(COUNTER_BITS):
            others = work.counters[now, block, digit, word] & ~(np.uint64(1) << bit)
            work.counters[now, block, digit, word] = others | np.uint64(spare >> digit & 1) << bit


@step
def _naming(work: Workspace, face: int, pairing: int, block: int) -> wide.Wide:
    return wide.load(work.naming, (3 * face + pairing) * work.naming.shape[2] + block)


@step
def _lower_counters(
    work: Workspace, block: int, source: int, level: int, face: int, lost: int, kept: int
) -> wide.Wide:
    """Count a face's loss of pairings in a block. Return the clauses whose counters run out."""
    # Each of `lost` and `kept` has one or two pairings, as bits: a lowest and a highest.
    first_kept = _naming(work, face, lowest_bit(kept), block)
    last_kept = _naming(work, face, min(kept >> 1, 2), block)
    borrow = _naming(work, face, lowest_bit(lost), block)
    borrow |= _naming(work, face, min(lost >> 1, 2), block)
    borrow &= ~(first_kept | last_kept)
    blocks = work.counters.shape[1]
    for digit in range(COUNTER_BITS):
        bits = wide.load(work.counters, COUNTER_BITS * (blocks * source + block) + digit)
        if digit == COUNTER_BITS - 1:
            bits |= first_kept & last_kept  # A clause that is met need not run out.
        wide.store(work.counters, COUNTER_BITS * (blocks * level + block) + digit, bits ^ borrow)
        borrow &= ~bits
    return borrow


@step
def propagate(
    work: Workspace, count: int, events: int, source: int, level: int, allowed: Pairings
) -> tuple[int, int, Pairings]:
    """Follow up the newest event: a clause that only one face can still meet narrows that face.

    The counters of `level` start from those of the level `source`. Returns a clause that no face
    can meet, or NO_CLAUSE; the events; and the pairings left.
    """
    work.level_counted[np.uint32(level)] = count
    event = events - 1
    while count and event < events:
        face = as_int(work.event_faces[np.uint32(event)])
        had = nibble(set_at(work.event_before, event), face)
        kept = had & nibble(set_at(work.event_reasons, event), face)
        for block in range(np.uint32(count + BLOCK - 1) // BLOCK):
            run_out = _lower_counters(work, block, source, level, face, had ^ kept, kept)
            while run_out:
                place, run_out = wide.take_lowest(run_out)
                clause = set_at(work.clauses, BLOCK * block + place)
                able = faces_of(clause & allowed)
                if not able:
                    return BLOCK * block + place, events, allowed
                if not but_first(able) and able & allowed & ~clause:
                    allowed = narrow(work, events, allowed, able, clause)
                    events += 1
        event, source = event + 1, level
    return NO_CLAUSE, events, allowed
