"""Solving from Python: checked deals in, verdicts and moves out."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError, whole_number
from ...framework.experiments.runner import worker_count
from ...framework.stopping import StopFlag, interruptible
from ..deal import Deal, DealError, Faces
from ..layout import Layout
from .search import NO_LIMIT, UNDECIDED, WON, decide_rows, new_workspace, read_partners

Move = tuple[int, int]


@dataclass(frozen=True)
class Solution:
    """A verdict on a deal. `moves` are pairs of tile indices, in an order that can be played."""

    deal: Deal
    moves: list[Move]
    decided: bool = True

    @property
    def winnable(self) -> bool:
        if not self.decided:
            raise TazlabError("the deal is undecided within the effort limit; raise the limit")
        return 2 * len(self.moves) == len(self.deal.layout)


def checked_effort(effort: int | None) -> int:
    return NO_LIMIT if effort is None else whole_number(effort, "the effort limit", 0, NO_LIMIT)


def verdicts(layout: Layout, faces: Faces, effort: int, stop: StopFlag) -> NDArray[np.int8]:
    """WON, LOST or UNDECIDED for each row of checked face numbers."""
    _refuse_large_faces(faces)
    found = np.empty(len(faces), np.int8)
    decide_rows(new_workspace(layout), faces, effort, stop, found)
    return found


def _refuse_large_faces(faces: Faces) -> None:
    ordered = np.sort(faces, axis=1)
    if (ordered[:, 4:] == ordered[:, :-4]).any():
        raise DealError("a face has more than four tiles; the solver takes two or four")


def play_pairing(layout: Layout, partners: NDArray[np.int16]) -> list[Move]:
    """Play a pairing as far as it goes; the order of moves cannot matter."""
    present = np.ones(len(layout), bool)
    moves: list[Move] = []
    while True:
        free = layout.free_tiles(present).tolist()
        ready = [(t, int(partners[t])) for t in free if t < partners[t] and partners[t] in free]
        if not ready:
            return moves
        moves += ready
        present[np.ravel(ready)] = False


def solve(deal: Deal, *, effort: int | None = None) -> Solution:
    """Decide a deal with every face known, meeting at most `effort` dead ends."""
    limit, faces = checked_effort(effort), deal.face_numbers[None]
    _refuse_large_faces(faces)
    work, found = new_workspace(deal.layout), np.empty(1, np.int8)
    interruptible(lambda stop: decide_rows(work, faces, limit, stop, found))
    if found[0] != WON:
        return Solution(deal, [], found[0] != UNDECIDED)
    partners = np.empty(len(deal.layout), np.int16)
    read_partners(work, partners)
    return Solution(deal, play_pairing(deal.layout, partners))


def winnable(layout: Layout, faces_2d: ArrayLike, workers: int | None = 1) -> NDArray[np.bool_]:
    """Whether each row of faces, one for each tile of the layout, can be cleared."""
    faces, threads = _numbered(layout, faces_2d), worker_count(workers)
    chunks = np.array_split(faces, 1 if threads == 1 else 32 * threads)

    def solve_all(stop: StopFlag) -> NDArray[np.int8]:
        with ThreadPoolExecutor(threads) as pool:
            found = pool.map(lambda chunk: verdicts(layout, chunk, NO_LIMIT, stop), chunks)
            return np.concatenate(list(found))

    return interruptible(solve_all) == WON


def _numbered(layout: Layout, faces_2d: ArrayLike) -> Faces:
    layout.check_playable()
    try:
        faces = np.asarray(faces_2d)
    except ValueError:
        raise DealError(f"every row needs {len(layout)} faces") from None
    if faces.ndim != 2 or faces.shape[1] != len(layout):
        raise DealError(f"faces need the shape (N, {len(layout)}), not {faces.shape}")
    numbers = np.empty(faces.shape, np.int16)
    for row, names in enumerate(faces):
        try:
            numbers[row] = Deal(layout, names).face_numbers
        except DealError as error:
            raise DealError(f"row {row}: {error}") from None
    return numbers
