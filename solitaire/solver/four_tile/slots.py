"""Sorts a deal's tiles into the solver's faces of four slots."""

import numpy as np

from ....framework.jit.kernel import kernel
from ...deal import Faces
from .bits import Pairings, empty, faces_of, join, just, pairings_at, tiles_at
from .holds import free_tiles, holds_at
from .relaxation import Position, step
from .workspace import Table, Workspace

GONE = -1
"""The face of a tile that has left the board, and the tile in an empty slot."""
_COUNT, _NEXT_SLOT = 0, 1


@step
def _seat(table: Table, faces: Faces) -> None:
    """Two faces of two tiles share four slots, where only pairing 0 will be allowed."""
    for face in range(len(table.seats)):
        table.seats[face, _COUNT] = 0
    for slot in range(len(table.tiles)):
        table.tiles[slot] = GONE
    for face in faces:
        if face != GONE:
            table.seats[face, _COUNT] += 1
    # Slots follow the face numbers, so whole faces fill from the front and pairs from the back.
    front, back = 0, len(table.tiles)
    for face in range(len(table.seats)):
        if table.seats[face, _COUNT] == 2:
            back -= 2
            table.seats[face, _NEXT_SLOT] = back
        else:
            table.seats[face, _NEXT_SLOT] = front
            front += table.seats[face, _COUNT]
    for tile in range(len(faces)):
        if faces[tile] != GONE:
            table.tiles[table.seats[faces[tile], _NEXT_SLOT]] = tile
            table.slots[tile] = table.seats[faces[tile], _NEXT_SLOT]
            table.seats[faces[tile], _NEXT_SLOT] += 1


@step
def _link(work: Workspace, faces: Faces) -> None:
    """Seat the tiles, and write what each holds back, and in the last row what all do."""
    table, links = work.table, work.geometry.links
    size = len(work.activity)
    for link in range(len(links)):  # Erasing the last deal is cheaper than clearing every row.
        held = table.slots[links[link, 1]]
        table.lift_bytes[table.slots[links[link, 0]], (held & 3) * size + (held >> 2)] = 0
    _seat(table, faces)
    total = len(table.lifts) - 1
    for byte in range(4 * size):
        table.lift_bytes[total, byte] = 0
    for link in range(len(links)):
        holder, held, weight = links[link, 0], links[link, 1], links[link, 2]
        if faces[holder] != GONE and faces[held] != GONE:
            byte = (table.slots[held] & 3) * size + (table.slots[held] >> 2)
            table.lift_bytes[table.slots[holder], byte] = weight
            table.lift_bytes[total, byte] += weight


@kernel(inner=True)
def set_up(work: Workspace, faces: Faces) -> tuple[Position, Pairings]:
    """The opening position, and the pairings that geometry allows. Also rates the pairings."""
    _link(work, faces)
    tiles, costs = work.table.tiles, work.geometry.costs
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
    holds = holds_at(work.table.lifts, len(work.table.lifts) - 1)
    return Position(holds, free_tiles(holds), waiting), allowed
