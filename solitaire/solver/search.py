"""The search over pairings, for faces of two or four tiles."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.intrinsics import stop_requested
from ...framework.kernels import kernel
from ...framework.stopping import StopFlag
from ..board import Board, board_of, is_free, lift
from ..deal import Faces
from ..layout import Layout

LOST, WON, UNDECIDED = 0, 1, 2
GONE = -1
"""The face of a tile that has left the board."""
NO_LIMIT = 2**62


class Workspace(NamedTuple):
    """One thread's memory for solving deals of one layout. Opaque outside the solver."""

    board: Board
    holds: NDArray[np.int16]
    tiles: NDArray[np.int16]
    copies: NDArray[np.int16]
    pairing: NDArray[np.int16]
    gone: NDArray[np.bool_]
    order: NDArray[np.int16]


def new_workspace(layout: Layout) -> Workspace:
    board, size = board_of(layout), len(layout)
    tiles, gone = np.zeros((size, 4), np.int16), np.zeros(size, np.bool_)
    copies, pairing, order = np.zeros((3, size), np.int16)
    return Workspace(board, board.holds.copy(), tiles, copies, pairing, gone, order)


@kernel(inner=True)
def _relaxation_clears(work: Workspace, faces: Faces) -> bool:
    left = 0
    for tile in range(len(faces)):
        for side in range(3):
            work.holds[tile, side] = work.board.holds[tile, side]
    for tile in range(len(faces)):
        work.gone[tile] = faces[tile] == GONE
        if work.gone[tile]:
            lift(work.board, work.holds, tile)
        else:
            left += 1
    before = -1
    while before != left:
        before = left
        for face in range(len(faces) // 2):
            ready = 0
            for copy in range(work.copies[face]):
                ready |= is_free(work.holds, work.tiles[face, copy]) << copy
            for copy in range(work.copies[face]):
                tile, pairing = work.tiles[face, copy], work.pairing[face]
                partners = 1 << (copy ^ pairing) if pairing else 15 ^ 1 << copy
                if ready >> copy & 1 and ready & partners and not work.gone[tile]:
                    work.gone[tile] = True
                    lift(work.board, work.holds, tile)
                    left -= 1
    return left == 0


@kernel
def decide(work: Workspace, faces: Faces, effort: int, stop: StopFlag) -> int:
    """WON, LOST, or UNDECIDED after `effort` dead ends or on `stop`."""
    work.copies[:] = 0
    for tile in range(len(faces)):
        if faces[tile] != GONE:
            work.tiles[faces[tile], work.copies[faces[tile]]] = tile
            work.copies[faces[tile]] += 1
    count = 0
    for face in range(len(faces) // 2):
        work.pairing[face] = work.copies[face] == 2
        if work.copies[face] == 4:
            work.order[count] = face
            count += 1
    depth = 0
    while True:
        if _relaxation_clears(work, faces):
            if depth == count:
                return WON
            work.pairing[work.order[depth]] = 1
            depth += 1
            continue
        # Free the faces that are not to blame, back to the newest that has a pairing left.
        critical = depth
        for place in range(depth - 1, -1, -1):
            face = work.order[place]
            choice = work.pairing[face]
            if choice != 1:
                break
            work.pairing[face] = 0
            if _relaxation_clears(work, faces):
                work.pairing[face] = choice
            else:
                critical -= 1
                for later in range(place, critical):
                    work.order[later] = work.order[later + 1]
                work.order[critical] = face
        depth = critical
        while depth and work.pairing[work.order[depth - 1]] == 3:
            depth -= 1
            work.pairing[work.order[depth]] = 0
        if depth == 0:
            return LOST
        effort -= 1
        if effort < 0 or stop_requested(stop):
            return UNDECIDED
        work.pairing[work.order[depth - 1]] += 1


@kernel
def read_partners(work: Workspace, partners: NDArray[np.int16]) -> None:
    """After WON, write each tile's partner in a winning pairing, and GONE for gone tiles."""
    partners[:] = GONE
    for face in range(len(partners) // 2):
        for copy in range(work.copies[face]):
            partners[work.tiles[face, copy]] = work.tiles[face, copy ^ work.pairing[face]]


@kernel
def decide_rows(
    work: Workspace, faces: Faces, effort: int, stop: StopFlag, verdicts: NDArray[np.int8]
) -> None:
    for row in range(len(faces)):
        stopped = stop_requested(stop)
        verdicts[row] = UNDECIDED if stopped else decide(work, faces[row], effort, stop)
