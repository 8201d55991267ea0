"""Measures of the board after a move, and after the safe moves that it is seen to lead to."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.kernel import kernel
from ...deal import GONE
from ...env.links import Links, depth, is_free, is_seen, row_mates, tiles_under
from ...env.referee import HIDDEN, MAX_FACES, Position
from ...layout import MAX_TILES

# A face is bound when it has two tiles left, which must pair, and open while it has more.
MEASURES = (
    *("depth", "hidden", "hidden-depth", "newly-free"),
    *("open-one-free", "open-two-free", "bound", "bound-free", "bound-depth", "bound-load"),
)
_DEPTH, _HIDDEN, _HIDDEN_DEPTH, _NEWLY_FREE, _OPEN_ONE, _OPEN_TWO = range(6)
_BOUND, _BOUND_FREE, _BOUND_DEPTH, _BOUND_LOAD = range(6, 10)

Sketch = Any
"""The part of a position that moves change, with the hidden faces left hidden."""
_SKETCH = np.dtype(
    [
        ("holds", np.int64, MAX_TILES),
        ("reach", np.int64, MAX_TILES),
        ("faces", np.int16, MAX_TILES),
        ("remaining", np.int16, MAX_FACES),
        ("free_count", np.int16, MAX_FACES),
    ],
    align=True,
)


def outlooks(position: Position, links: Links, moves: NDArray[np.int16]) -> NDArray[np.float64]:
    """A row of the measures for each of some listed moves."""
    found = np.zeros((len(moves), len(MEASURES)))
    _look_out(position, links, np.zeros(1, _SKETCH)[0], moves, found)
    return found


@kernel(inner=True)
def _take(position: Position, links: Links, sketch: Sketch, tile: Any) -> None:
    sketch.remaining[sketch.faces[tile]] -= 1
    sketch.faces[tile] = GONE
    for link in range(position.first[tile], position.first[tile + 1]):
        sketch.holds[links[link].tile] -= links[link].holds
        sketch.reach[links[link].tile] -= links[link].reach


@kernel(inner=True)
def _take_safe(position: Position, links: Links, sketch: Sketch) -> None:
    taken = True
    while taken:
        taken, sketch.free_count[:] = False, 0
        for tile in range(position.tiles):
            if sketch.faces[tile] >= 0:
                sketch.free_count[sketch.faces[tile]] += is_free(sketch.holds[tile])
        for tile in range(position.tiles):
            face = sketch.faces[tile]
            if face >= 0 and sketch.free_count[face] == sketch.remaining[face]:
                sketch.free_count[face] -= 1
                _take(position, links, sketch, tile)
                taken = True


@kernel(inner=True)
def _measure(position: Position, sketch: Sketch, measures: NDArray[np.float64]) -> None:
    for tile in range(position.tiles):
        face, holds, reach = sketch.faces[tile], sketch.holds[tile], sketch.reach[tile]
        if face != GONE:
            measures[_DEPTH] += depth(reach)
        if face == HIDDEN:
            measures[_HIDDEN] += not is_seen(holds)
            measures[_HIDDEN_DEPTH] += depth(reach) * (not is_seen(holds))
            measures[_NEWLY_FREE] += is_free(holds)
        elif face != GONE and sketch.remaining[face] == 2:
            measures[_BOUND_DEPTH] += depth(reach)
            measures[_BOUND_LOAD] += 2 * tiles_under(reach) + row_mates(reach)
    for face in range(position.kinds):
        free, remaining = sketch.free_count[face], sketch.remaining[face]
        measures[_OPEN_ONE] += remaining > 2 and free == 1
        measures[_OPEN_TWO] += remaining > 2 and free == 2
        measures[_BOUND] += remaining == 2
        measures[_BOUND_FREE] += remaining == 2 and free == 1


@kernel
def _look_out(
    position: Position,
    links: Links,
    sketch: Sketch,
    moves: NDArray[np.int16],
    found: NDArray[np.float64],
) -> None:
    for place, move in enumerate(moves):
        for tile in range(position.tiles):
            sketch.holds[tile], sketch.reach[tile] = position.holds[tile], position.reach[tile]
            sketch.faces[tile] = position.faces[tile]
        for face in range(position.kinds):
            sketch.remaining[face] = position.remaining[face]
        for tile in position.moves[move]:
            _take(position, links, sketch, np.int64(tile))
        _take_safe(position, links, sketch)
        _measure(position, sketch, found[place])
