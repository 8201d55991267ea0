"""Runs a game, and alone sees the deal. A player gets the `Position`, which holds no secret."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.kernels import kernel
from ..board import Board, Holds, board_from, is_free, lift
from ..deal import MAX_COPIES, Faces
from ..layout import Layout

GONE, HIDDEN = -1, -2
# After a tile's three holds come the tiles that hide each of its quarters.
FIRST_QUARTER = 3
# The sides of `Position.chains`: the tiles reached by going on and on in one direction.
OVER, UNDER, LEFTWARD, RIGHTWARD = range(4)


class Position(NamedTuple):
    """All that a player knows, and nothing else."""

    board: Board
    holds: Holds
    chains: Board
    reach: Holds
    """For each tile, how many tiles are left OVER it, UNDER it, LEFTWARD and RIGHTWARD."""
    faces: Faces
    """A face, HIDDEN or GONE for each tile."""
    free: NDArray[np.bool_]
    copies: NDArray[np.int16]
    """Rows REMAINING, FREE and SEEN count the tiles of each face that are on the board."""
    seen: NDArray[np.int16]
    """For each face, its SEEN tiles."""
    moves: NDArray[np.int16]


REMAINING, FREE, SEEN = range(3)


def new_position(layout: Layout, sees: str) -> Position:
    board, chains = _boards(layout, sees)
    tiles = len(layout)
    return Position(
        board,
        board.holds.copy(),
        chains,
        chains.holds.copy(),
        faces=np.zeros(tiles, np.int16),
        free=np.zeros(tiles, np.bool_),
        copies=np.zeros((3, tiles // 2), np.int16),
        seen=np.zeros((tiles // 2, MAX_COPIES), np.int16),
        moves=np.zeros((tiles * (MAX_COPIES - 1) // 2, 2), np.int16),
    )


@lru_cache(maxsize=8)
def _boards(layout: Layout, sees: str) -> tuple[Board, Board]:
    above, left, right = (_chained(side) for side in layout.blockers)
    board = board_from(np.stack([*layout.blockers, *_hiding(layout, sees)]))
    return board, board_from(np.stack([above, above.T, left, right]))


def _hiding(layout: Layout, sees: str) -> list[NDArray[np.bool_]]:
    """For each quarter of a face, whether tile b hides that quarter of tile a."""
    if sees != "showing":  # Nothing hides a tile, or it hides itself.
        return [np.eye(len(layout), dtype=np.bool_) & (sees == "free")] * 4
    dx, dy, dz = np.moveaxis(layout.positions[None] - layout.positions[:, None], 2, 0)
    return [
        (dz > 0) & np.isin(dx, (0, across)) & np.isin(dy, (0, down))
        for across in (-1, 1)
        for down in (-1, 1)
    ]


def _chained(blocks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The transitive closure, by Warshall's method."""
    chained = blocks.copy()
    for tile in range(len(chained)):
        chained[chained[:, tile]] |= chained[tile]
    return chained


@kernel(inner=True)
def shows(holds: Holds, tile: int) -> bool:
    """Whether a quarter of a face is in sight. A free tile is seen even when none is."""
    upper = min(holds[tile, FIRST_QUARTER], holds[tile, FIRST_QUARTER + 1])
    return min(upper, holds[tile, FIRST_QUARTER + 2], holds[tile, FIRST_QUARTER + 3]) == 0


@kernel(inner=True, forceinline=True)
def _look_at(position: Position, deal: Faces, tile: int) -> None:
    if position.free[tile] or position.faces[tile] == GONE:
        return
    face, free = deal[tile], is_free(position.holds, tile)
    if position.faces[tile] == HIDDEN and (free or shows(position.holds, tile)):
        position.faces[tile] = face
        position.seen[face, position.copies[SEEN, face]] = tile
        position.copies[SEEN, face] += 1
    position.free[tile] = free
    position.copies[FREE, face] += free


@kernel(inner=True, forceinline=True)
def _list_moves(position: Position) -> int:
    count, seen = 0, position.seen
    for face in range(len(seen)):
        if position.copies[FREE, face] >= 2:
            for second in range(1, position.copies[SEEN, face]):
                for first in range(second):
                    if position.free[seen[face, first]] & position.free[seen[face, second]]:
                        position.moves[count, 0] = seen[face, first]
                        position.moves[count, 1] = seen[face, second]
                        count += 1
    return count


@kernel
def start_game(position: Position, deal: Faces) -> int:
    """Set up a deal, and return the number of moves."""
    for face in range(len(position.seen)):
        for row in range(3):
            position.copies[row, face] = 0
    for tile in range(len(deal)):
        for side in range(FIRST_QUARTER + 4):
            position.holds[tile, side] = position.board.holds[tile, side]
        for side in range(4):
            position.reach[tile, side] = position.chains.holds[tile, side]
        position.faces[tile], position.free[tile] = HIDDEN, False
        position.copies[REMAINING, deal[tile]] += 1
        _look_at(position, deal, tile)
    return _list_moves(position)


@kernel
def make_move(position: Position, deal: Faces, move: int) -> int:
    """Play one of the listed moves, and return the number of moves that follow."""
    board = position.board
    for end in range(2):
        tile = np.int64(position.moves[move, end])
        face = deal[tile]
        position.faces[tile], position.free[tile] = GONE, False
        for row in range(3):
            position.copies[row, face] -= 1
        last = position.copies[SEEN, face]
        for place in range(last):
            if position.seen[face, place] == tile:
                position.seen[face, place] = position.seen[face, last]
        lift(board, position.holds, tile)
        lift(position.chains, position.reach, tile)
        for link in range(board.first[tile], board.first[tile + 1]):
            _look_at(position, deal, np.int64(board.held[link]))
    return _list_moves(position)


@kernel
def safe_move(position: Position, count: int) -> int:
    """A move of a face whose tiles are all free, or -1. The order of such moves cannot matter."""
    for move in range(count):
        face = position.faces[position.moves[move, 0]]
        if position.copies[FREE, face] == position.copies[REMAINING, face]:
            return move
    return -1
