"""Solving from Python: checked deals in, verdicts and moves out."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError, plural
from ...framework.io.display import Tabular
from ...framework.jit.stop import StopFlag, interruptible
from ...framework.jit.threads import worker_count
from .. import notebook_hooks
from ..deal import Deal, Faces, Move, checked_deal
from ..formats.reader import LayoutSource, as_layout
from ..layout import Layout
from .judge import Judge
from .rows import numbered
from .verdict import LOST, UNDECIDED, UNDECIDED_MESSAGE, WON, Findings, checked_effort


@dataclass(frozen=True)
class Solution(Tabular):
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
            return f"winnable in {plural(len(self.moves), 'move')}"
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
        return notebook_hooks.VIEWS["solution"](self)

    def _records(self) -> Iterable[object]:
        for number, (first, second) in enumerate(self.moves, 1):
            yield {"move": number, "face": self.deal.faces[first], "first": first, "second": second}


def _play_pairing(layout: Layout, partners: list[int]) -> list[Move]:
    """Play a pairing as far as it goes; the order of moves cannot matter."""
    present = np.ones(len(layout), bool)
    moves: list[Move] = []
    while True:
        free = layout.free_tiles(present).tolist()
        ready = [(t, partners[t]) for t in free if t < partners[t] and partners[t] in free]
        if not ready:
            return moves
        moves += ready
        present[np.ravel(ready)] = False


def find_solution(deal: Deal, fewest: bool, effort: int, stop: StopFlag) -> Solution:
    judge, faces = Judge(deal.layout), deal.face_numbers
    (verdict,), _, (partners,) = judge.findings(faces[None], effort, stop, with_partners=True)
    if verdict == WON:
        return Solution(deal, _play_pairing(deal.layout, partners.tolist()), tiles_left=0)
    if verdict == UNDECIDED or not fewest:
        return Solution(deal, [], decided=bool(verdict == LOST))
    moves, proven = judge.best_play(faces, effort, stop)
    return Solution(deal, moves, tiles_left=len(faces) - 2 * len(moves) if proven else None)


def solve(deal: Deal, *, fewest: bool = False, effort: int | None = None) -> Solution:
    """Decide a deal with every face known, meeting at most `effort` dead ends.

    With `fewest`, an unwinnable deal gets a second search, for the play that leaves fewest tiles.
    """
    deal, limit = checked_deal(deal), checked_effort(effort)
    return interruptible(lambda stop: find_solution(deal, fewest, limit, stop))


@overload
def winnable(
    layout: LayoutSource,
    faces_2d: ArrayLike,
    workers: int | None = 1,
    *,
    effort: int | None = None,
    dead_ends: Literal[False] = False,
) -> NDArray[np.bool_]: ...
@overload
def winnable(
    layout: LayoutSource,
    faces_2d: ArrayLike,
    workers: int | None = 1,
    *,
    effort: int | None = None,
    dead_ends: Literal[True],
) -> tuple[NDArray[np.bool_], NDArray[np.int64]]: ...
def winnable(
    layout: LayoutSource,
    faces_2d: ArrayLike,
    workers: int | None = 1,
    *,
    effort: int | None = None,
    dead_ends: bool = False,
) -> Any:
    """Whether each row of faces, one for each tile of the layout, can be cleared.

    With an `effort`, the array is a masked one, in which the undecided deals are masked.
    With `dead_ends`, a second array gives those that each deal's search met.
    """
    layout, threads, limit = as_layout(layout), worker_count(workers), checked_effort(effort)
    faces = numbered(layout, faces_2d)

    def solve_all(stop: StopFlag) -> list[Findings]:
        def solve_chunk(chunk: Faces) -> Findings:
            return Judge(layout).findings(chunk, limit, stop)

        if threads == 1:
            return [solve_chunk(faces)]
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(solve_chunk, np.array_split(faces, 32 * threads)))

    verdicts, met, _ = map(np.concatenate, zip(*interruptible(solve_all), strict=True))
    won = verdicts == WON
    if effort is not None:
        won = np.ma.array(won, mask=verdicts == UNDECIDED, fill_value=False)
    return (won, met) if dead_ends else won
