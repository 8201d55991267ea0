"""The general solver's board: taking tiles, undoing that, and finding which tiles make it stick."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import as_int, count_bits, lowest_bit
from ....framework.jit.kernel import kernel
from ...board import Board, board_of, is_free, lift
from ...deal import MAX_COPIES, Faces
from ...layout import Layout

# The columns of `Play.tiles`. A set of one face's tiles is a mask, with a bit for each copy.
FACE, COPY, BIT, OPTIONS, TAKEN, PENDING = range(6)
# The columns of `Play.faces` that follow the face's tiles. REACHED means free or removed.
SIZE, REACHED, REMOVED, ESSENTIAL = range(MAX_COPIES, MAX_COPIES + 4)
# The items of `Play.counts`.
FACE_COUNT, TAKEN_COUNT, PENDING_COUNT, LEFT = range(4)


class Play(NamedTuple):
    """A tile's OPTIONS are the partners that it may still have.

    The columns TAKEN and PENDING are stacks: the removed tiles, and those that have come free.
    """

    board: Board
    holds: NDArray[np.int16]
    tiles: NDArray[np.int64]
    faces: NDArray[np.int64]
    counts: NDArray[np.int64]


def new_play(layout: Layout) -> Play:
    board, size = board_of(layout), len(layout)
    tiles = np.zeros((size + 1, PENDING + 1), np.int64)
    faces = np.zeros((size, ESSENTIAL + 1), np.int64)
    return Play(board, board.holds.copy(), tiles, faces, np.zeros(LEFT + 1, np.int64))


@kernel
def lay_out(play: Play, numbers: Faces) -> None:
    """Start a game. A negative number is a gone tile, and a face's only tile leaves alone."""
    board, holds, tiles, faces, counts = play
    for item in range(len(counts)):
        counts[item] = 0
    for tile in range(len(numbers)):
        for column in range(SIZE, ESSENTIAL + 1):
            faces[tile, column] = 0
        for side in range(3):
            holds[tile, side] = board.holds[tile, side]
    for tile in range(len(numbers)):
        face = numbers[tile]
        if face < 0:
            tiles[tile, FACE] = tiles[tile, BIT] = 0
            lift(board, holds, tile)
            continue
        copy = faces[face, SIZE]
        tiles[tile, FACE], tiles[tile, COPY], tiles[tile, BIT] = face, copy, 1 << copy
        faces[face, copy] = tile
        faces[face, SIZE] += 1
        counts[LEFT] += 1
        counts[FACE_COUNT] = max(counts[FACE_COUNT], face + 1)
    for tile in range(len(numbers)):
        face, bit = tiles[tile, FACE], tiles[tile, BIT]
        others = (1 << faces[face, SIZE]) - 1 - bit
        tiles[tile, OPTIONS] = others if others else bit
        if is_free(holds, tile):
            faces[face, REACHED] |= bit


@kernel
def _tiles_saved(faces: NDArray[np.int64], face: int) -> int:
    """What a face's newest removal is worth. An odd tile counts only once its partner follows."""
    return 1 if faces[face, SIZE] == 1 else 2 - 2 * (count_bits(faces[face, REMOVED]) & 1)


@kernel
def take(play: Play, tile: int) -> None:
    board, holds, tiles, faces, counts = play
    faces[tiles[tile, FACE], REMOVED] |= tiles[tile, BIT]
    counts[LEFT] -= _tiles_saved(faces, tiles[tile, FACE])
    tiles[counts[TAKEN_COUNT], TAKEN] = tile
    counts[TAKEN_COUNT] += 1
    for link in range(board.first[tile], board.first[tile + 1]):
        held = as_int(board.held[link])
        holds[held, board.side[link]] -= 1
        if tiles[held, BIT] & ~faces[tiles[held, FACE], REACHED] and is_free(holds, held):
            faces[tiles[held, FACE], REACHED] |= tiles[held, BIT]
            tiles[counts[PENDING_COUNT], PENDING] = held
            counts[PENDING_COUNT] += 1


@kernel
def take_back(play: Play, keep: int) -> None:
    """Undo all but the first `keep` removals."""
    board, holds, tiles, faces, counts = play
    counts[PENDING_COUNT] = 0
    while counts[TAKEN_COUNT] > keep:
        counts[TAKEN_COUNT] -= 1
        tile = tiles[counts[TAKEN_COUNT], TAKEN]
        counts[LEFT] += _tiles_saved(faces, tiles[tile, FACE])
        faces[tiles[tile, FACE], REMOVED] ^= tiles[tile, BIT]
        for link in range(board.first[tile], board.first[tile + 1]):
            held = as_int(board.held[link])
            holds[held, board.side[link]] += 1
            if not is_free(holds, held):
                faces[tiles[held, FACE], REACHED] &= ~tiles[held, BIT]


@kernel
def stays_stuck_without(play: Play, tile: int, goal: int) -> bool:
    """Remove a tile, then each free tile that has an option free or removed.

    If that leaves at most `goal` tiles, undo it all and mark the tile ESSENTIAL to the dead end.
    """
    _, _, tiles, faces, counts = play
    before, stuck = counts[TAKEN_COUNT], True
    counts[PENDING_COUNT] = 0
    take(play, tile)
    while stuck and counts[PENDING_COUNT] and counts[LEFT] > goal:
        counts[PENDING_COUNT] -= 1
        face = tiles[tiles[counts[PENDING_COUNT], PENDING], FACE]
        ready = faces[face, REACHED] & ~faces[face, REMOVED]
        while ready:
            other = as_int(faces[face, lowest_bit(ready)])
            ready &= ready - 1
            if tiles[other, OPTIONS] & faces[face, REACHED]:
                stuck = stuck and not faces[face, ESSENTIAL] & tiles[other, BIT]
                take(play, other)
    if stuck and counts[LEFT] > goal:
        return True
    take_back(play, before)
    faces[tiles[tile, FACE], ESSENTIAL] |= tiles[tile, BIT]
    return False
