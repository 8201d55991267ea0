"""Bit-parallel playouts (rollouts): 256 games on one sampled deal, one to each bit, or lane.

The solver's verdict supposes that every later pairing is chosen well, and random play that none
is. A playout lies between. In each lane a face is *eager* (its tiles pair off as they come free),
or else relaxed (a tile goes once two have been free, as in the solver's relaxation). It may also
be *patient*, and let none go until three are free.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import count_bits, stop_requested
from ...framework.jit.kernel import kernel
from ...framework.jit.records import new_record
from ...framework.jit.stop import StopFlag
from ...framework.jit.wide import WORDS, Wide, load, store, zeros
from ...framework.rng.streams import Stream, next_word
from ..board import has_opening_compiled
from ..deal import GONE, MAX_COPIES, Faces
from ..env.links import row_mates, tiles_under
from ..env.referee import MAX_FACES, Position
from ..layout import MAX_TILES, Layout

WORD = 64
_ALL = np.uint64(2**WORD - 1)
NO_TILE = MAX_TILES
BESIDE = 4
"""In a row of `holders_of`, where the covers end and the side neighbours begin."""

Lanes = Any
"""One thread's record for playouts on a layout."""
_RECORD = np.dtype(
    [
        ("gone", np.uint64, (MAX_TILES + 1, WORDS)),
        ("eager", np.uint64, (MAX_FACES, WORDS)),
        ("patient", np.uint64, (MAX_FACES, WORDS)),
        ("free", np.uint64, (MAX_COPIES, WORDS)),
        ("cleared", np.uint64, (1, WORDS)),
        ("holders", np.uint16, (MAX_TILES, 8)),
        ("crowded", np.uint8, MAX_TILES),  # Whether it has more than one on some side.
        # The tiles on the board, those that hold least back first; then the same by face.
        ("order", np.uint16, MAX_TILES),
        ("load", np.int64, MAX_TILES),
        ("copies", np.uint16, MAX_FACES),
        ("tiles", np.uint16, (MAX_FACES, MAX_COPIES)),
        ("unfinished", np.uint16, MAX_FACES),
    ],
    align=True,
)


def holders_of(layout: Layout) -> NDArray[np.uint16]:
    """For each tile: four tiles over it, two to its left and two to its right, or NO_TILE."""
    holders = np.full((MAX_TILES, 8), NO_TILE, np.uint16)
    above, left, right = layout.blockers
    # A cover that lies on another cover goes first anyway. That leaves one to a quarter.
    nearest = above.copy()
    for tile in range(len(layout)):
        nearest[tile] &= ~above[above[tile]].any(axis=0)
    for slot, side in ((0, nearest), (BESIDE, left), (BESIDE + 2, right)):
        held, holder = np.nonzero(side)
        holders[held, slot + np.arange(len(held)) - np.searchsorted(held, held)] = holder
    return holders


def new_lanes(layout: Layout) -> Lanes:
    lanes = new_record(_RECORD)
    lanes["holders"], lanes["gone"] = holders_of(layout), _ALL
    lanes["crowded"] = (lanes["holders"][:, [1, 5, 7]] != NO_TILE).any(axis=1)
    return lanes


@kernel
def sort_by_load(position: Position, lanes: Lanes) -> int:
    """Begin a turn, and return the number of tiles on the board."""
    present = 0
    for tile in range(position.tiles):
        store(lanes.gone, tile, ~zeros())
        if position.faces[tile] != GONE:
            reach, place = position.reach[tile], present
            lanes.load[tile] = 2 * tiles_under(reach) + row_mates(reach)
            while place and lanes.load[lanes.order[place - 1]] > lanes.load[tile]:
                lanes.order[place] = lanes.order[place - 1]
                place -= 1
            lanes.order[place] = tile
            present += 1
    return present


@kernel(forceinline=True)
def lay_out(position: Position, lanes: Lanes, present: int, deal: Faces) -> None:
    """Put one deal in every lane."""
    for face in range(position.kinds):
        lanes.copies[face] = 0
    for place in range(present):
        tile = lanes.order[place]
        face = np.uint16(deal[tile])
        store(lanes.gone, tile, zeros())
        lanes.tiles[face, lanes.copies[face]] = tile
        lanes.copies[face] += 1


