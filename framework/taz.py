"""The taz: an immutable multiset of tiles."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import TazlabError
from .tile_set import MAX_COPIES, TileSet

Counts = NDArray[np.uint8]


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
    for row, kind in np.argwhere(suspect) if suspect.any() else ():
        count, where = rows[row, kind].item(), f"row {row}: " if array.ndim == 2 else ""
        if not 0 <= count <= MAX_COPIES or count % 1:
            raise TazlabError(f"{where}{count} is no count of {tile_set.labels[kind]}")
        tile_set.too_many(kind, int(count), where)
    return np.ascontiguousarray(array, np.uint8)


class Taz:
    """A multiset of tiles from one set, made from text or from one count a kind."""

    __slots__ = ("_counts", "_tile_set")

    def __init__(self, tile_set: TileSet, tiles: str | ArrayLike = "") -> None:
        if isinstance(tiles, str):
            tiles = np.bincount(np.array(tile_set.read_kinds(tiles), int), None, tile_set.kinds)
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
