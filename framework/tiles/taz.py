"""The taz: an immutable multiset of tiles."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import TazlabError, whole_number
from .tile_set import MAX_COPIES, TileSet, TileSetLike, listed_tiles, load_tile_set

Counts = NDArray[np.uint8]
BATCH_ROWS = 1 << 14  # Few enough that Ctrl-C is heard between batches.


def checked_counts(tile_set: TileSet, counts: ArrayLike) -> Counts:
    """One row or a batch of counts as contiguous bytes; an error names the row and the tile."""
    try:
        array = np.asarray(counts)
    except ValueError:
        raise TazlabError(f"every row needs {tile_set.kinds} counts") from None
    if array.ndim not in (1, 2) or array.shape[-1] != tile_set.kinds:
        kinds = tile_set.kinds
        raise TazlabError(f"counts need the shape ({kinds},) or (N, {kinds}), not {array.shape}")
    if array.dtype.kind not in "buif":
        raise TazlabError(f"counts must be whole numbers, not {array.dtype.name}")
    rows = array.reshape(-1, tile_set.kinds)
    suspect = (rows < 0) | (rows > tile_set.copies)
    if array.dtype.kind == "f":
        suspect |= rows != np.floor(rows)
    # A set may allow more copies than it holds, so the first suspect need not be the last.
    suspects = np.argwhere(suspect) if suspect.any() else ()
    for row, kind in suspects:
        count, where = rows[row, kind].item(), f"row {row}: " if array.ndim == 2 else ""
        if not 0 <= count <= MAX_COPIES or count % 1:
            raise TazlabError(f"{where}{count} is no count of {tile_set.labels[kind]}")
        tile_set.too_many(kind, int(count), where)
    return np.ascontiguousarray(array, np.uint8)


class Taz:
    """A multiset of tiles from one set, made from text, labels or one count a kind.

    `+`, `-`, `&`, `|` and `*` give a plain `Taz`; `<=` and `in` test inclusion. The other side may
    be text. Subtracting a tile that is not there is an error.
    """

    __slots__ = ("_counts", "_tile_set")

    def __init__(self, tile_set: TileSetLike, tiles: str | ArrayLike = "") -> None:
        tile_set = load_tile_set(tile_set)
        if isinstance(tiles, str):
            tiles = _counts_in_text(tile_set, tiles)
        elif (listed := listed_tiles(tile_set, tiles) or listed_tazs(tiles)) is not None:
            tiles = stacked(tile_set, (counts_of(tile_set, part) for part in listed)).sum(axis=0)
        counts = checked_counts(tile_set, tiles)
        if counts.ndim != 1:
            raise TazlabError(f"a taz has one row of counts, not {len(counts)}")
        self._tile_set = tile_set
        self._counts = counts.tobytes()

    @property
    def tile_set(self) -> TileSet:
        return self._tile_set

    @property
    def counts(self) -> Counts:
        """The copies held of each kind, read-only."""
        return np.frombuffer(self._counts, np.uint8)

    def kinds(self) -> list[int]:
        """The kind of each tile, ascending."""
        return [kind for kind, count in enumerate(self._counts) for _ in range(count)]

    def count(self, tile: str) -> int:
        """The copies held of one tile."""
        return self._counts[self._tile_set.kind(tile)]

    @property
    def is_terminal(self) -> bool:
        """One tile, with its colour's lowest or highest number."""
        return len(self) == 1 and bool(self.counts[self._tile_set.terminals].any())

    @property
    def is_simple(self) -> bool:
        """One tile, neither terminal nor honour."""
        return len(self) == 1 and bool(self.counts[self._tile_set.simples].any())

    @property
    def is_honour(self) -> bool:
        """One tile, with a name in place of a number."""
        return len(self) == 1 and not (self.is_terminal or self.is_simple)

    @property
    def is_suzi(self) -> bool:
        """Two tiles of one colour whose numbers differ by 3."""
        return self._has_steps([3])

    @property
    def is_toiz(self) -> bool:
        """Two equal tiles."""
        return len(self) == 2 and 2 in self._counts

    @property
    def is_menz(self) -> bool:
        """Any three tiles. A kutz and a shunz are the two kinds that mahjong counts as a group."""
        return len(self) == 3

    @property
    def is_kutz(self) -> bool:
        """Three equal tiles."""
        return self.is_menz and 3 in self._counts

    @property
    def is_shunz(self) -> bool:
        """Three consecutive tiles of one colour."""
        return self._has_steps([1, 1])

    def _has_steps(self, steps: list[int]) -> bool:
        kinds, tiles = self.kinds(), self._tile_set
        if np.diff(kinds).tolist() != steps or kinds[-1] >= len(tiles.colours) * tiles.numbers:
            return False
        return kinds[0] // tiles.numbers == kinds[-1] // tiles.numbers

    @staticmethod
    def to_batch(tazs: "Iterable[Taz]") -> Counts:
        """One row of counts for each of some tazs of one set."""
        listed = list(tazs)
        if not listed or not isinstance(listed[0], Taz):
            raise TazlabError("a batch needs at least one Taz, to give its tile set")
        return np.array([listed[0]._operand(taz) for taz in listed], np.uint8)

    @staticmethod
    def from_batch(tile_set: TileSetLike, counts: ArrayLike) -> "list[Taz]":
        """One taz for each row of counts."""
        tile_set = load_tile_set(tile_set)
        return [trusted(tile_set, row) for row in np.atleast_2d(checked_counts(tile_set, counts))]

    def _operand(self, other: "Taz | str") -> NDArray[np.int64]:
        if isinstance(other, str):
            return _counts_in_text(self._tile_set, other)
        if isinstance(other, list | tuple) and (listed := listed_tazs(other)) is not None:
            return sum(map(self._operand, listed), np.zeros(self._tile_set.kinds, np.int64))
        if not isinstance(other, Taz):
            raise TypeError(f"a taz combines with a taz or text, not {type(other).__name__}")
        if other._tile_set != self._tile_set:
            names = f"{self._tile_set.name} and {other._tile_set.name}"
            raise TazlabError(f"these tazs come from different tile sets, {names}")
        return other.counts.astype(np.int64)

    def __add__(self, other: "Taz | str") -> "Taz":
        return Taz(self._tile_set, self.counts + self._operand(other))

    def __radd__(self, other: str | int) -> "Taz":
        if isinstance(other, int) and other == 0:  # `sum` starts from 0.
            other = ""
        return self + cast(str, other)

    def __sub__(self, other: "Taz | str") -> "Taz":
        taken = self._operand(other)
        if (lacking := taken > self.counts).any():
            kind = int(lacking.argmax())
            label, held = self._tile_set.labels[kind], self._counts[kind] or "none"
            raise TazlabError(f"cannot take {taken[kind]} of {label}: the taz holds {held}")
        return trusted(self._tile_set, self.counts - taken)

    def __and__(self, other: "Taz | str") -> "Taz":
        return trusted(self._tile_set, np.minimum(self.counts, self._operand(other)))

    def __or__(self, other: "Taz | str") -> "Taz":
        return Taz(self._tile_set, np.maximum(self.counts, self._operand(other)))

    def __mul__(self, times: int) -> "Taz":
        times = whole_number(times, "a taz's multiplier", 0, MAX_COPIES)
        return Taz(self._tile_set, self.counts.astype(np.int64) * times)

    __rmul__ = __mul__

    def __le__(self, other: "Taz | str") -> bool:
        return bool((self.counts <= self._operand(other)).all())

    def __ge__(self, other: "Taz | str") -> bool:
        return bool((self.counts >= self._operand(other)).all())

    def __lt__(self, other: "Taz | str") -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: "Taz | str") -> bool:
        return self >= other and not self <= other

    def __contains__(self, tiles: "Taz | str") -> bool:
        return self >= tiles

    # numpy reads a taz as its counts, but leaves the operators to the taz.
    __array_priority__ = 1.0

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.counts, dtype)

    def __len__(self) -> int:
        return sum(self._counts)

    def __iter__(self) -> Iterator[str]:
        return (self._tile_set.labels[kind] for kind in self.kinds())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Taz):
            return NotImplemented
        return self._counts == other._counts and self._tile_set == other._tile_set

    def __hash__(self) -> int:
        return hash(self._counts)

    def __str__(self) -> str:
        return self._tile_set.write_kinds(self.kinds())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


