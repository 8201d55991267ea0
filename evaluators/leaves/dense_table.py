"""Filling a leave map from a dense table, which needs no walk through a graph.

The table has a place for every multiset, the smaller sizes first. Within a size, the place is the
rank in the combinatorial number system: a sum of one term for each tile, in ascending order.
So a leave's place is the place of the leave without its last tile, plus one step.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.evaluation.evaluator import Values
from ...framework.jit.intrinsics import count_bits
from ...framework.jit.kernel import kernel
from ...framework.leave_kernels import MAX_RACK, SIZE, LeaveState
from .spelling import FULL_RACK, Spelled, lengths, to_grid


class DenseTable(NamedTuple):
    values: Values
    """By place. A missing leave is NaN, and so is the last, which serves all that are too long."""
    steps: NDArray[np.uint64]
    """`[kind, n]` is the step for a tile of that kind that comes after n others."""


def dense_table(spelled: Spelled, values: Values, kinds: int) -> DenseTable:
    longest = int(lengths(spelled).max(initial=0))
    end = math.comb(kinds + longest, longest)
    steps = np.full((kinds + 1, MAX_RACK), end, np.uint64)
    steps[0] = 0  # For the padding of the spellings.
    for n in range(longest):
        of_size_n = math.comb(kinds + n - 1, n)
        steps[1:, n] = [of_size_n + math.comb(kind + n, n + 1) for kind in range(kinds)]
    places = np.zeros(len(spelled), np.uint64)
    for n, column in enumerate(to_grid(spelled).T):
        places += steps[:, n][column]
    dense = np.full(end + 1, np.nan)
    dense[0], dense[places] = 0, values
    return DenseTable(dense, steps[1:])


@kernel
def fill_slots(
    values: Values, steps: NDArray[np.uint64], tiles: NDArray[np.int64], size: int, slots: Values
) -> None:
    """Fill all 2^size slots. The invalid ones cost less than the branches that would skip them."""
    places = slots.view(np.uint64)
    places[0] = 0
    for bit in range(size):
        kind, half = np.uint64(tiles[bit]), np.uint64(1 << bit)
        for slot in range(half):
            lower = np.uint64(slot)
            places[half + lower] = places[lower] + steps[kind, np.uint64(count_bits(lower))]
    too_long = np.uint64(len(values) - 1)
    for slot in range(1 << size):
        slots[slot] = values[min(places[slot], too_long)]
    if size == FULL_RACK and math.isnan(slots[(1 << size) - 1]):
        slots[(1 << size) - 1] = 0


@kernel
def fill_map(table: DenseTable, state: LeaveState) -> None:
    """Inside a kernel, fill a leave map's `state` for its present rack from a table's `dense`."""
    if len(table.steps) != len(state.masks):
        raise TazlabError("the table and the leave map have different alphabets")
    fill_slots(table.values, table.steps, state.tiles, state.cursor[SIZE], state.values)


@kernel
def leave_value(table: DenseTable, counts: NDArray[np.int64]) -> float:
    place, earlier = np.uint64(0), 0
    for kind in range(len(counts)):
        for _ in range(counts[kind]):
            place += table.steps[kind, min(earlier, MAX_RACK - 1)]
            earlier += 1
    return table.values[min(place, np.uint64(len(table.values) - 1))]
