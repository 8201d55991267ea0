"""The board as a player foresees it after a move, and a timetable for clearing the rest."""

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
Sketch = Any
"""The part of a position that moves change, with the hidden faces left hidden."""
_SKETCH = np.dtype(
    [
        ("holders", np.uint16, (MAX_TILES, 8)),
        ("from_left", np.uint16, _TILES),
        # As in the position.
        ("holds", np.int64, _TILES),
        ("reach", np.int64, _TILES),
        ("faces", np.int16, _TILES),
        ("remaining", np.int16, _FACES),
        ("free_count", np.int16, _FACES),
        # The timetable: the rounds in which each tile comes free and goes, and the one that
        # frees it. Then the tiles in the order that they go.
        ("comes", np.int16, _TILES),
        ("goes", np.int16, _TILES),
        ("freed_by", np.uint16, _TILES),
        ("order", np.uint16, _TILES),
        ("going", np.int64),
        # Room to draw it up.
        ("later_holds", np.int64, _TILES),
        ("later_free", np.int16, _FACES),
        ("waiting", np.uint16, _TILES),
    ],
    align=True,
)


def new_sketch(layout: Layout) -> Sketch:
    sketch = new_record(_SKETCH)
    sketch["holders"], sketch["faces"] = holders_of(layout), GONE
    sketch["from_left"][: len(layout)] = np.argsort(layout.positions[:, 0], kind="stable")
    return sketch


@kernel(inner=True)
def _take(position: Position, links: Links, sketch: Sketch, tile: Any) -> None:
    sketch.remaining[sketch.faces[tile]] -= 1
    sketch.free_count[sketch.faces[tile]] -= 1
    sketch.faces[tile] = GONE
    for link in range(position.first[tile], position.first[tile + 1]):
        sketch.reach[links[link].tile] -= links[link].reach
    for link in range(position.first[tile], position.far[tile]):
        other = links[link].tile
        was_free = is_free(sketch.holds[other])
        sketch.holds[other] -= links[link].holds
        if sketch.faces[other] >= 0 and is_free(sketch.holds[other]) and not was_free:
            sketch.free_count[sketch.faces[other]] += 1


@kernel(inner=True)
def foresee(position: Position, links: Links, sketch: Sketch, move: int) -> None:
    """Make a listed move, and the safe moves that it is seen to lead to."""
    for tile in range(np.uint16(position.tiles)):
        sketch.holds[tile], sketch.reach[tile] = position.holds[tile], position.reach[tile]
        sketch.faces[tile] = position.faces[tile]
    for face in range(np.uint16(position.kinds)):
        sketch.remaining[face] = position.remaining[face]
        sketch.free_count[face] = position.free_count[face]
    for tile in position.moves[move]:
        _take(position, links, sketch, np.uint16(tile))
    taken = True
    while taken:
        taken = False
        for face in range(np.uint16(position.kinds)):
            if sketch.free_count[face] == sketch.remaining[face] != 0:
                for copy in range(position.seen_count[face]):
                    if sketch.faces[position.seen_tiles[face, copy]] != GONE:
                        _take(position, links, sketch, position.seen_tiles[face, copy])
                taken = True


@kernel(inner=True)
def draw_up_timetable(position: Position, links: Links, sketch: Sketch) -> bool:
    """Play the relaxation in rounds, where a hidden tile may be any partner. True if it clears."""
    waiting = present = 0
    for face in range(np.uint16(position.kinds)):
        sketch.later_free[face] = sketch.free_count[face]
    for tile in range(np.uint16(position.tiles)):
        here = sketch.faces[tile] != GONE
        free = here & is_free(sketch.holds[tile])
        sketch.comes[tile], sketch.goes[tile] = NEVER * (here & ~free), NEVER * here
        sketch.later_holds[tile], sketch.freed_by[tile] = sketch.holds[tile], NO_TILE
        sketch.waiting[waiting] = tile
        waiting, present = waiting + free, present + here
    now = last_change = going = 0
    while waiting and now < last_change + WAIT_FOR_HIDDEN:
        now, first, kept = now + 1, going, 0
        for place in range(waiting):  # Here and below, a branch would often be guessed wrong.
            tile = sketch.waiting[place]
            face = np.uint16(max(sketch.faces[tile], 0))
            overdue = (position.unseen[face] > 0) & (now >= sketch.comes[tile] + WAIT_FOR_HIDDEN)
            goes = (sketch.faces[tile] == HIDDEN) | (sketch.later_free[face] > 1) | overdue
            sketch.order[going] = sketch.waiting[kept] = tile
            going, kept = going + goes, kept + (not goes)
        waiting, noted = kept, min(now, NEVER - 1)
        for place in range(first, going):
            tile = sketch.order[place]
            sketch.goes[tile], last_change = noted, now
            for link in range(position.first[tile], position.far[tile]):
                other = links[link].tile
                sketch.later_holds[other] -= links[link].holds
                comes = (sketch.comes[other] == NEVER) & is_free(sketch.later_holds[other])
                sketch.comes[other] += comes * (noted - NEVER)
                sketch.freed_by[other] += comes * (np.int64(tile) - NO_TILE)
                sketch.later_free[sketch.faces[other]] += comes
                sketch.waiting[waiting] = other
                waiting += comes
    sketch.going = going
    return going == present
