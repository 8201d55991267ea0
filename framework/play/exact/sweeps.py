"""The exact solver's kernels: a best discard, or a sum over draws, along each axis of a block.

A draw or discard in one suit changes only that suit's axis, so its cost is a few operations on
whole rows. The last axis has no such rows, so it is transposed, a *panel* of `LANES` rows at a
time. A *slice* is some holdings of the first axis, few enough to stay in the cache.

Loads run up to a panel past the end of a block, and what they find there is never kept. Stores to a
slice run past a row too, so its rows are written in order, and it has a panel to spare.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...jit import lanes
from ...jit.intrinsics import as_int, take_next
from ...jit.kernel import kernel
from ...jit.lanes import LANES
from ...symmetry.holdings import Numbers
from .transposes import AHEAD, NOWHERE, Chances, Counter, add_cells, fetch, transpose

Weights = NDArray[np.float64]

AXIS = np.dtype(
    [
        ("length", np.int64),
        ("stride", np.int64),
        ("shorter", np.int64),  # The length after a discard.
        ("source", np.int64),  # The place of the values that discards lead to, or NOWHERE.
        ("sums", np.int64),  # The place of the sums over draws, or NOWHERE.
        ("is_new", np.bool_),  # Those sums have no term yet.
        ("discards", np.int64),  # The first holding's row in `Moves`.
        ("draws", np.int64),
    ],
    align=True,
)


class Moves(NamedTuple):
    """A sparse matrix in CSR form: a row has the holdings that one's draws, or discards, reach."""

    starts: NDArray[np.uint32]
    targets: NDArray[np.uint32]
    chances: Chances


class Block(NamedTuple):
    """A block of the hands after a draw."""

    axes: Any
    """An array of `AXIS`."""
    is_symmetric: bool
    """Its last two axes tie, so the discards of one give those of the other."""
    slice_length: int
    strips: int
    """Draws along the first axis need all the block's values. They wait here, cut across that axis
    into strips that each fit the cache."""
    strip_width: int


@kernel
def _row_of(moves: Moves, row: int) -> range:
    return range(np.uint64(moves.starts[np.uint64(row)]), moves.starts[np.uint64(row + 1)])


@kernel
def _best_discards(
    cells: Chances, moves: Moves, axes: Any, to: int, cell: int, sources: Numbers
) -> None:
    """Value the row that starts at a cell of the block by its discards on all axes but the last."""
    count = 0
    for axis in axes[:-1]:
        if axis.source != NOWHERE:
            outer, inner = divmod(np.uint64(cell), np.uint64(axis.stride))
            outer, holding = divmod(outer, np.uint64(axis.length))
            at = axis.source + as_int(outer) * axis.shorter * axis.stride + as_int(inner)
            for move in _row_of(moves, axis.discards + as_int(holding)):
                sources[count] = at + moves.targets[move] * axis.stride
                count += 1
    for column in range(0, axes[-1].length, LANES):
        best = lanes.zeros()
        for number in range(np.uint64(count)):
            fetch(cells, sources[number] + column + AHEAD)
            best = lanes.maximum(best, lanes.load(cells, sources[number] + column, LANES))
        lanes.store(cells, to + column, LANES, best)


@kernel
def _add_draws(
    cells: Chances, moves: Moves, axis: Any, to: int, step: int, at: int, by: int, columns: int
) -> None:
    """Add to rows `step` apart, by chance, the rows `by` apart that their draws lead to."""
    ahead = AHEAD if step == columns else step
    for holding in range(axis.shorter):
        draws = _row_of(moves, axis.draws + holding)
        for column in range(0, columns, LANES):
            place, left = to + holding * step + column, columns - column
            fetch(cells, place + ahead)
            total = lanes.zeros() if axis.is_new else lanes.load(cells, place, left)
            for move in draws:
                drawn = at + moves.targets[move] * by + column
                fetch(cells, drawn + AHEAD)
                value = lanes.load(cells, drawn, LANES)
                total = lanes.add_product(total, moves.chances[move], value)
            lanes.store(cells, place, left, total)


@kernel
def _sweep_panel(
    cells: Chances, moves: Moves, axis: Any, values: int, first: int, rows: int, panel: int
) -> None:
    """Finish some rows' values with their discards on the last axis, and add in its draws."""
    wide, narrow = axis.length, axis.shorter
    source, sums = axis.source + first * narrow, axis.sums + first * narrow
    small = panel + wide * LANES
    transpose(cells, panel, LANES, values, wide, LANES, wide)
    transpose(cells, small, LANES, source, narrow, LANES, narrow)
    for holding in range(wide):
        if holding < narrow:
            fetch(cells, source + (narrow + holding) * LANES)
            fetch(cells, sums + holding * LANES)
        best = lanes.load(cells, panel + holding * LANES, LANES)
        for move in _row_of(moves, axis.discards + holding):
            kept = lanes.load(cells, small + moves.targets[move] * LANES, LANES)
            best = lanes.maximum(best, kept)
        lanes.store(cells, panel + holding * LANES, LANES, best)
    transpose(cells, values, wide, panel, LANES, wide, LANES)
    if axis.sums == NOWHERE:
        return
    for holding in range(narrow):
        total = lanes.zeros()
        for move in _row_of(moves, axis.draws + holding):
            drawn = lanes.load(cells, panel + moves.targets[move] * LANES, LANES)
            total = lanes.add_product(total, moves.chances[move], drawn)
        lanes.store(cells, small + holding * LANES, LANES, total)
    rows_again = small + narrow * LANES
    transpose(cells, rows_again, narrow, small, LANES, narrow, LANES)
    add_cells(cells, sums, axis.is_new, rows_again, rows * narrow)


