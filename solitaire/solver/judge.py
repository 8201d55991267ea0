"""`Judge`: decides deals with the four-tile solver, or the general one if a face has more tiles."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.stop import StopFlag
from ..deal import GONE, Faces, Move
from ..layout import Layout
from .four_tile.proof_log import new_log, read_steps
from .four_tile.search import decide_rows
from .four_tile.workspace import Workspace, new_workspace
from .pairwise import proof_log as pairwise_log
from .pairwise.descent import Search, descend, new_search
from .rows import largest_faces
from .verdict import LOST, UNDECIDED, WON, Findings, Steps

_FIRST_LOG_SIZE = 1 << 12  # A search that needs more room is run once more.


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
        return self.findings(faces, effort, stop).verdicts

    def findings(
        self, faces: Faces, effort: int, stop: StopFlag, with_partners: bool = False
    ) -> Findings:
        """The verdicts with each one's dead ends, and if asked the pairing of each win."""
        faces = np.ascontiguousarray(faces)
        found = _no_findings(faces, with_partners)
        large = largest_faces(faces, len(self.layout) // 2) > 4
        if not large.all():
            work = self._four_tile
            decide_rows(work, new_log(work, 0), faces, ~large, effort, stop, found)
        for row in np.flatnonzero(large).tolist():
            before = self.general_dead_ends
            found.verdicts[row] = self.general_verdicts(faces[[row]], effort, stop)[0]
            found.dead_ends[row] = self.general_dead_ends - before
            if with_partners and found.verdicts[row] == WON:
                moves = self._general.best[: (faces[row] != GONE).sum()].reshape(-1, 2)
                found.partners[row, moves] = moves[:, ::-1]
        return found

    def loss_steps(self, faces: Faces, effort: int, stop: StopFlag) -> Steps | None:
        """Solve one whole deal again, keeping all that is learned. None unless it is LOST."""
        solve = self._general_steps if np.bincount(faces).max() > 4 else self._four_tile_steps
        return solve(faces[None].copy(), effort, stop, _FIRST_LOG_SIZE)

    def _four_tile_steps(self, rows: Faces, effort: int, stop: StopFlag, room: int) -> Steps | None:
        work, found = self._four_tile, _no_findings(rows, False)
        log = new_log(work, room)
        decide_rows(work, log, rows, np.ones(1, np.bool_), effort, stop, found)
        if found.verdicts[0] != LOST:
            return None
        if (needed := int(work["logged"])) > room:
            return self._four_tile_steps(rows, effort, stop, needed)
        return read_steps(work, log, rows[0])

    def _general_steps(self, rows: Faces, effort: int, stop: StopFlag, room: int) -> Steps | None:
        search = self._general._replace(log=np.empty(room, np.int32))
        (left,), (proven,) = descend(search, rows, effort, stop)
        if left == 0 or not proven:
            return None
        if (needed := int(search.log[0])) > room:
            return self._general_steps(rows, effort, stop, needed)
        return pairwise_log.read_steps(search.log, rows[0])

    def general_verdicts(self, faces: Faces, effort: int, stop: StopFlag) -> NDArray[np.int8]:
        """Slower, but a face may also have just one tile, which leaves alone."""
        left, proven = descend(self._general, faces, effort, stop)
        return np.where(proven, np.where(left == 0, WON, LOST), UNDECIDED)

    @property
    def general_dead_ends(self) -> int:
        """All that the general solver has met so far."""
        return int(self._general.dead_ends[0])

    def best_play(self, faces: Faces, effort: int, stop: StopFlag) -> tuple[list[Move], bool]:
        """The moves that leave the fewest tiles of a lost deal, and whether that is proven."""
        rows = faces[None].copy()
        (left,), (proven,) = descend(self._general, rows, effort, stop, goal=len(faces), enough=2)
        removed = self._general.best[: len(faces) - left].tolist() if left >= 0 else []
        return list(zip(removed[::2], removed[1::2], strict=True)), bool(proven)


def _no_findings(faces: Faces, with_partners: bool) -> Findings:
    rows, tiles = faces.shape
    partners = np.full((rows, tiles if with_partners else 0), GONE, np.int16)
    return Findings(np.full(rows, UNDECIDED, np.int8), np.zeros(rows, np.int64), partners)
