"""Sorts a deal's tiles into the solver's faces of four slots."""

import numpy as np

from ....framework.jit.kernel import kernel
from ...deal import GONE, Faces
from .bits import Pairings, empty, faces_of, join, just, pairings_at, tiles_at
from .holds import NO_HOLDS, free_tiles, holds_at
from .relaxation import Relaxed, step
from .workspace import Seating, Workspace

_COUNT, _NEXT_SLOT = 0, 1


@step
def _seat(seating: Seating, faces: Faces, size: int) -> None:
    """Two faces of two tiles share four slots, where only pairing 0 will be allowed."""
    for face in range(len(seating.seats)):
        seating.seats[face, _COUNT] = 0
    for slot in range(len(seating.tiles)):
        seating.tiles[slot] = GONE
    for face in faces:
        if face != GONE:
            seating.seats[face, _COUNT] += 1
    # Slots follow the face numbers, so whole faces fill from the front and pairs from the back.
    front, back = 0, len(seating.tiles)
    for face in range(len(seating.seats)):
        if seating.seats[face, _COUNT] == 2:
            back -= 2
            seating.seats[face, _NEXT_SLOT] = back
        else:
            seating.seats[face, _NEXT_SLOT] = front
            front += seating.seats[face, _COUNT]
    for tile in range(len(faces)):
        if faces[tile] != GONE:
            slot = seating.seats[faces[tile], _NEXT_SLOT]
            seating.seats[faces[tile], _NEXT_SLOT] += 1
            seating.tiles[slot] = tile
            seating.rows[tile] = slot * 4 * size
            seating.columns[tile] = (slot & 3) * size + (slot >> 2)


@step
def _link(work: Workspace, faces: Faces) -> None:
    """Seat the tiles, and write what each holds back, and in the last row what all do."""
    seating, links = work.seating, work.geometry.links
    _, lift_bytes, written, rows, columns, _, _ = seating
    size = len(work.activity)
    for byte in written:  # Erasing the last deal is cheaper than clearing every row.
        lift_bytes[byte] = 0
    _seat(seating, faces, size)
    total = np.uint32(len(lift_bytes) - 4 * size)
    for byte in range(4 * size):
        lift_bytes[total + np.uint32(byte)] = NO_HOLDS
    for link in range(len(links)):
        holder, held, weight = links[link, 0], links[link, 1], links[link, 2]
        if faces[holder] != GONE and faces[held] != GONE:
            byte = written[link] = rows[holder] + columns[held]
            lift_bytes[byte] = weight
            lift_bytes[total + columns[held]] += weight


@kernel(inner=True)
def set_up(work: Workspace, faces: Faces) -> tuple[Relaxed, Pairings]:
    """The opening position, and the pairings that geometry allows. Also rates the pairings."""
    _link(work, faces)
    tiles, costs = work.seating.tiles, work.geometry.costs
    waiting = empty(tiles_at(work.levels.waiting, 0))
    allowed = ~empty(pairings_at(work.levels.allowed, 0))
    nobody = faces_of(waiting)
    for face in range(len(work.activity)):
        a, b, c, d = tiles[4 * face], tiles[4 * face + 1], tiles[4 * face + 2], tiles[4 * face + 3]
        one = just(face, waiting)
        front, back = one if a != GONE else nobody, one if c != GONE else nobody
        waiting |= join((front, front, back, back))
        ab, ac, ad = 0.0, np.inf, np.inf
        if a != GONE and faces[a] == faces[c]:
            ab = costs[a, b] + costs[c, d]
            ac = costs[a, c] + costs[b, d]
            ad = costs[a, d] + costs[b, c]
        allowed ^= join(
            (
                one if ab == np.inf else nobody,
                one if ac == np.inf else nobody,
                one if ad == np.inf else nobody,
            )
        )
        work.merit[4 * face] = min(ac, ad) - ab
        work.merit[4 * face + 1] = min(ab, ad) - ac
        work.merit[4 * face + 2] = min(ab, ac) - ad
        work.activity[face] = 0
    holds = holds_at(work.seating.lifts, len(work.seating.lifts) - 1)
    return Relaxed(holds, free_tiles(holds), waiting), allowed
