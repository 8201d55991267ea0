"""Rough games played to the end on an imagined deal, 64 at a time: one to each bit of a word.

The solver's verdict supposes that every later pairing is chosen well, and random play that none
is. A playout lies between: each face is, by lot, either hasty (its tiles pair off as they come
free) or lucky (a tile goes once two have been free, as in the solver's relaxation).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import count_bits, stop_requested
from ...framework.jit.kernel import kernel
from ...framework.jit.stop import StopFlag
from ...framework.rng.streams import Stream, next_word
from ..deal import GONE, MAX_COPIES, Faces
from ..env.links import row_mates, tiles_under
from ..env.referee import MAX_FACES, Position
from ..layout import MAX_TILES, Layout

_LANES = 64
_NONE, _ALL = np.uint64(0), np.uint64(2**_LANES - 1)
_NO_TILE = MAX_TILES

Lanes = Any
"""One thread's record for playouts on a layout."""
_RECORD = np.dtype(
    [
        # Four tiles over each, two to its left and two to its right, or _NO_TILE.
        ("holders", np.uint16, (MAX_TILES, 8)),
        # The tiles on the board, those that hold least back first; then the same by face.
        ("order", np.uint16, MAX_TILES),
        ("load", np.int64, MAX_TILES),
        ("copies", np.uint16, MAX_FACES),
        ("tiles", np.uint16, (MAX_FACES, MAX_COPIES)),
        ("unfinished", np.uint16, MAX_FACES),
        ("hasty", np.uint64, MAX_FACES),
        ("gone", np.uint64, MAX_TILES + 1),
        ("free", np.uint64, MAX_COPIES),
    ],
    align=True,
)


def new_lanes(layout: Layout) -> Lanes:
    lanes, (above, left, right) = np.zeros(1, _RECORD)[0], layout.blockers
    lanes["holders"], lanes["gone"] = _NO_TILE, _ALL
    # A cover that lies on another cover goes first anyway. That leaves one to a quarter.
    nearest = above.copy()
    for tile in range(len(layout)):
        nearest[tile] &= ~above[above[tile]].any(axis=0)
    for slot, side in ((0, nearest), (4, left), (6, right)):
        held, holder = np.nonzero(side)
        lanes["holders"][held, slot + np.arange(len(held)) - np.searchsorted(held, held)] = holder
    return lanes


@kernel(inner=True)
def _sort_by_load(position: Position, lanes: Lanes) -> int:
    present = 0
    for tile in range(position.tiles):
        lanes.gone[tile] = _ALL
        if position.faces[tile] != GONE:
            reach, place = position.reach[tile], present
            lanes.load[tile] = 2 * tiles_under(reach) + row_mates(reach)
            while place and lanes.load[lanes.order[place - 1]] > lanes.load[tile]:
                lanes.order[place] = lanes.order[place - 1]
                place -= 1
            lanes.order[place] = tile
            present += 1
    return present


@kernel(inner=True)
def _play_out(lanes: Lanes, unfinished: int) -> Any:
    """Sweep over the faces until no tile goes, and return the lanes that are cleared."""
    gone = lanes.gone
    while True:
        changed, cleared, kept = _NONE, _ALL, 0
        for place in range(unfinished):
            face = lanes.unfinished[place]
            one = two = odd = _NONE
            for copy in range(lanes.copies[face]):
                by = lanes.holders[lanes.tiles[face, copy]]
                free = gone[by[0]] & gone[by[1]] & gone[by[2]] & gone[by[3]]
                free &= gone[by[4]] & gone[by[5]] | gone[by[6]] & gone[by[7]]
                lanes.free[copy] = free  # Gone tiles count as free.
                one, two, odd = one | free, two | one & free, odd ^ free
            # Where one tile has no partner, the one that holds least back stays.
            single, finished = odd & (lanes.hasty[face] | ~two), _ALL
            for copy in range(lanes.copies[face]):
                tile = lanes.tiles[face, copy]
                ready = lanes.free[copy] & ~gone[tile]
                going, single = ready & ~single, single & ~ready
                gone[tile] |= going
                changed |= going
                finished &= gone[tile]
            cleared &= finished
            lanes.unfinished[kept] = face
            kept += finished != _ALL
        if not changed:
            return cleared
        unfinished = kept


@kernel
def count_cleared(
    position: Position,
    lanes: Lanes,
    deals: Faces,
    moves: NDArray[np.int16],
    cleared: NDArray[np.int64],
    stream: Stream,
    stop: StopFlag,
) -> None:
    """Add to `cleared` the playouts won after each move. The moves share the lanes and the lots."""
    present, width = _sort_by_load(position, lanes), _LANES // len(moves)
    first_lanes, repeats = _ALL >> np.uint64(_LANES - width), _NONE
    for place in range(len(moves)):
        repeats |= np.uint64(1) << np.uint64(place * width)
    for row in range(len(deals)):
        if stop_requested(stop):
            return
        unfinished = 0
        for face in range(position.kinds):
            lanes.copies[face], lanes.unfinished[unfinished] = 0, face
            unfinished += position.remaining[face] > 0
            if position.remaining[face] > 2:
                lots = next_word(stream)  # Three faces in four are hasty.
                lanes.hasty[face] = ((lots | lots >> np.uint64(32)) & first_lanes) * repeats
        for place in range(present):
            tile = lanes.order[place]
            face = np.uint16(deals[row, tile])
            lanes.gone[tile], lanes.tiles[face, lanes.copies[face]] = _NONE, tile
            lanes.copies[face] += 1
        for place in range(len(moves)):
            own = first_lanes << np.uint64(place * width)
            for end in range(2):
                tile = position.moves[moves[place], end]
                lanes.gone[tile] |= own
                lanes.hasty[deals[row, tile]] |= own
        won = _play_out(lanes, unfinished)
        for place in range(len(moves)):
            cleared[place] += count_bits(won >> np.uint64(place * width) & first_lanes)