@kernel(forceinline=True)
def _free(lanes: Lanes, tile: Any) -> Wide:
    """Gone tiles count as free."""
    by, gone = lanes.holders[tile], lanes.gone
    above, left, right = load(gone, by[0]), load(gone, by[4]), load(gone, by[6])
    if lanes.crowded[tile]:
        above &= load(gone, by[1]) & load(gone, by[2]) & load(gone, by[3])
        left, right = left & load(gone, by[5]), right & load(gone, by[7])
    return has_opening_compiled((above, left, right))


@kernel(forceinline=True)
def _play_face(lanes: Lanes, face: Any, copies: Any) -> tuple[Wide, Wide]:
    """Take the tiles of one face that may go. Return the lanes that change, and that have none."""
    one = two = three = odd = changed = zeros()
    finished = ~zeros()
    for copy in range(copies):
        free = _free(lanes, lanes.tiles[face, copy])
        store(lanes.free, copy, free)
        one, two, three, odd = one | free, two | one & free, three | two & free, odd ^ free
    # Where one tile has no partner, the one that holds least back stays.
    single, willing = odd & (load(lanes.eager, face) | ~two), three | ~load(lanes.patient, face)
    for copy in range(copies):
        tile = lanes.tiles[face, copy]
        gone = load(lanes.gone, tile)
        ready = load(lanes.free, copy) & ~gone
        going, single = ready & ~single & willing, single & ~ready
        store(lanes.gone, tile, gone | going)
        changed, finished = changed | going, finished & (gone | going)
    return changed, finished


@kernel(forceinline=True)
def _play_pair(lanes: Lanes, face: Any) -> tuple[Wide, Wide]:
    """The same for the last two tiles of a face, which leave no choice."""
    a, b = lanes.tiles[face, 0], lanes.tiles[face, 1]
    gone = load(lanes.gone, a)
    finished = gone | _free(lanes, a) & _free(lanes, b)
    store(lanes.gone, a, finished)
    store(lanes.gone, b, finished)
    return gone ^ finished, finished


@kernel
def play_out(lanes: Lanes, kinds: int) -> None:
    """Sweep over the faces until no tile goes, and note the lanes that are cleared."""
    unfinished = 0
    for face in range(kinds):
        lanes.unfinished[unfinished] = face
        unfinished += lanes.copies[face] > 0
    while True:
        changed, cleared, kept = zeros(), ~zeros(), 0
        for place in range(unfinished):
            face = lanes.unfinished[place]
            if lanes.copies[face] == 2:
                moved, finished = _play_pair(lanes, face)
            elif lanes.copies[face] == 4:  # A constant lets the loops unroll.
                moved, finished = _play_face(lanes, face, np.int64(4))
            else:
                moved, finished = _play_face(lanes, face, np.int64(lanes.copies[face]))
            changed, cleared = changed | moved, cleared & finished
            lanes.unfinished[kept] = face
            kept += bool(~finished)
        if not changed:
            store(lanes.cleared, 0, cleared)
            return
        unfinished = kept


@kernel
def shares_of(moves: int) -> tuple[int, np.uint64, np.uint64]:
    """The lanes of a word that each move gets, the first move's, and what copies those to all."""
    width, repeats = WORD // moves, np.uint64(0)
    for place in range(moves):
        repeats |= np.uint64(1) << np.uint64(place * width)
    return width, _ALL >> np.uint64(WORD - width), repeats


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
    """Add to `cleared` the playouts won after each move. They share one word, and its luck."""
    present, (width, first_lanes, repeats) = sort_by_load(position, lanes), shares_of(len(moves))
    for row in range(len(deals)):
        if stop_requested(stop):
            return
        for face in range(position.kinds):
            if position.remaining[face] > 2:
                draws = next_word(stream)  # Three faces in four are eager.
                lanes.eager[face, 0] = ((draws | draws >> np.uint64(32)) & first_lanes) * repeats
        lay_out(position, lanes, present, deals[row])
        for place in range(len(moves)):
            own = first_lanes << np.uint64(place * width)
            for end in range(2):
                tile = position.moves[moves[place], end]
                lanes.gone[tile, 0] |= own
                lanes.eager[deals[row, tile], 0] |= own
        play_out(lanes, position.kinds)
        for place in range(len(moves)):
            won = lanes.cleared[0, 0] >> np.uint64(place * width)
            cleared[place] += count_bits(won & first_lanes)
