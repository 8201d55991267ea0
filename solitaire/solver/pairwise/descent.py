"""The general solver's search (CDCL): play on, learn a clause from each dead end, and jump back."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import count_bits, lowest_bit, stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ...deal import Faces
from ...layout import Layout
from .clauses import (
    DEPTH,
    DRAFT,
    DRAFTED,
    LEVEL,
    POOL_END,
    RULES_END,
    Clauses,
    assign,
    draft,
    forget,
    new_clauses,
    pool_room,
    propagate,
    resolve,
    retract,
    store_draft,
    together,
)
from .play import (
    BIT,
    ESSENTIAL,
    FACE,
    FACE_COUNT,
    LEFT,
    OPTIONS,
    REACHED,
    REMOVED,
    SIZE,
    TAKEN,
    TAKEN_COUNT,
    Play,
    lay_out,
    new_play,
    stays_stuck_without,
    take,
    take_back,
)
from .proof_log import log_draft

_RESTART_INTERVAL = 64
_URGENCY_GROWTH = 1.05
_POOL_GROWTH = 4


class Search(NamedTuple):
    """One thread's memory for solving deals of one layout."""

    play: Play
    clauses: Clauses
    burden: NDArray[np.float64]
    """How much of the layout each tile holds back, from 0 to 1."""
    urgency: NDArray[np.float64]
    """The burden, plus more for each dead end that the tile was essential to."""
    taken_before: NDArray[np.int64]
    """For each depth, the number of tiles removed before going deeper."""
    best: NDArray[np.int16]
    """The tiles of the best play found, in the order of their removal."""
    dead_ends: NDArray[np.int64]
    """One count, of all those met so far."""
    log: NDArray[np.int32]
    """For a proof; see `proof_log.py`."""


def new_search(layout: Layout) -> Search:
    above, left, right = layout.blockers
    # A side neighbour counts for half, since the held tile may leave by its other side.
    burden = np.ones(len(layout))
    for _ in range(layout.levels + 2):
        burden = 1 + burden @ (above / np.maximum(above.sum(axis=1, keepdims=True), 1))
    burden += (left | right).sum(axis=0) / 2
    size = len(layout)
    return Search(
        new_play(layout),
        new_clauses(size),
        burden / burden.max(),
        np.zeros(size),
        np.zeros(4 * size, np.int64),
        np.zeros(size, np.int16),
        np.zeros(1, np.int64),
        np.zeros(1, np.int32),
    )


@kernel
def _state_rules(clauses: Clauses, tiles: NDArray[np.int64], faces: NDArray[np.int64]) -> None:
    """Start from one clause a tile: it has a partner."""
    truth, watchers, _, pairs, counts = clauses
    for literal in range(len(truth)):
        truth[literal] = watchers[literal] = 0
    for item in range(len(counts)):
        counts[item] = 0
    counts[POOL_END] = 1  # 0 ends a watch list.
    for tile in range(len(faces)):
        face = tiles[tile, FACE]
        if tiles[tile, BIT] and faces[face, SIZE] > 2:
            counts[DRAFTED] = 0
            for copy in range(faces[face, SIZE]):
                if faces[face, copy] != tile:
                    draft(pairs, counts, together(tiles, tile, faces[face, copy]))
            store_draft(clauses)
    counts[RULES_END] = counts[POOL_END]


@kernel
def _play_on(play: Play, urgency: NDArray[np.float64]) -> int:
    """Play the settled pairs. Return the most urgent open pair that is free, or -1."""
    _, _, tiles, faces, counts = play
    choice, before = -1, -1
    while before != counts[TAKEN_COUNT]:
        choice, before, highest = -1, counts[TAKEN_COUNT], -1.0
        for face in range(counts[FACE_COUNT]):
            ready = faces[face, REACHED] & ~faces[face, REMOVED]
            safe = count_bits(faces[face, REACHED]) == faces[face, SIZE]
            while ready:
                tile = faces[face, lowest_bit(ready)]
                options = tiles[tile, OPTIONS]
                partners = options & ready
                ready &= ready - 1
                if partners and count_bits(options) == 1:
                    take(play, tile)
                    if options != tiles[tile, BIT]:
                        take(play, faces[face, lowest_bit(options)])
                        ready ^= options
                    continue
                while partners:
                    other = faces[face, lowest_bit(partners)]
                    partners &= partners - 1
                    score = np.inf if safe else urgency[tile] + urgency[other]
                    if score > highest:
                        choice, highest = together(tiles, tile, other), score
    return choice


