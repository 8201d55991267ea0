"""A short reason for an unwinnable deal: the faces that lock each other."""

from collections.abc import Hashable
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...framework.jit.stop import StopFlag, interruptible
from ..deal import Deal, Move, match_group
from ..layout import Layout
from ..shape import burial_depths
from ..solver import LOST, NO_LIMIT, UNDECIDED, Judge, Solution, checked_effort, solve
from .reasons import lock_sentence, reachable

QUICK_BUDGET = 50_000
"""The dead ends that `quick_lock` may meet in all of its searches."""
_RETRIES = 4
_BEST_PLAY_EFFORT = 2000


class Lock(NamedTuple):
    faces: dict[Hashable, tuple[int, ...]]
    minimal: bool
    """Whether each face is proven to be needed."""
    short: bool
    """False if the limits left all the deal's faces in the lock, which then explains nothing."""


def locking_faces(deal: Deal, *, effort: int | None = None) -> dict[Hashable, tuple[int, ...]]:
    """The faces that make a deal unwinnable, each with its tiles; none for a winnable deal.

    The deal would be lost even if every other tile could leave alone, as soon as it is free. No
    face can be dropped from the set, unless `effort` dead ends were too few to tell.
    """
    if solve(deal, effort=effort).winnable:
        return {}
    return _lock(deal, checked_effort(effort), NO_LIMIT).faces


def why_unwinnable(deal: Deal, *, effort: int | None = None) -> str:
    """A sentence that says how a deal's `locking_faces` lock; empty for a winnable deal."""
    faces = locking_faces(deal, effort=effort)
    return lock_sentence(deal, faces) if faces else ""


def quick_lock(lost: Deal, effort: int | None = None) -> Lock:
    """The lock of a deal known to be lost. `effort` can lower its fixed budget, not raise it."""
    return _lock(lost, checked_effort(effort), QUICK_BUDGET)


class Explanation(NamedTuple):
    verdict: str
    """With the reason, if there is one."""
    moves: list[Move]
    locking: tuple[Hashable, ...] = ()
    reason: str | None = None


def explained(solution: Solution, effort: int | None, most_tiles: int) -> Explanation:
    """What a picture says of a solution: for a loss, also the faces that lock, and how.

    A lock of more than `most_tiles` is hard to follow, so it comes with the best play found.
    """
    deal, verdict, moves = solution.deal, solution.verdict, solution.moves
    if not solution.decided or solution.winnable:
        return Explanation(verdict, moves)
    lock = quick_lock(deal, effort)
    reason = lock_sentence(deal, lock.faces) if lock.short else None
    verdict += f": {reason}" if reason else "; no locking faces found within the effort limit"
    if not moves and sum(map(len, lock.faces.values())) > most_tiles:
        limit = min(checked_effort(effort), _BEST_PLAY_EFFORT)
        moves, _ = interruptible(partial(Judge(deal.layout).best_play, deal.face_numbers, limit))
        verdict += f". The best play found leaves {len(deal.faces) - 2 * len(moves)} tiles"
    return Explanation(verdict, moves, tuple(lock.faces) if reason else (), reason)


def _lock(lost: Deal, effort: int, budget: int) -> Lock:
    return interruptible(lambda stop: _Shrinker(lost, effort, budget, stop).smallest())


def _locks_itself(layout: Layout, face: tuple[int, ...]) -> bool:
    @cache
    def is_lost(tiles: frozenset[int]) -> bool:
        pairs = combinations(tiles & reachable(layout, tiles), 2)
        return bool(tiles) and all(is_lost(tiles.difference(pair)) for pair in pairs)

    return is_lost(frozenset(face))


class _Shrinker:
    """Starts from all the faces of a lost deal, and drops those that it stays lost without."""

    def __init__(self, deal: Deal, effort: int, budget: int, stop: StopFlag) -> None:
        self._deal, self._effort, self._budget, self._stop = deal, effort, budget, stop
        self._judge = Judge(deal.layout)

    def smallest(self) -> Lock:
        # A face with few buried tiles seldom locks anything, so those are dropped first.
        deal, numbers = self._deal, self._deal.face_numbers
        faces = np.argsort(np.bincount(numbers, burial_depths(deal.layout)), kind="stable").tolist()
        tiles = {face: tuple(np.flatnonzero(numbers == face).tolist()) for face in faces}
        # Most locks are one face, and to find those needs no solver to be compiled.
        alone = next((f for f in reversed(faces) if _locks_itself(deal.layout, tiles[f])), None)
        kept, minimal = self._shrunk(faces) if alone is None else ([alone], True)
        named = {match_group(deal.faces[tiles[face][0]]): tiles[face] for face in sorted(kept)}
        return Lock(named, minimal, short=minimal or len(kept) < len(faces))

    def _shrunk(self, faces: list[int]) -> tuple[list[int], bool]:
        kept, minimal = self._without_spare_faces(faces)
        for first in kept[:_RETRIES]:
            others = [face for face in faces if face != first]
            if len(kept) > 2 and self._locks(others):
                rival, rival_is_minimal = self._without_spare_faces(others)
                if len(rival) < len(kept):
                    kept, minimal = rival, rival_is_minimal
        return kept, minimal

    def _without_spare_faces(self, faces: list[int]) -> tuple[list[int], bool]:
        kept, minimal = faces, True
        for face in faces:
            rest = [other for other in kept if other != face]
            locks = self._locks(rest)
            if locks:
                kept = rest
            elif locks is None:
                minimal = False
        return kept, minimal

    def _locks(self, faces: list[int]) -> bool | None:
        """None if the limits are too low to tell."""
        # Every other tile becomes a face of its own, which the general solver lets leave alone.
        numbers = self._deal.face_numbers
        labels = np.where(np.isin(numbers, faces), numbers, -1 - np.arange(len(numbers)))
        row = np.unique(labels, return_inverse=True)[1].astype(np.int16)
        # One hard search must leave something for the easy ones that follow.
        share = max(self._budget - self._judge.general_dead_ends, 0) // 8
        (verdict,) = self._judge.general_verdicts(row[None], min(self._effort, share), self._stop)
        return None if verdict == UNDECIDED else bool(verdict == LOST)
