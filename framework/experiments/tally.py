"""Exact running totals of trials' outcomes."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Tally:
    """Sums, cross products and histograms of integer outcomes.

    All are exact, so the totals do not depend on how the trials were cut into chunks.
    """

    def __init__(self, columns: Sequence[str]) -> None:
        self.columns = tuple(columns)
        self.trials = 0
        self._histograms: list[Counter[int]] = [Counter() for _ in self.columns]
        self._products = np.zeros((len(self.columns),) * 2, object)

    def add(self, outcomes: NDArray[Any]) -> None:
        """Count one row of outcomes a trial."""
        rows = outcomes.astype(np.int64)
        self.trials += len(rows)
        self._products += (rows.T @ rows).astype(object)
        for histogram, column in zip(self._histograms, rows.T, strict=True):
            values, counts = np.unique(column, return_counts=True)
            histogram.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))

    def histogram(self, column: str) -> dict[int, int]:
        return dict(sorted(self._histograms[self.columns.index(column)].items()))

    def sum(self, column: str) -> int:
        return sum(value * count for value, count in self.histogram(column).items())

    def product(self, first: str, second: str) -> int:
        """The sum over trials of one outcome times another."""
        return self._products[self.columns.index(first), self.columns.index(second)]
