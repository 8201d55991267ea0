"""Sets up the four-tile solver for a deal: four slots to a face, and a score for each pairing."""

import numpy as np

from ....framework.jit.intrinsics import as_int
from ....framework.jit.kernel import kernel
from ...deal import GONE, Faces
from .bits import Pairings
from .geometry import COST_POINT, IMPOSSIBLE
from .holds import free_tiles, holds_at, released
from .relaxation import Relaxed, step
from .scores import EVEN, NAMES, POINT, above
from .workspace import Workspace


@step
def _assign_slots(work: Workspace, faces: Faces) -> int:
    """Put the tiles and their holds in slots. Return an empty slot, which all the gone ones share.

    Two faces of two tiles share four slots, where only pairing 0 will be allowed. An empty
    slot keeps stale holds, which do no harm, since no tile waits there.
    """
    size = work.tiles.shape[1]
    for face in range(len(work.next_slots)):
        work.next_slots[face] = 0
    for face in faces:
        work.next_slots[np.uint16(face + 1)] += 1
    # Slots follow the face numbers, so whole faces fill from the front and pairs from the back.
    front, back = 0, 4 * size
    for face in range(1, len(work.next_slots)):
        count = as_int(work.next_slots[face])
        back -= count & 2
        work.next_slots[face] = back if count & 2 else front
        front += count & 4
    work.next_slots[0] = front
    for copy in range(4):
        for face in range(size):
            work.tiles[copy, face] = GONE
    for tile in range(len(faces)):
        number = np.uint16(faces[tile] + 1)
        slot = work.next_slots[number]
        copy, face = slot & 3, slot >> 2
        work.slots[tile], work.columns[tile] = slot, copy * size + face
        if number:
            work.next_slots[number] += 1
            work.tiles[copy, face] = tile
            work.level_holds[0, work.columns[tile]] = work.full_holds[tile]
    # With no slot empty, no tile is gone, and the last lift is all zeros.
    return front if front < back else len(work.lifts) - 1


@step
def _byte_of(work: Workspace, link: int) -> tuple[int, int]:
    return work.slots[work.links[link, 0]], work.columns[work.links[link, 1]]


@step
def _rate(work: Workspace, faces: Faces) -> None:
    """A pairing's merit is how much less it costs than the best other of its face."""
    tiles, costs = work.tiles, work.costs
    for face in range(tiles.shape[1]):
        a, b = np.uint32(tiles[0, face]), np.uint32(tiles[1, face])
        c, d = np.uint32(tiles[2, face]), np.uint32(tiles[3, face])
        ab, ac, ad = 0, IMPOSSIBLE, IMPOSSIBLE
        if tiles[0, face] != GONE and faces[a] == faces[c]:
            ab = np.int64(costs[a, b] + costs[c, d])
            ac = np.int64(costs[a, c] + costs[b, d])
            ad = np.int64(costs[a, d] + costs[b, c])
        rivals = min(ac, ad), min(ab, ad), min(ab, ac)
        for pairing, cost in enumerate((ab, ac, ad)):
            merit = EVEN + (min(rivals[pairing], IMPOSSIBLE) - cost) * (POINT // COST_POINT)
            work.merit[pairing, face] = (merit + NAMES - 4 * face - pairing) * (cost < IMPOSSIBLE)
        work.activity[0, face] = 0


@kernel
def set_up(work: Workspace, faces: Faces) -> tuple[Relaxed, Pairings]:
    """The opening position, and the pairings that geometry allows. Also rates the pairings."""
    for link in range(work.link_count):  # Erasing the last deal is cheaper than clearing all.
        work.lifts[_byte_of(work, link)] = 0
    gone = _assign_slots(work, faces)
    for link in range(work.link_count):
        work.lifts[_byte_of(work, link)] += work.links[link, 2]
    _rate(work, faces)
    holds = released(holds_at(work.level_holds, 0), holds_at(work.lifts, gone))
    return Relaxed(holds, free_tiles(holds), above(work.tiles, GONE)), above(work.merit, 0)
