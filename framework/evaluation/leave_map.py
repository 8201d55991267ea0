"""The leave map: the value of every part of one rack, one array read away."""

import copy
from collections.abc import Container
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import leave_kernels as kernels
from ..errors import TazlabError, whole_number
from ..leave_kernels import INDEX, MAX_RACK, SIZE
from ..tiles.taz import BATCH_ROWS, Counts, Taz, listed_tazs, trusted
from .evaluator import (
    Context,
    Evaluator,
    Values,
    checked_context,
    checked_evaluator,
    checked_sizes,
    evaluate,
)

Indices = NDArray[np.int64]
_NAMED = (str, Taz)


class LeaveMap:
    """Caches an evaluator on every sub-multiset of a rack of up to 20 tiles.

    Each tile owns one bit of `index`, and a set bit means that the tile is kept. The indices are
    those of macondo and MAGPIE. With `sizes`, only leaves of those sizes need be evaluated.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        rack: "str | Taz | ArrayLike" = "",
        context: Context | None = None,
        *,
        sizes: int | Container[int] | None = None,
    ) -> None:
        self.evaluator = checked_evaluator(evaluator)
        self._sizes = None if sizes is None else checked_sizes(sizes)
        self.state = kernels.new_state(evaluator.tile_set.kinds, 0)
        """The arrays that the functions of `leave_kernels` work on."""
        self.reset(rack, context)

    def reset(self, rack: "str | Taz | ArrayLike", context: Context | None = None) -> None:
        """Fill the map for a new rack, and keep all of it. After an error nothing has changed."""
        counts = rack_counts(self.evaluator, rack)
        slots = self._slots(counts, checked_context(self.evaluator.tile_set, context))
        if len(slots) > len(self.state.values):
            self.state = kernels.new_state(len(counts), int(counts.sum()))
        kernels.reset(self.state, counts.astype(np.int64))
        self.state.values[: len(slots)] = slots

    def _slots(self, rack: Counts, context: Context) -> Values:
        slots = np.full(1 << int(rack.sum()), np.nan)
        if self.evaluator.fill(rack, slots, context):
            return slots
        indices = valid_indices(rack, self._sizes)
        for start in range(0, len(indices), BATCH_ROWS):
            some = indices[start : start + BATCH_ROWS]
            slots[some] = evaluate(self.evaluator, counts_at(rack, some), context)
        return slots

    def take(self, tile: str | int) -> None:
        """Take a tile, named by its label or its kind, out of those kept."""
        kind = self._kind(tile)
        try:
            kernels.move(kind, True, *self.state)
        except TazlabError:
            raise self._refusal("take", kind, "none is left") from None

    def add(self, tile: str | int) -> None:
        """Put back a tile that was taken."""
        kind = self._kind(tile)
        try:
            kernels.move(kind, False, *self.state)
        except TazlabError:
            raise self._refusal("add", kind, "none is taken") from None

    def complement_add(self, tile: str | int) -> None:
        """Add a tile to those played, which takes it from those kept."""
        self.take(tile)

    def complement_take(self, tile: str | int) -> None:
        """Take a tile from those played, which adds it to those kept."""
        self.add(tile)

    def _kind(self, tile: str | int) -> int:
        tiles = self.evaluator.tile_set
        if isinstance(tile, _NAMED):
            return tiles.kind(str(tile))
        return whole_number(tile, "a kind", 0, tiles.kinds - 1)

    def _refusal(self, verb: str, kind: int, reason: str) -> TazlabError:
        cause = reason if self.state.masks[kind] else f"the rack {self.rack} has none"
        return TazlabError(f"cannot {verb} {self.evaluator.tile_set.labels[kind]}: {cause}")

    @property
    def index(self) -> int:
        return self.state.cursor.item(INDEX)

    @index.setter
    def index(self, index: int) -> None:
        kernels.set_index(self.state, whole_number(index, "the index", 0, len(self.values) - 1))

    @property
    def value(self) -> float:
        """The value of the tiles kept."""
        return self.state.values.item(self.index)

    @value.setter
    def value(self, value: float) -> None:
        self.state.values[self.index] = value

    @property
    def values(self) -> Values:
        """All 2^n slots. Only those at `indices()` mean anything."""
        return self.state.values[: 1 << self.total_tiles]

    def indices(self) -> Indices:
        """The index of each distinct leave, ascending."""
        return valid_indices(self.rack.counts)

    @property
    def total_tiles(self) -> int:
        return self.state.cursor.item(SIZE)

    @property
    def initialized(self) -> bool:
        """Whether there is a rack."""
        return self.total_tiles > 0

    @property
    def rack(self) -> Taz:
        return self._taz_at(-1)

    @property
    def kept(self) -> Taz:
        return self._taz_at(self.index)

    @property
    def played(self) -> Taz:
        return self._taz_at(~self.index)

    def _taz_at(self, bits: int) -> Taz:
        counts = [(mask & bits).bit_count() for mask in self.state.masks.tolist()]
        return trusted(self.evaluator.tile_set, np.array(counts))

    @property
    def bases(self) -> list[int]:
        """Each kind's lowest bit, or 0 if it has none: macondo's `LetterBaseIndex`."""
        return [max((mask & -mask).bit_length() - 1, 0) for mask in self.state.masks.tolist()]

    @property
    def reversed_bits(self) -> list[int]:
        """Each kind's bits from the highest down: macondo's `ReversedLetterBitMap`."""
        tiles = self.rack.kinds()
        return [1 << bit for bit in sorted(range(len(tiles)), key=lambda b: (tiles[b], -b))]

    def __copy__(self) -> "LeaveMap":
        """A copy has its own tiles and values."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), state=copy.deepcopy(self.state))
        return twin

    def __repr__(self) -> str:
        return f"<LeaveMap of {self.rack}: index {self.index}, value {self.value:g}>"


def one_taz(evaluator: Evaluator, tiles: Any) -> Counts:
    """One row of counts. A list of texts or tazs gives all their tiles together."""
    counts = evaluator.counts(tiles)
    if counts.ndim == 1:
        return counts
    if listed_tazs(tiles) is None:
        raise TazlabError("a rack, like the seen tiles, is one taz and not a batch")
    return evaluator.counts(counts.sum(axis=0))


def rack_counts(evaluator: Evaluator, rack: Any) -> Counts:
    counts = one_taz(evaluator, rack)
    whole_number(int(counts.sum()), "the number of tiles in a rack", 0, MAX_RACK)
    return counts


def valid_indices(rack: Counts, sizes: Container[int] | None = None) -> Indices:
    """The index of each distinct leave of a rack, or of each with one of some sizes."""
    indices, kept, base = np.zeros(1, np.int64), np.zeros(1, np.int64), 0
    for copies in rack[rack > 0].tolist():
        keeping = np.arange(copies + 1)[:, None]
        indices, kept = (indices + ((1 << keeping) - 1 << base)).ravel(), (kept + keeping).ravel()
        base += copies
    if sizes is None:
        return indices
    return indices[np.array([size in sizes for size in range(base + 1)])[kept]]


def counts_at(rack: Counts, indices: Indices) -> Counts:
    """One row of the counts kept for each index."""
    rows = np.zeros((len(indices), len(rack)), np.uint8)
    for bit, kind in enumerate(np.repeat(np.arange(len(rack)), rack)):
        rows[:, kind] += (indices >> bit & 1).astype(np.uint8)
    return rows