@kernel
def _symmetrise(cells: Chances, matrix: int, side: int, panel: int) -> None:
    """Make each value of a square matrix the greater of itself and the one across its diagonal."""
    for column in range(0, side, LANES):
        first = max(0, min(column, side - LANES))  # An overlap costs less than a masked store.
        transpose(cells, panel, LANES, matrix + first * side, side, LANES, side)
        for row in range(side):
            place, across = matrix + row * side + first, panel + row * LANES
            best = lanes.maximum(lanes.load(cells, across, LANES), lanes.load(cells, place, LANES))
            lanes.store(cells, place, side - first, best)


@kernel
def _store_strips(cells: Chances, block: Block, holding: int, at: int) -> None:
    """Streamed stores need a fence before others read them, and the next `take_next` is one."""
    axis, width = block.axes[0], block.strip_width
    for strip in range(0, axis.stride, width):
        to = block.strips + strip * axis.length + holding * width
        for column in range(0, min(width, axis.stride - strip), LANES):
            lanes.stream(cells, to + column, lanes.load(cells, at + strip + column, LANES))


def scratch_cells(block: Block) -> int:
    """What each thread of `value_slices` needs: `_sweep_panel`'s one long panel and two short
    ones, then a slice, and a long panel past it."""
    first, last = block.axes[0], block.axes[-1]
    panels = 2 * LANES * (last["length"] + last["shorter"] + 1)
    return int(block.slice_length * first["stride"] + panels)


@kernel
def value_slices(
    cells: Chances,
    moves: Moves,
    block: Block,
    wins: Numbers,
    scratch: int,
    sources: Numbers,
    counter: Counter,
) -> None:
    """Value a block's hands, and add them into the sums of every axis but the first.

    `wins` has the cells of its complete hands, in order. `sources` has room for a hand's discards.
    """
    axes, last = block.axes, block.axes[-1]
    stride, width = axes[0].stride, last.length
    values, win = scratch + LANES * (width + 2 * last.shorter), 0
    while True:
        first = take_next(counter) * block.slice_length
        if first >= axes[0].length:
            return
        holdings = min(block.slice_length, axes[0].length - first)
        start, size = first * stride, holdings * stride
        for cell in range(0, size, LANES * width):
            end = min(cell + LANES * width, size)
            for row in range(cell, end, width):
                _best_discards(cells, moves, axes, values + row, start + row, sources)
            while win < len(wins) and wins[win] < start + end:
                if wins[win] >= start:
                    cells[values + wins[win] - start] = 1
                win += 1
            if last.source != NOWHERE:
                top, rows = (start + cell) // width, (end - cell) // width
                _sweep_panel(cells, moves, last, values + cell, top, rows, scratch)
        if block.is_symmetric:
            for cell in range(0, size, width * width):
                _symmetrise(cells, values + cell, width, scratch)
        for axis in axes[1:-1]:
            if axis.sums != NOWHERE:
                for cell in range(0, size, axis.length * axis.stride):
                    to, by = axis.sums + (start + cell) // axis.length * axis.shorter, axis.stride
                    _add_draws(cells, moves, axis, to, by, values + cell, by, by)
        if axes[0].sums != NOWHERE:
            for holding in range(holdings):
                _store_strips(cells, block, first + holding, values + holding * stride)


@kernel
def draw_strips(cells: Chances, moves: Moves, block: Block, counter: Counter) -> None:
    """After `value_slices`, add the block's hands into the sums of its first axis."""
    axis, width = block.axes[0], block.strip_width
    while True:
        strip = take_next(counter) * width
        if strip >= axis.stride:
            return
        at, columns = block.strips + strip * axis.length, min(width, axis.stride - strip)
        _add_draws(cells, moves, axis, axis.sums + strip, axis.stride, at, width, columns)


@kernel(fastmath={"reassoc"})
def weighted_sum(rows: Chances, row_weights: Weights, column_weights: Weights) -> float:
    total = 0.0
    for row in range(len(rows)):
        own = 0.0
        for column in range(np.uint64(rows.shape[1])):
            own += rows[row, column] * column_weights[column]
        total += own * row_weights[row]
    return total
