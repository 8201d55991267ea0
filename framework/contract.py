"""The contract between tazlab and anything that puts a value on a taz."""

from abc import ABC, abstractmethod
from collections.abc import Container
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import TazlabError
from .taz import Counts, Taz, checked_counts
from .tile_set import TileSet

Values = NDArray[np.float64]


class Context(NamedTuple):
    """What an evaluator may know besides the taz."""

    unseen: Counts | None = None
    """The copies that can still be drawn; None means the set minus the taz."""
    hand_size: int | None = None
    """The size of the finished hand that the taz is part of; None means that it stands alone."""


class Evaluator(ABC):
    """Puts a value on a taz. A subclass sets the attributes and defines `values`."""

    name: str
    tile_set: TileSet
    higher_is_better: bool = True
    sizes: Container[int] = range(256)

    @abstractmethod
    def values(self, counts: Counts, context: Context) -> Values:
        """One value for each row of checked counts, all of defined sizes."""

    def defines(self, size: int, context: Context) -> bool:
        return size in self.sizes

    def parse(self, text: str) -> Taz:
        return Taz(self.tile_set, text)

    def fill(self, rack: Counts, slots: Values, context: Context) -> bool:
        """Optionally write every valid leave-map slot of `rack`, and return True."""
        return False

    def __call__(
        self, tiles: str | Taz | ArrayLike, context: Context | None = None
    ) -> float | Values:
        """The value of one taz, or of each row of a batch. An undefined size is NaN."""
        context = context or Context()
        taz = self.parse(tiles) if isinstance(tiles, str) else tiles
        if isinstance(taz, Taz) and taz.tile_set != self.tile_set:
            raise TazlabError(f"{self.name} values {self.tile_set.name} tiles, not these")
        counts = taz.counts if isinstance(taz, Taz) else checked_counts(self.tile_set, taz)
        rows = np.atleast_2d(counts)
        sizes = rows.sum(axis=1)
        defined = np.isin(sizes, [n for n in np.unique(sizes) if self.defines(int(n), context)])
        values = np.full(len(rows), np.nan)
        if defined.any():
            values[defined] = self.values(rows[defined], context)
        return float(values[0]) if counts.ndim == 1 else values
