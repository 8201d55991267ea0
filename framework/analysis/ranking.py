"""The best or worst shapes of one size, by exhaustion."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError, whole_number
from ..evaluation.evaluator import (
    Context,
    Evaluator,
    Values,
    check_defined,
    checked_evaluator,
    evaluate,
    merits,
)
from ..io.display import Results, to_frame, to_html
from ..symmetry.classes import Classes
from ..tiles.enumeration import MAX_EXHAUSTIVE, checked_size, physical_weights
from ..tiles.taz import Counts, Taz, trusted
from ..tiles.tile_set import TileSet
from .exhaustion import checked_symmetry, map_tazs

MAX_LISTED = 1_000_000


class Shape(NamedTuple):
    taz: Taz
    """The first of the tazs that it stands for."""
    value: float
    tazs: int
    """How many distinct tazs it stands for."""
    weight: int
    """The ways to draw any of them."""

    to_frame = to_frame
    _repr_html_ = to_html


def rank(
    evaluator: Evaluator, size: int, *, top: int = 20, worst: bool = False, merge: bool = True
) -> Results[Shape]:
    """The `top` best shapes, or the worst. A taz that the evaluator values as NaN is left out.

    With `merge`, tazs are one shape if they have the same value and differ only by an exchange
    of colours, or of honours, that have the same copies. Past 100 million tazs the evaluator must
    be symmetric, and a shape is then a whole symmetry class.
    """
    tiles = checked_evaluator(evaluator).tile_set
    top = whole_number(top, "the number to list", 1, MAX_LISTED)
    check_defined(evaluator, checked_size(tiles, size), Context())
    symmetry = checked_symmetry(evaluator, size) if merge else None
    rows, values = np.empty((0, tiles.kinds), np.uint8), np.empty(0)
    tazs, cut = np.empty(0, np.int64), np.inf

    def valued(some: Classes) -> tuple[Counts, Any, Values]:
        return some.rows, some.tazs, evaluate(evaluator, some.rows, Context())

    for batch, members, found in map_tazs(
        valued, tiles, size, symmetry, MAX_EXHAUSTIVE, workers=None
    ):
        near = _costs(evaluator, found, worst) <= cut
        rows, values = np.concatenate((rows, batch[near])), np.concatenate((values, found[near]))
        tazs = np.concatenate((tazs, members[near]))
        costs = _costs(evaluator, values, worst)
        # The order is total, so a shape that falls off the list can never belong on it again.
        keys = _sort_keys(costs, _canonical(tiles, rows) if merge else rows)
        _, first, shape = np.unique(keys, return_index=True, return_inverse=True)
        first = first[:top]
        rows, values = rows[first], values[first]
        tazs = np.bincount(shape, tazs)[:top].astype(np.int64)
        if len(first) == top:
            cut = costs[first[-1]]
    if not len(rows):
        raise TazlabError(f"{evaluator.name} gives NaN for every taz of size {size}")
    weights = physical_weights(tiles.copies, rows).tolist()
    listed = zip(rows, values.tolist(), tazs.tolist(), weights, strict=True)
    return Results(
        Shape(trusted(tiles, row), value, n, n * weight) for row, value, n, weight in listed
    )


def _costs(evaluator: Evaluator, values: Values, worst: bool) -> Values:
    return merits(evaluator, values) * (1 if worst else -1)


def _sort_keys(costs: Values, rows: Counts) -> NDArray[np.bytes_]:
    """Byte strings that sort by cost, and then in the dictionary order of the tiles."""
    places = np.unique(costs, return_inverse=True)[1].astype(">u4")
    return _as_strings(np.hstack((places.view(np.uint8).reshape(-1, 4), ~rows)))


def _as_strings(rows: Counts) -> NDArray[np.bytes_]:
    return np.ascontiguousarray(rows).view(f"S{rows.shape[-1]}")[..., 0]


def _canonical(tiles: TileSet, rows: Counts) -> Counts:
    """The same row for all tazs that differ only by an exchange of like colours or honours."""
    if not tiles.colours:  # With no colours the honours are letters, each with its own meaning.
        return rows
    numbered = len(tiles.colours) * tiles.numbers
    suits = np.arange(numbered).reshape(-1, tiles.numbers)
    rows = rows.copy()
    for parts in (suits, np.arange(numbered, tiles.kinds)[:, None]):
        copies = _as_strings(tiles.copies[parts])
        for pattern in np.unique(copies):
            alike = parts[copies == pattern]
            ordered = np.sort(_as_strings(rows[:, alike]), axis=1)
            rows[:, alike[::-1]] = ordered.view(np.uint8).reshape(len(rows), *alike.shape)
    return rows
