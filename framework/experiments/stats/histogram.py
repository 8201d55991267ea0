"""Histograms of bounded size that do not depend on the order or grouping of what they count."""

from bisect import bisect_left
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_BINS = 4096
MAX_JOINT_CELLS = 65_536
_WIDTHS = [2.0**exponent for exponent in range(-1074, 1024)]


class Histogram:
    """Counts of the values of one column, or of several jointly.

    Values are exact until an axis has too many. They are then rounded down to multiples of the
    least power of two that leaves few enough. Those grids nest, so the order does not matter.
    """

    def __init__(self, axes: int) -> None:
        self.widths = [0.0] * axes
        self.counts: Counter[tuple[float, ...]] = Counter()
        self._limit = min(MAX_BINS, int(MAX_JOINT_CELLS ** (1 / axes)))
        self._values = [np.empty(0)] * axes

    def add(self, rows: NDArray[np.float64], counts: NDArray[np.int64] | None = None) -> None:
        """Count each row once, or as often as `counts` says."""
        columns = [self._binned(axis, column) for axis, column in enumerate(rows.T)]
        if counts is None and len(columns) == 1:
            columns[0], counts = np.unique(columns[0], return_counts=True)
        cells = zip(*(column.tolist() for column in columns), strict=True)
        if counts is None:
            self.counts.update(cells)
        else:
            for cell, count in zip(cells, counts.tolist(), strict=True):
                self.counts[cell] += count

    def cells(self) -> dict[tuple[Any, ...], int]:
        """The counts in order, with whole numbers as ints."""
        return {
            tuple(int(value) if value.is_integer() else value for value in cell): count
            for cell, count in sorted(self.counts.items())
        }

    def _binned(self, axis: int, column: NDArray[np.float64]) -> NDArray[np.float64]:
        column = _rounded_down(column, self.widths[axis])
        values = np.union1d(self._values[axis], column)
        if len(values) > self._limit:
            width = self.widths[axis] = _least_width(values, self._limit)
            values, column = np.unique(_rounded_down(values, width)), _rounded_down(column, width)
            old, self.counts = self.counts, Counter()
            moved = _rounded_down(np.array([cell[axis] for cell in old]), width).tolist()
            for (cell, count), value in zip(old.items(), moved, strict=True):
                self.counts[(*cell[:axis], value, *cell[axis + 1 :])] += count
        self._values[axis] = values
        return column


def _least_width(values: NDArray[np.float64], limit: int) -> float:
    def fits(width: float) -> bool:
        return len(np.unique(_rounded_down(values, width))) <= limit

    return _WIDTHS[bisect_left(_WIDTHS, True, key=fits)]


def _rounded_down(values: NDArray[np.float64], width: float) -> NDArray[np.float64]:
    if not width:
        return values
    towards_zero = values - np.fmod(values, width)  # Exact, where dividing could overflow.
    return towards_zero - width * (towards_zero > values)
