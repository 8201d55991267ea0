"""Hands each deal to the solver that suits it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.stop import StopFlag
from ..deal import Faces, Move
from ..layout import Layout
from .four_tile.search import decide_rows, read_partners
from .four_tile.workspace import Workspace, new_workspace
from .pairwise.descent import Search, descend, new_search
from .rows import largest_faces
from .verdict import LOST, UNDECIDED, WON


class Judge:
    """One thread's solvers for one layout. Neither is built, or compiled, until a deal needs it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    @cached_property
    def _four_tile(self) -> Workspace:
        return new_workspace(self.layout)

    @cached_property
    def _general(self) -> Search:
        return new_search(self.layout)

    def verdicts(self, faces: Faces, effort: int, stop: StopFlag) -> NDArray[np.int8]:
        """WON, LOST or UNDECIDED for each row of checked face numbers, some of them GONE."""
        found, large = np.empty(len(faces), np.int8), largest_faces(faces) > 4
        if large.any():
            found[large] = self.general_verdicts(faces[large], effort, stop)
        if not large.all():
            rows = faces[~large]
            small = np.empty(len(rows), np.int8)
            decide_rows(self._four_tile, rows, effort, stop, small)
            found[~large] = small
        return found

    def general_verdicts(self, faces: Faces, effort: int, stop: StopFlag) -> NDArray[np.int8]:
        """Slower, but a face may also have just one tile, which leaves alone."""
        left, proven = descend(self._general, faces, effort, stop)
        return np.where(proven, np.where(left == 0, WON, LOST), UNDECIDED)

    @property
    def general_dead_ends(self) -> int:
        """All that the general solver has met so far."""
        return int(self._general.dead_ends[0])

    def winning_play(self, faces: Faces) -> list[Move]:
        """The moves that clear a deal, which must be the last that `verdicts` found WON."""
        if largest_faces(faces[None])[0] > 4:
            return self._best_moves(0)
        partners = np.empty(len(faces), np.int16)
        read_partners(self._four_tile, partners)
        return _play_pairing(self.layout, partners.tolist())

    def best_play(self, faces: Faces, effort: int, stop: StopFlag) -> tuple[list[Move], bool]:
        """The moves that leave the fewest tiles of a lost deal, and whether that is proven."""
        rows = faces[None].copy()
        (left,), (proven,) = descend(self._general, rows, effort, stop, goal=len(faces), enough=2)
        return self._best_moves(left) if left >= 0 else [], bool(proven)

    def _best_moves(self, tiles_left: int) -> list[Move]:
        removed = self._general.best[: len(self.layout) - tiles_left].tolist()
        return list(zip(removed[::2], removed[1::2], strict=True))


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
