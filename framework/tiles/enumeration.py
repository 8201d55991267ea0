"""All the n-tazs of a tile set: counted, listed lazily with their weights, or sampled."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError, quoted, whole_number
from ..io.progress import progress_bar
from ..jit.kernel import kernel
from ..rng.seeds import MAX_SEED, SAMPLE_STREAM
from ..rng.streams import Stream, new_stream, start_trial, uniform
from .taz import BATCH_ROWS, Counts, Taz, trusted
from .tile_set import TileSet, TileSetLike, load_tile_set, ways_to_choose

Weighting = Literal["physical", "distinct"]
MAX_SIZE = 255
MAX_EXHAUSTIVE = 100_000_000
MAX_SAMPLE_BYTES = 1 << 31


def is_physical(weighting: str) -> bool:
    if weighting not in ("physical", "distinct"):
        raise TazlabError(f"the weighting is physical or distinct, not {quoted(weighting)}")
    return weighting == "physical"


def checked_size(tile_set: TileSet, size: int) -> int:
    return whole_number(size, "the size", 0, min(tile_set.size, MAX_SIZE))


def count_tazs(tile_set: TileSetLike, size: int, weighting: Weighting = "distinct") -> int:
    """The number of multisets of a size or, if physical, of hands with the copies told apart."""
    tile_set = load_tile_set(tile_set)
    size = checked_size(tile_set, size)
    return ways_to_choose(tile_set.copies.tolist(), size, is_physical(weighting))[0][size]


def check_exhaustible(
    tile_set: TileSet, size: int, limit: int = MAX_EXHAUSTIVE, advice: str = "take a smaller size"
) -> None:
    if (count := count_tazs(tile_set, size)) > limit:
        raise TazlabError(
            f"the {tile_set.name} set has {count:,} tazs of {size} tiles, "
            f"and the limit for trying them all is {limit:,}; {advice}"
        )


@kernel
def _list_tazs(copies: Counts, counts: Counts, rows: Counts) -> int:
    """Write `counts` and its successors into `rows`. Return how many; `counts` moves on."""
    for row in range(len(rows)):
        for kind in range(len(counts)):
            rows[row, kind] = counts[kind]
        # Move one tile on from the last kind that has room after it, and pack the rest leftwards.
        kind, loose, room = len(counts) - 1, 1, 0
        while kind >= 0 and (counts[kind] == 0 or room < loose):
            loose += counts[kind]
            room += copies[kind]
            kind -= 1
        if kind < 0:
            return row + 1
        counts[kind] -= 1
        for later in range(kind + 1, len(counts)):
            counts[later] = min(loose, np.int64(copies[later]))
            loose -= counts[later]
    return len(rows)


def count_batches(tile_set: TileSet, size: int) -> Iterator[Counts]:
    """Every taz of a size, in batches of counts, in the dictionary order of their tiles."""
    left, copies = count_tazs(tile_set, size), tile_set.copies.copy()
    before = np.cumsum(copies, dtype=np.int64) - copies
    counts = np.clip(size - before, 0, copies).astype(np.uint8)
    while left:
        rows = np.empty((min(left, BATCH_ROWS), tile_set.kinds), np.uint8)
        left -= _list_tazs(copies, counts, rows)
        yield rows


def batches_with_progress(tile_set: TileSet, size: int) -> Iterator[Counts]:
    """`count_batches`, with a bar on a terminal."""
    done, total = 0, count_tazs(tile_set, size)
    with progress_bar(f"tazs of size {size}") as advance:
        for rows in count_batches(tile_set, size):
            if advance:
                advance(done, total)
            yield rows
            done += len(rows)


def physical_weights(copies: Counts, rows: Counts) -> NDArray[Any]:
    """The ways to draw each row, as int64 if even their total fits, and else as Python ints."""
    size, tiles = int(rows.sum(axis=1).max(initial=0)), int(copies.sum())
    dtype = np.int64 if math.comb(tiles, min(size, tiles // 2)) < 2**63 else object
    weights = np.ones(len(rows), dtype)
    for kind, most in enumerate(copies.tolist()):
        ways = np.array([math.comb(most, count) for count in range(size + 1)], dtype)
        weights *= ways[rows[:, kind]]
    return weights


def taz_batches(tile_set: TileSetLike, size: int) -> Iterator[tuple[Counts, NDArray[Any]]]:
    """Every taz of a size, lazily, as batches of counts with their physical weights."""
    tile_set = load_tile_set(tile_set)
    batches = count_batches(tile_set, checked_size(tile_set, size))
    return ((rows, physical_weights(tile_set.copies, rows)) for rows in batches)


def all_tazs(tile_set: TileSetLike, size: int) -> Iterator[tuple[Taz, int]]:
    """Every taz of a size, lazily, with its physical weight: the ways to draw it."""
    tile_set = load_tile_set(tile_set)
    return (
        (trusted(tile_set, row), weight)
        for rows, weights in taz_batches(tile_set, size)
        for row, weight in zip(rows, weights.tolist(), strict=True)
    )


@lru_cache(16)
def _chances(copies: bytes, size: int, physical: bool) -> NDArray[np.float64]:
    """`[kind, n, c]` is the chance of at most c copies, when n tiles are still to be chosen."""
    ways = ways_to_choose(copies, size, physical)
    chances = np.ones((len(copies), size + 1, min(max(copies), size) + 1))
    for kind, most in enumerate(copies):
        for left in range(size + 1):
            so_far = 0
            for count in range(min(most, left) if ways[kind][left] else 0):
                so_far += (math.comb(most, count) if physical else 1) * ways[kind + 1][left - count]
                chances[kind, left, count] = so_far / ways[kind][left]
    return chances


@kernel
def _sample_rows(chances: NDArray[np.float64], stream: Stream, first: int, rows: Counts) -> None:
    for row in range(len(rows)):
        start_trial(stream, first + row)
        left = chances.shape[1] - 1
        for kind in range(len(chances)):
            drawn, count = uniform(stream), 0
            while drawn >= chances[kind, left, count]:
                count += 1
            rows[row, kind] = count
            left -= count


def sample_counts(copies: Counts, size: int, physical: bool, seed: int, numbers: range) -> Counts:
    """Some numbered samples of a seed. Each takes one random real a kind, in order."""
    chances = _chances(copies.tobytes(), size, physical)
    rows, stream = np.empty((len(numbers), len(copies)), np.uint8), new_stream(seed, SAMPLE_STREAM)
    for start in range(0, len(rows), BATCH_ROWS):
        _sample_rows(chances, stream, numbers.start + start, rows[start : start + BATCH_ROWS])
    return rows


def sample_tazs(
    tile_set: TileSetLike, size: int, samples: int, *, seed: int, weighting: Weighting = "physical"
) -> Counts:
    """A batch of random tazs: as dealt from the set, or with all distinct tazs equally likely.

    Row i depends only on the seed and i.
    """
    tile_set = load_tile_set(tile_set)
    size, seed = checked_size(tile_set, size), whole_number(seed, "the seed", 0, MAX_SEED)
    samples = whole_number(samples, "the number of samples", 0, MAX_SAMPLE_BYTES // tile_set.kinds)
    return sample_counts(tile_set.copies, size, is_physical(weighting), seed, range(samples))
