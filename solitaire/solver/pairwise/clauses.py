"""What is known about pairs: clauses with two watched literals, and learning from a conflict.

A pair's number is 8 × its lower tile + the copy of its higher tile. Twice that number is the
literal "these two leave together", and the next odd number denies it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import as_int
from ....framework.jit.kernel import kernel
from ...deal import MAX_COPIES
from .play import BIT, COPY, FACE, OPTIONS, SIZE

Numbers = NDArray[np.int64]

# The columns of `Clauses.pairs`. TRAIL and DRAFT are stacks of literals.
LEVEL, REASON, MARKED, TRAIL, DRAFT = range(5)
# The items of `Clauses.counts`.
DEPTH, ASSIGNED, PROPAGATED, DRAFTED, POOL_END, RULES_END = range(6)
# A clause in the pool is its length, the next clause on each of its two watch lists, and literals.
_LINKS, _LITERALS = 1, 3
_ROOM = 1 << 18
_SHORT = 10


class Clauses(NamedTuple):
    """A REASON is a clause's place in the pool, or ~literal for a pair that took the same tile."""

    truth: NDArray[np.int8]
    """For each literal: 1, -1, or 0 while it is open."""
    watchers: NDArray[np.int32]
    pool: NDArray[np.int32]
    pairs: Numbers
    counts: Numbers


def new_clauses(tiles: int, room: int = _ROOM) -> Clauses:
    pairs = MAX_COPIES * tiles
    return Clauses(
        np.zeros(2 * pairs, np.int8),
        np.zeros(2 * pairs, np.int32),
        np.empty(room + 2 * pairs, np.int32),  # The excess holds the two clauses of one conflict.
        np.zeros((pairs, DRAFT + 1), np.int64),
        np.zeros(RULES_END + 1, np.int64),
    )


@kernel
def together(tiles: Numbers, first: int, second: int) -> int:
    return 2 * (MAX_COPIES * min(first, second) + tiles[max(first, second), COPY])


