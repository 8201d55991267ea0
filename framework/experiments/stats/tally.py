"""Exact running totals of trials' outcomes."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import TazlabError, quoted
from .histogram import Histogram

Total = Any
"""An exact total: an int when it is whole, and otherwise a Fraction."""

MAX_OUTCOME = 2**53
UNDECIDED = "undecided"
"""The outcome that is 1 for a trial which a limit on effort left without an answer."""

# Products of two 20-bit digits, summed over 4,096 rows, are exact in floating point.
_DIGIT_BITS = 20
_BLOCK_ROWS = 4096
_BLOCK_CELLS = 1 << 18


class Tally:
    """Sums, cross products and histograms of whole or real outcomes, in bounded memory.

    Nothing is rounded in a sum, so no total depends on how the trials were cut into chunks.
    Cross products are kept for `pairs` of columns, or for None all; `joint` lists the groups of
    columns that get a joint histogram. A masked outcome is left out of every total that has it.
    """

    def __init__(
        self,
        columns: Sequence[str],
        pairs: Sequence[tuple[str, str]] | None = None,
        joint: Sequence[Sequence[str]] = (),
    ) -> None:
        self.columns = tuple(columns)
        self.trials = 0
        self._place = {column: place for place, column in enumerate(self.columns)}
        if len(self._place) < len(self.columns):
            twice = next(name for name in self.columns if self.columns.count(name) > 1)
            raise TazlabError(f"two outcomes are named {quoted(twice)}")
        places = range(len(self.columns))
        crossed = combinations(places, 2) if pairs is None else (self._pair(*p) for p in pairs)
        kept = sorted({*crossed, *((place, place) for place in places)})
        self._pairs = {pair: place for place, pair in enumerate(kept)}
        self._factors = tuple(np.array(kept).T)
        groups = [(place,) for place in places] + [tuple(map(self._index, g)) for g in joint]
        self._histograms = {group: Histogram(len(group)) for group in groups}
        # Sums count units of 2 ** -_bits, and products units of its square.
        self._bits = 0
        self._sums = np.zeros(len(places), object)
        self._products = np.zeros(len(kept), object)
        self._waiting: list[NDArray[np.float64]] = []
        self._waiting_rows = 0

    def add(self, outcomes: NDArray[Any]) -> None:
        """Count one row of outcomes a trial. They may be a masked array."""
        self._waiting.append(np.array(outcomes, np.float64, subok=is_masked(outcomes)))
        self.trials += len(outcomes)
        self._waiting_rows += len(outcomes)
        # Counting costs by the call and the column, so small chunks wait for one another.
        if self._waiting_rows >= min(_BLOCK_ROWS, _BLOCK_CELLS // len(self.columns)):
            self._settle()

    def add_copies(self, row: Sequence[float | None], copies: int) -> None:
        """Count one row many times, or with -1 take it back. None is a masked outcome."""
        self._settle()
        self.trials += copies
        values = np.array([[value or 0 for value in row]], np.float64)
        for group, histogram in self._histograms.items():
            if all(row[place] is not None for place in group):
                histogram.add(values[:, group], np.array([copies]))
                histogram.counts = +histogram.counts
        self._add_moments(list(_digits(values)), copies)

    def count(self, column: str) -> int:
        """The trials in which an outcome is not masked."""
        self._settle()
        return self._histograms[(self._index(column),)].counts.total()

    def sum(self, column: str) -> Total:
        self._settle()
        return _exact(self._sums[self._index(column)], self._bits)

    def undecided(self) -> int:
        return self.sum(UNDECIDED) if UNDECIDED in self.columns else 0

    def product(self, first: str, second: str) -> Total:
        """The sum over trials of one outcome times another."""
        self._settle()
        if (pair := self._pair(first, second)) not in self._pairs:
            raise _not_kept("product", (first, second), "pairs")
        return _exact(self._products[self._pairs[pair]], 2 * self._bits)

    def histogram(self, column: str) -> dict[Any, int]:
        """Trials by value, in order. Past 4,096 values, by the low end of a bin."""
        return {value: count for (value,), count in self.joint_histogram(column).items()}

    def bin_width(self, column: str) -> float:
        """The width of the bins of `histogram`: 0 while its values are exact."""
        self._settle()
        return self._histograms[(self._index(column),)].widths[0]

    def joint_histogram(self, *columns: str) -> dict[tuple[Any, ...], int]:
        """Trials by the values of a `joint` group. Two columns get up to 256 bins each."""
        self._settle()
        wanted = list(map(self._index, columns))
        group = next((kept for kept in self._histograms if sorted(kept) == sorted(wanted)), None)
        if group is None:
            raise _not_kept("joint histogram", columns, "joint")
        cells, axes = self._histograms[group].cells(), list(map(group.index, wanted))
        return dict(sorted((tuple(cell[axis] for axis in axes), n) for cell, n in cells.items()))

    def state(self) -> dict[str, Any]:
        """Everything counted, as JSON values."""
        self._settle()
        return {
            "trials": self.trials,
            "columns": list(self.columns),
            "fraction_bits": self._bits,
            "sums": self._sums.tolist(),
            "products": [
                [*pair, total] for pair, total in zip(self._pairs, self._products, strict=True)
            ],
            "histograms": [
                {
                    "columns": list(group),
                    "widths": list(histogram.widths),
                    "cells": [[*cell, count] for cell, count in histogram.cells().items()],
                }
                for group, histogram in self._histograms.items()
            ],
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Take up a `state` in an empty tally. Raises KeyError if it lacks a total kept here."""
        if state["columns"] != list(self.columns):
            raise KeyError("columns")
        self.trials, self._bits = state["trials"], state["fraction_bits"]
        self._sums[:] = state["sums"]
        products = {(first, second): total for first, second, total in state["products"]}
        self._products[:] = [products[pair] for pair in self._pairs]
        stored = {tuple(histogram["columns"]): histogram for histogram in state["histograms"]}
        for group, histogram in self._histograms.items():
            histogram.widths, cells = [*map(float, stored[group]["widths"])], stored[group]["cells"]
            values = np.array([cell[:-1] for cell in cells], np.float64).reshape(-1, len(group))
            histogram.add(values, np.array([cell[-1] for cell in cells], np.int64))

    def _index(self, column: str) -> int:
        if column not in self._place:
            raise TazlabError(f"there is no outcome named {quoted(column)}")
        return self._place[column]

    def _pair(self, first: str, second: str) -> tuple[int, int]:
        low, high = sorted((self._index(first), self._index(second)))
        return low, high

    def _settle(self) -> None:
        if not self._waiting:
            return
        rows, self._waiting, self._waiting_rows = joined(self._waiting), [], 0
        masked = None
        if is_masked(rows):
            masked, rows = np.ma.getmaskarray(rows), np.ma.filled(rows, 0)
        if not np.isfinite(rows).all():
            raise TazlabError("an outcome must be a finite number")
        for group, histogram in self._histograms.items():
            values = rows[:, group]
            histogram.add(values if masked is None else values[~masked[:, group].any(axis=1)])
        for start in range(0, len(rows), _BLOCK_ROWS):
            self._add_moments(list(_digits(rows[start : start + _BLOCK_ROWS])))

    def _add_moments(self, digits: list[tuple[int, NDArray[np.float64]]], copies: int = 1) -> None:
        finer = max((-shift for shift, _ in digits), default=0) - self._bits
        if finer > 0:
            self._bits += finer
            self._sums <<= finer
            self._products <<= 2 * finer
        for shift, digit in digits:
            self._sums += copies * _integers(digit.sum(axis=0)) << (shift + self._bits)
            for other_shift, other in digits:
                crossed = _integers((digit.T @ other)[self._factors])
                self._products += copies * crossed << (shift + other_shift + 2 * self._bits)


