"""Solving from Python: checked deals in, verdicts and moves out."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError, whole_number
from ...framework.experiments.runner import worker_count
from ...framework.jit.stop import StopFlag, interruptible
from ..deal import Deal, Faces, Move, checked_deal
from ..layout import Layout
from .four_tile.search import (
    LOST,
    NO_LIMIT,
    UNDECIDED,
    WON,
    Workspace,
    decide_rows,
    new_workspace,
    read_partners,
)
from .pairwise.descent import Search, descend, new_search
from .rows import largest_faces, numbered

UNDECIDED_MESSAGE = "the deal is undecided within the effort limit; raise the limit"


@dataclass(frozen=True)
class Solution:
    """A verdict on a deal. `moves` are pairs of tile indices, in an order that can be played.

    `tiles_left` is the fewest that best play leaves, or None where that was not proven.
    """

    deal: Deal
    moves: list[Move]
    decided: bool = True
    tiles_left: int | None = None

    @property
    def winnable(self) -> bool:
        if not self.decided:
            raise TazlabError(UNDECIDED_MESSAGE)
        return 2 * len(self.moves) == len(self.deal.layout)

    @property
    def verdict(self) -> str:
        """The result in one line."""
        if not self.decided:
            return "undecided within the effort limit"
        if self.winnable:
            return f"winnable in {len(self.moves)} move{'s' * (len(self.moves) > 1)}"
        if self.tiles_left is not None:
            return f"unwinnable; best play leaves {self.tiles_left} tiles"
        if self.moves:
            left = len(self.deal.layout) - 2 * len(self.moves)
            return f"unwinnable; the best play found within the effort limit leaves {left} tiles"
        return "unwinnable"

    def __bool__(self) -> bool:
        """`winnable`, so that `if solve(deal)` means what it seems to."""
        return self.winnable

    def __repr__(self) -> str:
        return f"<Solution: {self.verdict}>"

    def _repr_html_(self) -> str:
        from ..pictures.page import notebook_frame

        return notebook_frame(self.deal, self.moves, verdict=self.verdict)


class Judge:
    """One thread's solvers for one layout. Neither is built, or compiled, until a deal needs it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    @cached_property
    def four_tile(self) -> Workspace:
        return new_workspace(self.layout)

    @cached_property
    def general(self) -> Search:
        return new_search(self.layout)

    def verdicts(self, faces: Faces, effort: int, stop: StopFlag) -> NDArray[np.int8]:
        """WON, LOST or UNDECIDED for each row of checked face numbers, some of them GONE."""
        found, large = np.empty(len(faces), np.int8), largest_faces(faces) > 4
        if large.any():
            left, proven = descend(self.general, faces[large], effort, stop)
            found[large] = np.where(proven, np.where(left == 0, WON, LOST), UNDECIDED)
        if not large.all():
            rows = faces[~large]
            small = np.empty(len(rows), np.int8)
            decide_rows(self.four_tile, rows, effort, stop, small)
            found[~large] = small
        return found


def checked_effort(effort: int | None) -> int:
    return NO_LIMIT if effort is None else whole_number(effort, "the effort limit", 0, NO_LIMIT)


def verdicts(layout: Layout, faces: Faces, effort: int, stop: StopFlag) -> NDArray[np.int8]:
    """WON, LOST or UNDECIDED for each row of checked face numbers."""
    return Judge(layout).verdicts(faces, effort, stop)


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


def _best_moves(search: Search, tiles_left: int) -> list[Move]:
    removed = search.best[: len(search.best) - tiles_left].tolist()
    return list(zip(removed[::2], removed[1::2], strict=True))


def _solve(deal: Deal, fewest: bool, effort: int, stop: StopFlag) -> Solution:
    judge, faces, size = Judge(deal.layout), deal.face_numbers[None], len(deal.layout)
    verdict = judge.verdicts(faces, effort, stop)[0]
    if verdict == WON and largest_faces(faces)[0] > 4:
        return Solution(deal, _best_moves(judge.general, 0), tiles_left=0)
    if verdict == WON:
        partners = np.empty(size, np.int16)
        read_partners(judge.four_tile, partners)
        return Solution(deal, play_pairing(deal.layout, partners), tiles_left=0)
    if verdict == UNDECIDED or not fewest:
        return Solution(deal, [], decided=bool(verdict == LOST))
    (left,), (proven,) = descend(judge.general, faces.copy(), effort, stop, goal=size, enough=2)
    moves = _best_moves(judge.general, left) if left >= 0 else []
    return Solution(deal, moves, tiles_left=int(left) if proven else None)


def solve(deal: Deal, *, fewest: bool = False, effort: int | None = None) -> Solution:
    """Decide a deal with every face known, meeting at most `effort` dead ends.

    With `fewest`, an unwinnable deal gets a second search, for the play that leaves fewest tiles.
    """
    deal, limit = checked_deal(deal), checked_effort(effort)
    return interruptible(lambda stop: _solve(deal, fewest, limit, stop))


def winnable(layout: Layout, faces_2d: ArrayLike, workers: int | None = 1) -> NDArray[np.bool_]:
    """Whether each row of faces, one for each tile of the layout, can be cleared."""
    faces, threads = numbered(layout, faces_2d), worker_count(workers)

    def solve_all(stop: StopFlag) -> NDArray[np.int8]:
        if threads == 1:
            return verdicts(layout, faces, NO_LIMIT, stop)
        chunks = np.array_split(faces, 32 * threads)
        with ThreadPoolExecutor(threads) as pool:
            found = pool.map(lambda chunk: verdicts(layout, chunk, NO_LIMIT, stop), chunks)
            return np.concatenate(list(found))

    return interruptible(solve_all) == WON
