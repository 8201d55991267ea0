"""A fast, compiled check that a pairing clears a deal. It shares no code with the solvers."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import as_int
from ...framework.jit.kernel import kernel
from ..deal import Faces
from ..layout import Layout
from .checker import blockers


class Holding(NamedTuple):
    """Which tiles hold which back, by the checker's own reading of the positions."""

    counts: NDArray[np.int16]
    """By tile, how many tiles are above it, to its left and to its right."""
    starts: NDArray[np.int64]
    links: NDArray[np.int16]
    """From `starts[tile]` on, rows of a tile that it holds back, and from which side."""


@lru_cache(maxsize=32)
def holding_of(layout: Layout) -> Holding:
    sets, tiles = blockers(layout.positions.tolist(), layout.cover), range(len(layout))
    holds = np.array([[[side >> tile & 1 for side in sides] for sides in sets] for tile in tiles])
    links = np.argwhere(holds)
    starts = np.searchsorted(links[:, 0], range(len(layout) + 1))
    return Holding(holds.sum(axis=0, dtype=np.int16), starts, links[:, 1:].astype(np.int16))


@kernel(forceinline=True)
def is_free(holds: NDArray[np.int16], tile: int) -> bool:
    return (holds[tile, 0] == 0) & ((holds[tile, 1] == 0) | (holds[tile, 2] == 0))


@kernel
def _wins(
    holding: Holding, faces: Faces, partners: Faces, holds: NDArray[np.int16], waiting: Faces
) -> bool:
    """Whether the partners are matching pairs that clear the board. No order of play can hurt."""
    count, left = 0, len(faces)
    for tile in range(len(faces)):
        partner = partners[tile]
        if not 0 <= partner < len(faces) or partner == tile:
            return False
        if partners[partner] != tile or faces[partner] != faces[tile]:
            return False
        for side in range(3):
            holds[tile, side] = holding.counts[tile, side]
        waiting[count] = tile
        count += (partner < tile) & is_free(holds, tile) & is_free(holding.counts, partner)
    while count:
        count -= 1
        for tile in (waiting[count], partners[waiting[count]]):
            left -= 1
            for link in range(holding.starts[tile], holding.starts[tile + 1]):
                held = holding.links[link, 0]
                was_held = not is_free(holds, held)
                holds[held, holding.links[link, 1]] -= 1
                waiting[count] = held
                count += was_held & is_free(holds, held) & is_free(holds, as_int(partners[held]))
    return left == 0


@kernel(allocates=True)
def winning_rows(holding: Holding, faces: Faces, partners: Faces) -> NDArray[np.bool_]:
    """For each deal, whether its row of partners wins."""
    holds, waiting = holding.counts.copy(), np.empty(faces.shape[1] + 1, np.int16)
    found = np.empty(len(faces), np.bool_)
    for row in range(len(faces)):
        found[row] = _wins(holding, faces[row], partners[row], holds, waiting)
    return found
