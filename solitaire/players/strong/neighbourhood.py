"""Counts of what lies beside each tile of an afterstate, and of what it frees, for the network.

A tile's *row* on one side is the tiles met by going from neighbour to neighbour that way. Several
counts are packed in one word, a tally, so that one addition sums them all. A set of faces is a
word too, with the bit `face % 64`; on larger layouts it is only a guess.
"""

from typing import Any

import numpy as np

from ....framework.jit.intrinsics import as_int
from ....framework.jit.kernel import kernel
from ....framework.jit.records import new_record
from ...deal import GONE
from ...env.links import is_seen, tiles_over, tiles_under
from ...env.referee import HIDDEN, Position
from ...layout import MAX_TILES
from ..playouts import BESIDE, NO_TILE
from .afterstate import Afterstate

# The counts of a tally, over some tiles.
UNKNOWN = 0  # Those whose face was out of sight before the move.
HALF_SEEN = 1  # Those of a last pair whose partner is unknown.
LAST_PAIR = 2  # Those whose face has two tiles left.
UNDER = 3  # The tiles under them.
TILES = 4  # All of them.
WORK = 5  # They and the tiles over them. It is highest, so it decides which tally is the larger.
_BITS = 10  # Under a pile of dozens, UNDER runs over into TILES. That only skews a guess.

Neighbourhood = Any
_NEIGHBOURHOOD = np.dtype(
    [
        # Tallies: of a tile, of its row to the left and right, and of all that it frees in the end.
        ("own", np.int64, MAX_TILES + 1),
        ("beside", np.int64, (2, MAX_TILES + 1)),
        ("frees", np.int64, MAX_TILES + 1),
        # Sets of faces: of a tile and those over it, and the same for its row.
        ("faces", np.int64, MAX_TILES + 1),
        ("faces_beside", np.int64, (2, MAX_TILES + 1)),
        # By face, the set that its tiles have on their lighter sides.
        ("needs", np.int64, 64),
        # The set of faces that have two tiles left.
        ("last_pairs", np.int64),
        # For the whole board: its tally; and the unknown tiles that now show, and their rounds.
        ("total", np.int64),
        ("revealed", np.int64),
        ("unknown_rounds", np.int64),
    ],
    align=True,
)


def new_neighbourhood() -> Neighbourhood:
    return new_record(_NEIGHBOURHOOD)


@kernel
def count(tally: int, field: int) -> int:
    return tally >> _BITS * field & (1 << _BITS) - 1


@kernel
def face_bit(face: int) -> int:
    return as_int(face >= 0) << (face & 63)


@kernel
def lighter_side(around: Neighbourhood, tile: Any) -> Any:
    """0 for the left or 1 for the right: the side whose row takes less work to clear."""
    return np.uint8(around.beside[1, tile] < around.beside[0, tile])


@kernel
def _tally_tiles(position: Position, after: Afterstate, around: Neighbourhood) -> None:
    around.last_pairs = around.total = around.revealed = around.unknown_rounds = 0
    for tile in range(np.uint16(position.tiles)):
        face, reach = after.faces[tile], after.reach[tile]
        unknown, last = face == HIDDEN, after.remaining[face] == 2
        own = unknown << _BITS * UNKNOWN | last * position.unseen[face] << _BITS * HALF_SEEN
        own |= last << _BITS * LAST_PAIR | tiles_under(reach) << _BITS * UNDER
        own |= 1 << _BITS * TILES | 1 + tiles_over(reach) << _BITS * WORK
        around.own[tile], around.frees[tile] = own * (face != GONE), 0
        around.faces[tile], cover = face_bit(face), after.holders[tile, 0]
        while cover != NO_TILE:
            around.faces[tile] |= face_bit(after.faces[cover])
            cover = after.holders[cover, 0]
        around.last_pairs |= face_bit(face) * last
        around.total += around.own[tile]
        around.revealed += unknown & is_seen(after.holds[tile])
        around.unknown_rounds += unknown * after.free_round[tile]


@kernel(forceinline=True)
def _extend_row(after: Afterstate, around: Neighbourhood, tile: Any, side: int) -> None:
    """A tile's row is its neighbour and the neighbour's row; of two neighbours, the heavier."""
    tally = faces = 0
    for place in range(2):
        other = after.holders[tile, BESIDE + 2 * side + place]
        here = after.faces[other] != GONE
        tally = max(tally, here * (around.own[other] + around.beside[side, other]))
        faces |= here * (around.faces[other] | around.faces_beside[side, other])
    around.beside[side, tile], around.faces_beside[side, tile] = tally, faces


@kernel
def count_neighbourhood(position: Position, after: Afterstate, around: Neighbourhood) -> None:
    """Fill in the neighbourhood of an afterstate that has its schedule."""
    _tally_tiles(position, after, around)
    for place in range(position.tiles):
        _extend_row(after, around, after.from_left[place], 0)
        _extend_row(after, around, after.from_left[position.tiles - 1 - place], 1)
    for face in range(len(around.needs)):
        around.needs[face] = 0
    for place in range(after.going - 1, -1, -1):
        tile = after.order[place]
        face, side = after.faces[tile], lighter_side(around, tile)
        around.frees[after.freed_by[tile]] += around.own[tile] + around.frees[tile]
        around.needs[face & 63] |= (face >= 0) * around.faces_beside[side, tile]
