"""Kernels that exchange two axes of a block. Every value is in one array, `cells`, and a *place*,
such as `to` or `at`, is an index into that."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...jit import lanes
from ...jit.intrinsics import CACHE_LINE, as_int, prefetch, take_next
from ...jit.kernel import kernel
from ...jit.lanes import LANES, SQUARE

Chances = NDArray[np.float32]
Counter = NDArray[np.int64]
"""Threads share a kernel's work by taking the numbers of its pieces from one of these."""
NOWHERE = -1
AHEAD = 512  # Cells, for `fetch`.
_BAND = 128  # Rows in one piece of a swap.


class Swap(NamedTuple):
    """Write the block `at` with two axes exchanged, plus the block `addend` if there is one."""

    to: int
    addend: int
    at: int
    shape: tuple[int, ...]
    """Five axes, of which the second and fourth are exchanged."""


@kernel
def fetch(cells: Chances, place: int) -> None:
    """Prefetch `LANES` cells. The processor's own prefetcher loses track of so many rows."""
    for line in range(0, 4 * LANES, CACHE_LINE):
        prefetch(as_int(cells.ctypes.data) + 4 * place + line)


@kernel
def add_cells(cells: Chances, to: int, is_new: bool, at: int, count: int) -> None:
    for cell in range(0, count, LANES):
        fetch(cells, to + cell + AHEAD)
        fetch(cells, at + cell + AHEAD)
        total = lanes.zeros() if is_new else lanes.load(cells, to + cell, count - cell)
        total = lanes.add_product(total, np.float32(1), lanes.load(cells, at + cell, count - cell))
        lanes.store(cells, to + cell, count - cell, total)


@kernel
def transpose(
    cells: Chances, to: int, step: int, at: int, by: int, rows: int, columns: int
) -> None:
    """Copy rows that are `by` apart, as the columns of rows that are `step` apart."""
    if min(rows, columns) < SQUARE:
        for row in range(rows):
            for column in range(columns):
                value = cells[np.uint64(at + row * by + column)]
                cells[np.uint64(to + column * step + row)] = value
        return
    for band in range(0, rows, LANES):
        for left in range(0, columns, SQUARE):
            column = min(left, columns - SQUARE)  # The last square overlaps the one before.
            for top in range(band, min(band + LANES, rows), SQUARE):
                row = min(top, rows - SQUARE)
                lanes.transpose_square(
                    cells, to + column * step + row, step, at + row * by + column, by
                )


@kernel
def add_swapped(cells: Chances, swap: Swap, counter: Counter) -> None:
    outers, columns, middles, length, inner = swap.shape
    step, by = middles * columns * inner, middles * length * inner
    while True:
        matrix, band = divmod(take_next(counter), -(-length // _BAND))
        outer, middle = divmod(matrix, middles)
        if outer >= outers:
            return
        first = band * _BAND
        rows, out = min(_BAND, length - first), (outer * length + first) * step
        out += middle * columns * inner
        at = swap.at + outer * columns * by + (middle * length + first) * inner
        if inner == 1:
            transpose(cells, swap.to + out, step, at, by, columns, rows)
        for row in range(rows):
            to = swap.to + out + row * step
            if inner > 1:
                for column in range(columns):
                    source = at + column * by + row * inner
                    add_cells(cells, to + column * inner, True, source, inner)
            if swap.addend != NOWHERE:
                add_cells(cells, to, False, swap.addend + out + row * step, columns * inner)