def _counts_in_text(tile_set: TileSet, text: str) -> NDArray[np.int64]:
    return np.bincount(np.array(tile_set.read_kinds(text), np.int64), minlength=tile_set.kinds)


def trusted(tile_set: TileSet, counts: NDArray[Any]) -> Taz:
    """A taz from counts that are already checked."""
    taz = Taz.__new__(Taz)
    taz._tile_set, taz._counts = tile_set, counts.astype(np.uint8).tobytes()
    return taz


def counts_of(tile_set: TileSet, tiles: "str | Taz | ArrayLike") -> Counts:
    """Checked counts: one row from text, a taz, a list of tiles or counts; or a batch of those."""
    if isinstance(tiles, str):
        return Taz(tile_set, tiles).counts
    if isinstance(tiles, Taz):
        if tiles.tile_set.labels != tile_set.labels:
            raise TazlabError(f"these are {tiles.tile_set.name} tiles, not {tile_set.name} tiles")
        same = tiles.tile_set == tile_set
        return tiles.counts if same else checked_counts(tile_set, tiles.counts)
    if labels := listed_tiles(tile_set, tiles):
        return Taz(tile_set, " ".join(labels)).counts
    if (listed := listed_tazs(tiles)) is not None:
        return stacked(tile_set, (counts_of(tile_set, item) for item in listed))
    return checked_counts(tile_set, tiles)


def listed_tazs(tiles: Any) -> list[str | Taz] | None:
    """The items of a list, or a table's column, of texts and tazs; None for anything else."""
    if isinstance(tiles, str | Taz):
        return None
    if not isinstance(tiles, list | tuple):
        column = np.asarray(tiles)
        if column.dtype.kind not in "OU" or column.ndim != 1:
            return None
        tiles = column.tolist()
    return list(tiles) if all(isinstance(item, str | Taz) for item in tiles) else None


def stacked(tile_set: TileSet, rows: Iterable[Counts]) -> Counts:
    """A batch of some rows of counts, or of none."""
    return np.array(list(rows), np.uint8).reshape(-1, tile_set.kinds)
