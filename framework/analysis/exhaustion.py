"""Trying every taz of a size: one by one, or where those are too many, by symmetry classes."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np

from ..errors import TazlabError
from ..evaluation.evaluator import Context, Evaluator, evaluate
from ..symmetry.classes import Classes, index_within_limit, map_classes
from ..symmetry.families import Symmetry, rearranged
from ..tiles.enumeration import (
    batches_with_progress,
    check_exhaustible,
    count_tazs,
    physical_weights,
    sample_counts,
)
from ..tiles.taz import Counts, trusted
from ..tiles.tile_set import TileSet

Result = TypeVar("Result")


def map_tazs(
    work: Callable[[Classes], Result],
    tile_set: TileSet,
    size: int,
    symmetry: Symmetry | None,
    limit: int,
    *,
    weighted: bool = False,
    workers: int | None = 1,
) -> Iterator[Result]:
    """`work` on batches that stand for all tazs. Up to `limit` tazs, each stands for itself."""
    if symmetry is not None and count_tazs(tile_set, size) > limit:
        yield from map_classes(index_within_limit(tile_set, symmetry, size), work, workers)
        return
    check_exhaustible(tile_set, size, limit, "take a smaller size, or declare a symmetry")
    for rows in batches_with_progress(tile_set, size):
        ones = np.ones(len(rows), np.int64)
        yield work(
            Classes(rows, ones, physical_weights(tile_set.copies, rows) if weighted else ones)
        )


def check_symmetric(
    answers: Callable[[Counts], Any], name: str, tile_set: TileSet, size: int, symmetry: Symmetry
) -> None:
    """Refuse a declared symmetry that some sampled tazs disprove."""
    random = np.random.default_rng(0)
    for seed in range(20):
        rows = sample_counts(tile_set.copies, size, seed % 2 == 0, seed, range(100))
        moved = rearranged(symmetry, rows, random)
        alike = np.isclose(answers(rows), answers(moved), rtol=1e-9, atol=0, equal_nan=True)
        if not alike.all():
            one, other = (trusted(tile_set, each[alike.argmin()]) for each in (rows, moved))
            raise TazlabError(f"{name} is not symmetric: it tells {one} from {other}")


def checked_symmetry(evaluator: Evaluator, size: int) -> Symmetry | None:
    if (symmetry := evaluator.symmetry) is not None:
        name, tiles = evaluator.name, evaluator.tile_set
        check_symmetric(
            lambda rows: evaluate(evaluator, rows, Context()), name, tiles, size, symmetry
        )
    return symmetry
