"""What lies to each side of the tiles of a sketch, and what waits behind them.

A face is bound when it has two tiles left, which must pair, and blind if one of those is unseen.
A set of faces is a word, with the bit `face % 64`; on larger layouts it is only a guess.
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
from ..playouts import NO_TILE
from .sketch import Sketch

# A tally is a word of counts. Work is tiles and those over them, and decides which is the larger.
UNKNOWN, BLIND, BOUND, UNDER, TILES, WORK = range(6)
_BITS = 10  # Under a pile of dozens, UNDER runs over into TILES. That only skews a guess.

Surroundings = Any
_SURROUNDINGS = np.dtype(
    [
        # Tallies: of a tile, of its row to the left and right, and of all that it frees in the end.
        ("own", np.int64, MAX_TILES + 1),
        ("beside", np.int64, (2, MAX_TILES + 1)),
        ("behind", np.int64, MAX_TILES + 1),
        # Sets of faces: of a tile and those over it, and the same for its row.
        ("faces", np.int64, MAX_TILES + 1),
        ("faces_beside", np.int64, (2, MAX_TILES + 1)),
        # By face, the set that its tiles have on their nearer sides.
        ("needs", np.int64, 64),
        ("bound", np.int64),
        # For the whole board: its tally; and the unknown tiles that now show, and their rounds.
        ("total", np.int64),
        ("showing", np.int64),
        ("unknown_rounds", np.int64),
    ],
    align=True,
)


def new_surroundings() -> Surroundings:
    return new_record(_SURROUNDINGS)


@kernel(inner=True)
def count(tally: int, field: int) -> int:
    return tally >> _BITS * field & (1 << _BITS) - 1


@kernel(inner=True)
def set_of(face: int) -> int:
    return as_int(face >= 0) << (face & 63)


@kernel(inner=True)
def nearer_side(around: Surroundings, tile: Any) -> Any:
    return np.uint8(around.beside[1, tile] < around.beside[0, tile])


@kernel(inner=True)
def _note_own(position: Position, sketch: Sketch, around: Surroundings) -> None:
    around.bound = around.total = around.showing = around.unknown_rounds = 0
    for tile in range(np.uint16(position.tiles)):
        face, reach = sketch.faces[tile], sketch.reach[tile]
        unknown, bound = face == HIDDEN, sketch.remaining[face] == 2
        own = unknown << _BITS * UNKNOWN | bound * position.unseen[face] << _BITS * BLIND
        own |= bound << _BITS * BOUND | tiles_under(reach) << _BITS * UNDER
        own |= 1 << _BITS * TILES | 1 + tiles_over(reach) << _BITS * WORK
        around.own[tile], around.behind[tile] = own * (face != GONE), 0
        around.faces[tile], cover = set_of(face), sketch.holders[tile, 0]
        while cover != NO_TILE:
            around.faces[tile] |= set_of(sketch.faces[cover])
            cover = sketch.holders[cover, 0]
        around.bound |= set_of(face) * bound
        around.total += around.own[tile]
        around.showing += unknown & is_seen(sketch.holds[tile])
        around.unknown_rounds += unknown * sketch.comes[tile]


@kernel(inner=True, forceinline=True)
def _extend_row(sketch: Sketch, around: Surroundings, tile: Any, side: int) -> None:
    tally = faces = 0
    for place in range(2):
        other = sketch.holders[tile, 4 + 2 * side + place]
        here = sketch.faces[other] != GONE
        tally = max(tally, here * (around.own[other] + around.beside[side, other]))
        faces |= here * (around.faces[other] | around.faces_beside[side, other])
    around.beside[side, tile], around.faces_beside[side, tile] = tally, faces


@kernel(inner=True)
def survey(position: Position, sketch: Sketch, around: Surroundings) -> None:
    """Fill in the surroundings of a sketch that has its timetable."""
    _note_own(position, sketch, around)
    for place in range(position.tiles):
        _extend_row(sketch, around, sketch.from_left[place], 0)
        _extend_row(sketch, around, sketch.from_left[position.tiles - 1 - place], 1)
    for face in range(len(around.needs)):
        around.needs[face] = 0
    for place in range(sketch.going - 1, -1, -1):
        tile = sketch.order[place]
        face, side = sketch.faces[tile], nearer_side(around, tile)
        around.behind[sketch.freed_by[tile]] += around.own[tile] + around.behind[tile]
        around.needs[face & 63] |= (face >= 0) * around.faces_beside[side, tile]
