"""The leave map's operations, for use inside numba kernels. `state` is `LeaveMap.state`.

A kind with c copies in the rack owns c adjacent bits, and keeping k of them sets the lowest k.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .errors import TazlabError
from .jit.kernel import kernel

__all__ = [
    "add",
    "complement_add",
    "complement_take",
    "index",
    "reset",
    "set_index",
    "set_value",
    "take",
    "value",
]

MAX_RACK = 20
INDEX, SIZE = 0, 1


class LeaveState(NamedTuple):
    values: NDArray[np.float64]
    """One slot for each index."""
    masks: NDArray[np.int64]
    """The bits that each kind owns."""
    next_bits: NDArray[np.int64]
    """The bit just above each kind's kept bits. It stands for the count, and saves a shift."""
    tiles: NDArray[np.int64]
    """The kind that owns each bit."""
    cursor: NDArray[np.int64]
    """The INDEX, and the SIZE of the rack."""


def new_state(kinds: int, size: int) -> LeaveState:
    """An empty map with room for racks of up to `size` tiles."""
    rows = (np.zeros(length, np.int64) for length in (kinds, kinds, MAX_RACK + 1, 2))
    return LeaveState(np.full(1 << size, np.nan), *rows)


@kernel
def reset(state: LeaveState, rack: NDArray[Any]) -> None:
    """Lay out the bits for a rack of counts, and keep all of it. The values stay as they are."""
    size, signs = 0, 0
    for kind in range(len(rack)):
        size += np.int64(rack[kind])
        signs |= np.int64(rack[kind])
    if len(rack) != len(state.masks) or signs < 0:
        raise TazlabError("a rack needs one count, not below 0, for each kind")
    if size > MAX_RACK or signs >= 2 * MAX_RACK or 1 << size > len(state.values):
        raise TazlabError("the rack is larger than any that this leave map was made for")
    for bit in range(MAX_RACK):
        state.tiles[bit] = 0
    # Which kinds a rack holds cannot be predicted, so no branch here depends on it.
    base = 0
    for kind in range(len(rack)):
        state.tiles[np.uint64(base)] = kind
        end = base + np.int64(rack[kind])
        state.masks[kind] = (1 << end) - (1 << base)
        state.next_bits[kind] = 1 << end
        base = end
    owner = 0
    for bit in range(size):
        owner = max(owner, state.tiles[bit])
        state.tiles[bit] = owner
    state.cursor[INDEX], state.cursor[SIZE] = (1 << size) - 1, size


@kernel
def take(state: LeaveState, kind: int) -> None:
    """Take one tile out of those kept."""
    place = np.uint64(kind)  # Unsigned, so that numba adds no test for a negative index.
    if place >= np.uint64(len(state.masks)) or not state.next_bits[place] >> 1 & state.masks[place]:
        raise TazlabError("cannot take a tile that is not kept")
    current, bit = state.cursor[INDEX], state.next_bits[place] >> 1
    state.next_bits[place] = bit
    state.cursor[INDEX] = current & ~bit


@kernel
def add(state: LeaveState, kind: int) -> None:
    """Put back one tile that was taken."""
    place = np.uint64(kind)
    if place >= np.uint64(len(state.masks)) or not state.next_bits[place] & state.masks[place]:
        raise TazlabError("cannot add a tile that was not taken")
    current, bit = state.cursor[INDEX], state.next_bits[place]
    state.next_bits[place] = bit << 1
    state.cursor[INDEX] = current | bit


@kernel
def move(
    kind: int, taking: bool, values: Any, masks: Any, next_bits: Any, tiles: Any, cursor: Any
) -> None:
    """`take` or `add` for Python, from which a state's arrays pass faster one by one."""
    state = LeaveState(values, masks, next_bits, tiles, cursor)
    if taking:
        take(state, kind)
    else:
        add(state, kind)


# The played tiles are the complement of the kept. With the counts tracked, the pairs coincide.
complement_add = take
complement_take = add


@kernel
def index(state: LeaveState) -> int:
    return state.cursor[INDEX]


@kernel
def value(state: LeaveState) -> float:
    return state.values[np.uint64(state.cursor[INDEX])]


@kernel
def set_value(state: LeaveState, new_value: float) -> None:
    state.values[np.uint64(state.cursor[INDEX])] = new_value


@kernel
def set_index(state: LeaveState, new_index: int) -> None:
    """Jump to a valid index. The counts follow."""
    bits = np.int64(new_index)
    valid = 0 <= bits < 1 << state.cursor[SIZE]
    for mask in state.masks:
        kept = bits & mask
        valid &= (kept + (mask & -mask)) & kept == 0
    if not valid:
        raise TazlabError("the index stands for no leave of this rack")
    for kind in range(len(state.masks)):
        mask = state.masks[kind]
        state.next_bits[kind] = (bits & mask) + (mask & -mask)
    state.cursor[INDEX] = bits