@kernel
def _explain(play: Play, clauses: Clauses, goal: int) -> None:
    """Draft a clause that this dead end breaks, and that any play down to `goal` tiles obeys.

    Such a play must remove some tile beyond the stuck position. The first one is free there, and
    its partner is free or removed. Growing the position while it stays stuck leaves few such pairs.
    """
    _, _, tiles, faces, counts = play
    pairs = clauses.pairs
    for face in range(counts[FACE_COUNT]):
        faces[face, ESSENTIAL] = 0
    while True:
        newest, deepest = -1, -1
        for face in range(counts[FACE_COUNT]):
            reached = faces[face, REACHED]
            waiting = reached & ~faces[face, REMOVED] & ~faces[face, ESSENTIAL]
            while waiting:
                tile = faces[face, lowest_bit(waiting)]
                waiting &= waiting - 1
                others = reached ^ tiles[tile, BIT]
                while others:
                    level = pairs[
                        together(tiles, tile, faces[face, lowest_bit(others)]) >> 1, LEVEL
                    ]
                    others &= others - 1
                    if level > deepest:
                        newest, deepest = tile, level
        if newest < 0:
            break
        stays_stuck_without(play, newest, goal)
    clauses.counts[DRAFTED] = 0
    for face in range(counts[FACE_COUNT]):
        waiting, others = faces[face, ESSENTIAL], faces[face, REACHED]
        while waiting:
            tile = faces[face, lowest_bit(waiting)]
            waiting &= waiting - 1
            others ^= tiles[tile, BIT]
            for copy in range(faces[face, SIZE]):
                if others >> copy & 1:
                    draft(pairs, clauses.counts, together(tiles, tile, faces[face, copy]))


@kernel
def _descend(
    search: Search, numbers: Faces, goal: int, enough: int, effort: int, stop: StopFlag
) -> tuple[int, bool]:
    play, clauses, burden, urgency, taken_before, best, all_dead_ends, log = search
    _, _, tiles, faces, progress = play
    pairs, counts = clauses.pairs, clauses.counts
    lay_out(play, numbers)
    _state_rules(clauses, tiles, faces)
    log[0] = 1
    for tile in range(len(numbers)):
        urgency[tile] = burden[tile]
    fewest, dead_ends, bump = -1, 0, 1.0
    while True:
        stuck = propagate(clauses, tiles, faces)
        if stuck:
            choice = _play_on(play, urgency)
            if choice >= 0:
                taken_before[counts[DEPTH]] = progress[TAKEN_COUNT]
                counts[DEPTH] += 1
                assign(clauses, tiles, faces, choice, 0)
                continue
            if progress[LEFT] <= goal:
                fewest, goal = progress[LEFT], progress[LEFT] - 2
                for place in range(progress[TAKEN_COUNT]):
                    best[place] = tiles[place, TAKEN]
                if fewest <= enough:
                    return fewest, True
            _explain(play, clauses, goal)
            bump *= _URGENCY_GROWTH
            for tile in range(len(numbers)):
                if faces[tiles[tile, FACE], ESSENTIAL] & tiles[tile, BIT]:
                    urgency[tile] += bump
                if bump > 1e100:
                    urgency[tile] = burden[tile] + urgency[tile] / bump
            bump = 1.0 if bump > 1e100 else bump
        depth = 0
        for place in range(counts[DRAFTED]):
            depth = max(depth, pairs[pairs[place, DRAFT] >> 1, LEVEL])
        if depth == 0:
            return fewest, True
        dead_ends += 1
        all_dead_ends[0] += 1
        if dead_ends > effort or stop_requested(stop):
            return fewest, False
        if stuck:
            store_draft(clauses)
            log_draft(log, pairs, counts)
        resolve(clauses, depth)
        learned = store_draft(clauses)
        log_draft(log, pairs, counts)
        depth = pairs[pairs[1, DRAFT] >> 1, LEVEL] if counts[DRAFTED] > 1 else 0
        retract(clauses, tiles, faces, depth)
        assign(clauses, tiles, faces, pairs[0, DRAFT], learned)
        full = counts[POOL_END] > pool_room(clauses)
        if full or dead_ends % _RESTART_INTERVAL == 0:
            depth = 0
            retract(clauses, tiles, faces, depth)
            if full:
                forget(clauses)
        take_back(play, taken_before[depth])


@kernel
def _descend_rows(
    search: Search,
    rows: Faces,
    goal: int,
    enough: int,
    effort: int,
    stop: StopFlag,
    left: NDArray[np.int64],
    proven: NDArray[np.bool_],
) -> None:
    for row in range(len(rows)):
        if not stop_requested(stop):
            left[row], proven[row] = _descend(search, rows[row], goal, enough, effort, stop)


def descend(
    search: Search, rows: Faces, effort: int, stop: StopFlag, goal: int = 0, enough: int = 0
) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """For each row, seek the play that leaves the fewest tiles, if that is `goal` or fewer.

    Return how many each leaves, or -1 for no such play, and whether that is proven. A play that
    leaves `enough` tiles ends a search, as do `effort` dead ends and `stop`.
    """
    left, proven = np.full(len(rows), -1), np.zeros(len(rows), np.bool_)
    # Restarting and forgetting can go round in circles. So a pool serves for as many dead ends as
    # it has places, and the search then begins again with a larger one, until one is enough.
    patience = len(search.clauses.pool)
    _descend_rows(search, rows, goal, enough, min(effort, patience), stop, left, proven)
    for row in np.flatnonzero(~proven).tolist():
        if effort <= patience or stop[0]:
            break
        roomier = search._replace(clauses=new_clauses(rows.shape[1], _POOL_GROWTH * patience))
        better = goal if left[row] < 0 else int(left[row]) - 2
        (found,), (proven[row],) = descend(
            roomier, rows[row : row + 1], effort - patience, stop, better, enough
        )
        left[row] = left[row] if found < 0 else found
    return left, proven
