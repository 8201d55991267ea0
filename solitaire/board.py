"""Which tiles block which, as arrays for kernels that take tiles off a board one by one."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..framework.jit.kernel import kernel
from .free_rule import ABOVE, LEFT, RIGHT, has_opening
from .layout import Layout

Holds = NDArray[np.int16]
"""For each tile, how many tiles hold it from ABOVE, from the LEFT and from the RIGHT."""


class Board(NamedTuple):
    """Tile t holds back `held[i]` from `side[i]`, for i from `first[t]` up to `first[t + 1]`."""

    first: NDArray[np.int32]
    held: NDArray[np.int16]
    side: NDArray[np.int16]
    holds: Holds
    """The holds of the full board. Play on a copy."""


@lru_cache(maxsize=8)
def board_of(layout: Layout) -> Board:
    blocks = np.stack(layout.blockers)  # side, held tile, holder
    holder, held, side = np.nonzero(blocks.T)
    first = np.searchsorted(holder, np.arange(len(layout) + 1)).astype(np.int32)
    holds = np.ascontiguousarray(blocks.sum(axis=2).T, np.int16)
    return Board(first, held.astype(np.int16), side.astype(np.int16), holds)


def chained(blocks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The tiles met by going on and on from blocker to blocker, by Warshall's method."""
    closure = blocks.copy()
    for tile in range(len(closure)):
        closure[closure[:, tile]] |= closure[tile]
    return closure


has_opening_compiled = kernel(forceinline=True)(has_opening)


@kernel
def is_free(holds: Holds, tile: int) -> bool:
    clear = holds[tile, ABOVE] == 0, holds[tile, LEFT] == 0, holds[tile, RIGHT] == 0
    return has_opening_compiled(clear)


@kernel
def lift(board: Board, holds: Holds, tile: int) -> None:
    for link in range(board.first[tile], board.first[tile + 1]):
        holds[board.held[link], board.side[link]] -= 1


@kernel
def put_back(board: Board, holds: Holds, tile: int) -> None:
    for link in range(board.first[tile], board.first[tile + 1]):
        holds[board.held[link], board.side[link]] += 1