@kernel
def _tiles_of(tiles: Numbers, faces: Numbers, literal: int) -> tuple[int, int]:
    low = literal // (2 * MAX_COPIES)
    return low, faces[tiles[low, FACE], literal // 2 % MAX_COPIES]


@kernel
def _toggle_option(tiles: Numbers, faces: Numbers, literal: int) -> None:
    low, high = _tiles_of(tiles, faces, literal)
    tiles[low, OPTIONS] ^= tiles[high, BIT]
    tiles[high, OPTIONS] ^= tiles[low, BIT]


@kernel
def assign(clauses: Clauses, tiles: Numbers, faces: Numbers, literal: int, reason: int) -> None:
    truth, _, _, pairs, counts = clauses
    truth[literal], truth[literal ^ 1] = 1, -1
    pairs[literal >> 1, LEVEL], pairs[literal >> 1, REASON] = counts[DEPTH], reason
    pairs[counts[ASSIGNED], TRAIL] = literal
    counts[ASSIGNED] += 1
    if literal & 1:
        _toggle_option(tiles, faces, literal)


@kernel
def retract(clauses: Clauses, tiles: Numbers, faces: Numbers, depth: int) -> None:
    """Reopen every pair that was settled deeper than `depth`."""
    truth, _, _, pairs, counts = clauses
    while counts[ASSIGNED] and pairs[pairs[counts[ASSIGNED] - 1, TRAIL] >> 1, LEVEL] > depth:
        counts[ASSIGNED] -= 1
        literal = pairs[counts[ASSIGNED], TRAIL]
        truth[literal] = truth[literal ^ 1] = 0
        if literal & 1:
            _toggle_option(tiles, faces, literal)
    counts[DEPTH], counts[PROPAGATED] = depth, min(counts[PROPAGATED], counts[ASSIGNED])


@kernel
def draft(pairs: Numbers, counts: Numbers, literal: int) -> None:
    pairs[counts[DRAFTED], DRAFT] = literal
    counts[DRAFTED] += 1


@kernel
def _watch(watchers: NDArray[np.int32], pool: NDArray[np.int32], clause: int) -> None:
    if pool[clause] > 1:
        for place in range(2):
            literal = pool[clause + _LITERALS + place]
            pool[clause + _LINKS + place], watchers[literal] = watchers[literal], clause


@kernel
def store_draft(clauses: Clauses) -> int:
    """Add the draft as a clause, with its two deepest literals first, and return its place."""
    _, watchers, pool, pairs, counts = clauses
    clause, length = counts[POOL_END], counts[DRAFTED]
    for place in range(length):
        deepest = place
        for other in range(place + 1, length if place < 2 else 0):
            if pairs[pairs[other, DRAFT] >> 1, LEVEL] > pairs[pairs[deepest, DRAFT] >> 1, LEVEL]:
                deepest = other
        pairs[place, DRAFT], pairs[deepest, DRAFT] = pairs[deepest, DRAFT], pairs[place, DRAFT]
        pool[clause + _LITERALS + place] = pairs[place, DRAFT]
    pool[clause] = length
    counts[POOL_END] += _LITERALS + length
    _watch(watchers, pool, clause)
    return clause


@kernel
def _exclude_rivals(clauses: Clauses, tiles: Numbers, faces: Numbers, literal: int) -> bool:
    """Deny the other pairs of a pair's two tiles. On a conflict, draft it and return False."""
    low, high = _tiles_of(tiles, faces, literal)
    face = tiles[low, FACE]
    for turn in range(2 * faces[face, SIZE]):
        other = faces[face, turn >> 1]
        if other in (low, high):
            continue
        rival = together(tiles, high if turn & 1 else low, other)
        if clauses.truth[rival] > 0:
            draft(clauses.pairs, clauses.counts, literal ^ 1)
            draft(clauses.pairs, clauses.counts, rival ^ 1)
            return False
        if clauses.truth[rival] == 0:
            assign(clauses, tiles, faces, rival ^ 1, ~literal)
    return True


@kernel
def propagate(clauses: Clauses, tiles: Numbers, faces: Numbers) -> bool:
    """Assign all that follows. On a conflict, draft the clause that fails and return False."""
    truth, watchers, pool, pairs, counts = clauses
    counts[DRAFTED] = 0
    while counts[PROPAGATED] < counts[ASSIGNED] and not counts[DRAFTED]:
        false = pairs[counts[PROPAGATED], TRAIL] ^ 1
        counts[PROPAGATED] += 1
        if false & 1 and not _exclude_rivals(clauses, tiles, faces, false ^ 1):
            break
        following = as_int(watchers[false])
        watchers[false] = 0
        while following:
            clause = following
            first, end = clause + _LITERALS, clause + _LITERALS + pool[clause]
            place = 0 if pool[first] == false else 1
            following, other = as_int(pool[clause + _LINKS + place]), pool[first + 1 - place]
            if truth[other] <= 0 and not counts[DRAFTED]:
                spare = first + 2
                while spare < end and truth[pool[spare]] < 0:
                    spare += 1
                if spare < end:
                    pool[first + place], pool[spare] = pool[spare], false
                elif truth[other] == 0:
                    assign(clauses, tiles, faces, as_int(other), clause)
                else:
                    for item in range(first, end):
                        draft(pairs, counts, as_int(pool[item]))
            watched = pool[first + place]
            pool[clause + _LINKS + place], watchers[watched] = watchers[watched], clause
    return counts[DRAFTED] == 0


@kernel
def _mark(pairs: Numbers, counts: Numbers, literal: int, depth: int) -> int:
    """Take a false literal into a resolution. Return 1 if it is still to be resolved."""
    pair = literal >> 1
    if pairs[pair, MARKED] or pairs[pair, LEVEL] == 0:
        return 0
    pairs[pair, MARKED] = 1
    if pairs[pair, LEVEL] == depth:
        return 1
    draft(pairs, counts, literal)
    return 0


@kernel
def resolve(clauses: Clauses, depth: int) -> None:
    """Resolve the drafted conflict to its first unique implication point at `depth`."""
    _, _, pool, pairs, counts = clauses
    length, unresolved = counts[DRAFTED], 0
    counts[DRAFTED] = 0
    for place in range(length):
        unresolved += _mark(pairs, counts, pairs[place, DRAFT], depth)
    for place in range(counts[ASSIGNED] - 1, -1, -1):
        literal = pairs[place, TRAIL]
        if not pairs[literal >> 1, MARKED]:
            continue
        unresolved -= 1
        if unresolved == 0:
            draft(pairs, counts, literal ^ 1)
            break
        reason = pairs[literal >> 1, REASON]
        if reason < 0:
            unresolved += _mark(pairs, counts, ~reason ^ 1, depth)
        else:
            for item in range(reason + _LITERALS, reason + _LITERALS + pool[reason]):
                unresolved += _mark(pairs, counts, as_int(pool[item]), depth)
        pairs[literal >> 1, MARKED] = 0
    for place in range(counts[DRAFTED]):
        pairs[pairs[place, DRAFT] >> 1, MARKED] = 0


@kernel
def pool_room(clauses: Clauses) -> int:
    return len(clauses.pool) - 2 * len(clauses.pairs)


@kernel
def forget(clauses: Clauses) -> None:
    """At depth 0, make room. Keep the rules, the newest clauses, and short ones while they fit."""
    _, watchers, pool, _, counts = clauses
    for literal in range(len(watchers)):
        watchers[literal] = 0
    clause = kept = 1
    room = pool_room(clauses)
    while clause < counts[POOL_END]:
        span = _LITERALS + pool[clause]
        short = pool[clause] <= _SHORT and kept < room // 2
        if short or clause < counts[RULES_END] or clause > room * 3 // 4:
            for item in range(span):
                pool[kept + item] = pool[clause + item]
            _watch(watchers, pool, kept)
            kept += span
        clause += span
    counts[POOL_END] = kept
