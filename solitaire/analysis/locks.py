"""A short reason for an unwinnable deal: the faces that lock each other."""

from collections.abc import Callable, Hashable

import numpy as np

from ...framework.errors import TazlabError
from ...framework.stopping import StopFlag, interruptible
from ..deal import Deal, match_group
from ..solver.pairwise.descent import descend
from ..solver.search import LOST, UNDECIDED
from ..solver.solving import UNDECIDED_MESSAGE, Judge, checked_effort

_RETRIES = 4


def locking_faces(deal: Deal, *, effort: int | None = None) -> dict[Hashable, tuple[int, ...]]:
    """The faces that make a deal unwinnable, each with its tiles; none for a winnable deal.

    The deal would be lost even if every other tile could leave alone, as soon as it is free. No
    face can be dropped from the set, unless `effort` dead ends were too few to tell.
    """
    limit = checked_effort(effort)
    found = interruptible(lambda stop: _smallest_lock(deal, limit, stop))
    groups = (tuple(np.flatnonzero(deal.face_numbers == face).tolist()) for face in sorted(found))
    return {match_group(deal.faces[tiles[0]]): tiles for tiles in groups}


def _smallest_lock(deal: Deal, effort: int, stop: StopFlag) -> list[int]:
    judge, numbers = Judge(deal.layout), deal.face_numbers
    verdict = judge.verdicts(numbers[None], effort, stop)[0]
    if verdict == UNDECIDED:
        raise TazlabError(UNDECIDED_MESSAGE)
    if verdict != LOST:
        return []

    def locks(faces: list[int]) -> bool:
        # Every other tile becomes a face of its own, which the general solver lets leave alone.
        labels = np.where(np.isin(numbers, faces), numbers, -1 - np.arange(len(numbers)))
        row = np.unique(labels, return_inverse=True)[1].astype(np.int16)
        (left,), (proven,) = descend(judge.general, row[None], effort, stop)
        return bool(proven and left < 0)

    # A face with few buried tiles seldom locks anything, so those are dropped first.
    buried = np.bincount(numbers, _rounds_until_free(deal))
    faces = np.argsort(buried, kind="stable").tolist()
    smallest = _without_spare_faces(faces, locks)
    for first in smallest[:_RETRIES]:
        others = [face for face in faces if face != first]
        if len(smallest) > 1 and locks(others):
            smallest = min(smallest, _without_spare_faces(others, locks), key=len)
    return smallest


def _rounds_until_free(deal: Deal) -> list[int]:
    """For each tile, how often all free tiles must be swept off before it is free."""
    present, rounds = np.ones(len(deal.layout), bool), np.zeros(len(deal.layout), int)
    while present.any():
        present[deal.layout.free_tiles(present)] = False
        rounds += present
    return rounds.tolist()


def _without_spare_faces(faces: list[int], locks: Callable[[list[int]], bool]) -> list[int]:
    kept = faces
    for face in faces:
        rest = [other for other in kept if other != face]
        if locks(rest):
            kept = rest
    return kept