def is_masked(outcomes: Any) -> bool:
    return hasattr(type(outcomes), "filled")  # Naming `np.ma` would import it for every run.


def joined(parts: Sequence[NDArray[Any]], axis: int = 0) -> NDArray[Any]:
    """`np.concatenate` would drop the masks."""
    return (np.ma if any(map(is_masked, parts)) else np).concatenate(parts, axis)


def _not_kept(total: str, columns: Sequence[str], attribute: str) -> TazlabError:
    return TazlabError(
        f"no {total} of {' and '.join(map(quoted, columns))} was kept; list them in the "
        f"`{attribute}` of an Experiment, or keep each trial's outcomes with csv="
    )


def _digits(rows: NDArray[np.float64]) -> Iterator[tuple[int, NDArray[np.float64]]]:
    """Arrays of small whole numbers, each with a shift, such that rows = Σ digit × 2 ** shift."""
    while largest := float(np.abs(rows).max()):
        shift = (math.frexp(largest)[1] - 1) // _DIGIT_BITS * _DIGIT_BITS
        digit = np.trunc(np.ldexp(rows, -shift))
        rows = rows - np.ldexp(digit, shift)
        yield shift, digit


def _integers(values: NDArray[np.float64]) -> NDArray[Any]:
    return values.astype(np.int64).astype(object)


def _exact(units: int, bits: int) -> Total:
    total = Fraction(units, 1 << bits)
    return total.numerator if total.denominator == 1 else total
