"""The exact solver's kernels: a best discard, or a sum over draws, along one axis of a block.

A block is seen as (outer, axis, inner). A draw or discard in one suit changes only that suit's
axis, so its cost is a few operations on whole rows of `inner` values. The last axis has no such
rows, so it is transposed, a panel at a time. Moves are the arrays of a sparse matrix in CSR form.
"""

import numpy as np
from numpy.typing import NDArray

from ...jit import lanes
from ...jit.intrinsics import CACHE_LINE, as_int, prefetch
from ...jit.kernel import kernel
from ...jit.lanes import LANES, SQUARE

Chances = NDArray[np.float32]
Places = NDArray[np.uint32]
Weights = NDArray[np.float64]
_WIDEST = 4096  # Of a strip of columns, so that the rows which holdings share stay in the cache.
_AHEAD = 2048  # Bytes.


@kernel
def _fetch_ahead(array: Chances, place: int) -> None:
    """The processor's own prefetcher loses track of so many rows. A panel is in the cache."""
    if array.shape[2] > LANES:
        for line in range(0, 4 * LANES, CACHE_LINE):
            prefetch(as_int(array.ctypes.data) + 4 * place + _AHEAD + line)


@kernel
def take_best(out: Chances, source: Chances, is_new: bool, starts: Places, targets: Places) -> None:
    """Raise each value of `out` to the best that a discard along the middle axis leads to."""
    outers, holdings, inner = out.shape
    for outer in range(outers):
        for holding in range(holdings):
            to, at = (outer * holdings + holding) * inner, outer * source.shape[1] * inner
            moves = range(np.uint64(starts[holding]), np.uint64(starts[holding + 1]))
            for column in range(0, inner, LANES):
                left = inner - column
                _fetch_ahead(out, to + column)
                best = lanes.zeros() if is_new else lanes.load(out, to + column, left)
                for move in moves:
                    place = at + targets[move] * inner + column
                    _fetch_ahead(source, place)
                    best = lanes.maximum(best, lanes.load(source, place, left))
                lanes.store(out, to + column, left, best)


@kernel
def add_draws(
    out: Chances, source: Chances, is_new: bool, starts: Places, targets: Places, chances: Chances
) -> None:
    """Add to each value of `out` those that its draws along the middle axis lead to, by chance."""
    outers, holdings, inner = out.shape
    for outer in range(outers):
        for strip in range(0, inner, _WIDEST):
            for holding in range(holdings):
                to, at = (outer * holdings + holding) * inner, outer * source.shape[1] * inner
                moves = range(np.uint64(starts[holding]), np.uint64(starts[holding + 1]))
                for column in range(strip, min(strip + _WIDEST, inner), LANES):
                    left = inner - column
                    _fetch_ahead(out, to + column)
                    total = lanes.zeros() if is_new else lanes.load(out, to + column, left)
                    for move in moves:
                        place = at + targets[move] * inner + column
                        _fetch_ahead(source, place)
                        drawn = lanes.load(source, place, left)
                        total = lanes.add_product(total, chances[move], drawn)
                    lanes.store(out, to + column, left, total)


@kernel
def _transpose(
    out: Chances, to: int, step: int, source: Chances, at: int, by: int, rows: int, columns: int
) -> None:
    """Copy rows that are `by` apart from the place `at`, as the columns of rows `step` apart."""
    if min(rows, columns) < SQUARE:
        for row in range(rows):
            for column in range(columns):
                out.flat[to + column * step + row] = source.flat[at + row * by + column]
        return
    for band in range(0, rows, LANES):
        for left in range(0, columns, SQUARE):
            column = min(left, columns - SQUARE)  # The last square overlaps the one before.
            for top in range(band, min(band + LANES, rows), SQUARE):
                row = min(top, rows - SQUARE)
                lanes.transpose_square(
                    out, to + column * step + row, step, source, at + row * by + column, by
                )


@kernel
def sweep_last_axis(
    full: Chances,
    source: Chances,
    sums: Chances,
    is_new: bool,
    discards: tuple[Places, Places],
    draws: tuple[Places, Places, Chances],
    panels: tuple[Chances, Chances],
) -> None:
    """`take_best` into `full`, and then `add_draws` from it into `sums`, unless that is empty."""
    wide, narrow, (large, small) = full.shape[1], source.shape[1], panels
    start, width = 0, LANES
    for first in range(0, len(full), LANES):
        rows = min(LANES, len(full) - first)
        _transpose(large, start, width, full, first * wide, wide, rows, wide)
        _transpose(small, start, width, source, first * narrow, narrow, rows, narrow)
        take_best(large, small, rows == 0, *discards)
        _transpose(full, first * wide, wide, large, start, width, wide, rows)
        if len(sums):
            if not is_new:
                _transpose(small, start, width, sums, first * narrow, narrow, rows, narrow)
            add_draws(small, large, is_new, *draws)
            _transpose(sums, first * narrow, narrow, small, start, width, narrow, rows)


@kernel
def copy_swapped(
    out: Chances, source: Chances, shape: tuple[int, ...], first: int, rows: int
) -> None:
    """Copy a block of five axes, with the second and fourth exchanged: some `rows` of that."""
    _, columns, middles, length, inner = shape
    outers = out.size // (rows * middles * columns * inner)
    for outer in range(outers):
        for middle in range(middles):
            to, step = (outer * rows * middles + middle) * columns, middles * columns
            at, by = (outer * columns * middles + middle) * length + first, middles * length
            if inner == 1:
                _transpose(out, to, step, source, at, by, columns, rows)
                continue
            for row in range(rows):
                for column in range(columns):
                    for lane in range(0, inner, LANES):
                        value = lanes.load(
                            source, (at + column * by + row) * inner + lane, inner - lane
                        )
                        lanes.store(
                            out, (to + row * step + column) * inner + lane, inner - lane, value
                        )


@kernel(fastmath={"reassoc"})
def weighted_sum(rows: Chances, row_weights: Weights, column_weights: Weights) -> float:
    total = 0.0
    for row in range(len(rows)):
        own = 0.0
        for column in range(np.uint64(rows.shape[1])):
            own += rows[row, column] * column_weights[column]
        total += own * row_weights[row]
    return total
