"""The board after a move and the safe moves that follow it, and a schedule for clearing the rest.

Hidden faces stay hidden. The schedule is optimistic: it goes in rounds, and in each a free tile
goes if two tiles of its face have been free, or if a hidden tile could be its partner.
"""

from typing import Any

import numpy as np

from ....framework.jit.kernel import kernel
from ....framework.jit.records import new_record
from ...deal import GONE
from ...env.links import Links, is_free
from ...env.referee import HIDDEN, MAX_FACES, Position
from ...layout import MAX_TILES, Layout
from ..playouts import NO_TILE, holders_of

NEVER = 40
"""The round of a tile that cannot go. Late rounds count as the one before."""
WAIT_FOR_HIDDEN = 3
"""The rounds that a free tile waits for a partner that is not yet seen."""

_TILES, _FACES = MAX_TILES + 1, MAX_FACES + 2  # With spare places for NO_TILE, GONE and HIDDEN.
Afterstate = Any
"""The part of a position that moves change, with the hidden faces left hidden."""
_AFTERSTATE = np.dtype(
    [
        # The layout: each tile's neighbours, and the tiles in order of x.
        ("holders", np.uint16, (MAX_TILES, 8)),
        ("from_left", np.uint16, _TILES),
        # As in the referee's position.
        ("holds", np.int64, _TILES),
        ("reach", np.int64, _TILES),
        ("faces", np.int16, _TILES),
        ("remaining", np.int16, _FACES),
        ("free_count", np.int16, _FACES),
        # The schedule: the rounds in which each tile comes free and goes, and the one that
        # frees it. Then the tiles in the order that they go.
        ("free_round", np.int16, _TILES),
        ("gone_round", np.int16, _TILES),
        ("freed_by", np.uint16, _TILES),
        ("order", np.uint16, _TILES),
        ("going", np.int64),
        # Scratch space for the schedule.
        ("later_holds", np.int64, _TILES),
        ("later_free", np.int16, _FACES),
        ("waiting", np.uint16, _TILES),
    ],
    align=True,
)


def new_afterstate(layout: Layout) -> Afterstate:
    after = new_record(_AFTERSTATE)
    after["holders"], after["faces"] = holders_of(layout), GONE
    after["from_left"][: len(layout)] = np.argsort(layout.positions[:, 0], kind="stable")
    return after


@kernel
def _take(position: Position, links: Links, after: Afterstate, tile: Any) -> None:
    after.remaining[after.faces[tile]] -= 1
    after.free_count[after.faces[tile]] -= 1
    after.faces[tile] = GONE
    for link in range(position.first[tile], position.first[tile + 1]):
        after.reach[links[link].tile] -= links[link].reach
    for link in range(position.first[tile], position.far[tile]):
        other = links[link].tile
        was_free = is_free(after.holds[other])
        after.holds[other] -= links[link].holds
        if after.faces[other] >= 0 and is_free(after.holds[other]) and not was_free:
            after.free_count[after.faces[other]] += 1


@kernel
def make_afterstate(position: Position, links: Links, after: Afterstate, move: int) -> None:
    """Make a listed move, and the safe moves that it is seen to lead to."""
    for tile in range(np.uint16(position.tiles)):
        after.holds[tile], after.reach[tile] = position.holds[tile], position.reach[tile]
        after.faces[tile] = position.faces[tile]
    for face in range(np.uint16(position.kinds)):
        after.remaining[face] = position.remaining[face]
        after.free_count[face] = position.free_count[face]
    for tile in position.moves[move]:
        _take(position, links, after, np.uint16(tile))
    taken = True
    while taken:
        taken = False
        for face in range(np.uint16(position.kinds)):
            if after.free_count[face] == after.remaining[face] != 0:
                for copy in range(position.seen_count[face]):
                    if after.faces[position.seen_tiles[face, copy]] != GONE:
                        _take(position, links, after, position.seen_tiles[face, copy])
                taken = True


@kernel
def schedule_removals(position: Position, links: Links, after: Afterstate) -> bool:
    """Play the relaxation in rounds, where a hidden tile may be any partner. True if it clears."""
    waiting = present = 0
    for face in range(np.uint16(position.kinds)):
        after.later_free[face] = after.free_count[face]
    for tile in range(np.uint16(position.tiles)):
        here = after.faces[tile] != GONE
        free = here & is_free(after.holds[tile])
        after.free_round[tile], after.gone_round[tile] = NEVER * (here & ~free), NEVER * here
        after.later_holds[tile], after.freed_by[tile] = after.holds[tile], NO_TILE
        after.waiting[waiting] = tile
        waiting, present = waiting + free, present + here
    now = last_change = going = 0
    while waiting and now < last_change + WAIT_FOR_HIDDEN:
        now, first, kept = now + 1, going, 0
        for place in range(waiting):  # Here and below, a branch would often be guessed wrong.
            tile = after.waiting[place]
            face = np.uint16(max(after.faces[tile], 0))
            waited = now - after.free_round[tile]
            overdue = (position.unseen[face] > 0) & (waited >= WAIT_FOR_HIDDEN)
            goes = (after.faces[tile] == HIDDEN) | (after.later_free[face] > 1) | overdue
            after.order[going] = after.waiting[kept] = tile
            going, kept = going + goes, kept + (not goes)
        waiting, this_round = kept, min(now, NEVER - 1)
        for place in range(first, going):
            tile = after.order[place]
            after.gone_round[tile], last_change = this_round, now
            for link in range(position.first[tile], position.far[tile]):
                other = links[link].tile
                after.later_holds[other] -= links[link].holds
                freed = (after.free_round[other] == NEVER) & is_free(after.later_holds[other])
                after.free_round[other] += freed * (this_round - NEVER)
                after.freed_by[other] += freed * (np.int64(tile) - NO_TILE)
                after.later_free[after.faces[other]] += freed
                after.waiting[waiting] = other
                waiting += freed
    after.going = going
    return going == present
