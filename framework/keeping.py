"""Which tiles of a rack to keep: a word game's exchange and mahjong's pass alike."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .contract import Context, Evaluator, check_defined, merits
from .errors import TazlabError, whole_number
from .leave_map import LeaveMap, counts_at, rack_counts, valid_indices
from .taz import Counts, Taz, counts_of, trusted


class Keep(NamedTuple):
    kept: Taz
    given: Taz
    value: float
    standard_error: float
    """0 unless the evaluator samples."""


def keep(
    evaluator: Evaluator,
    rack: "str | Taz | ArrayLike",
    give: int | None = None,
    *,
    seen: "str | Taz | ArrayLike" = "",
    top: int | None = 10,
) -> list[Keep]:
    """The best ways to give up `give` tiles, best first; with None, any number from one up.

    Kept tiles are valued as part of a hand of the rack's size. Tiles that are given up or `seen`
    cannot be drawn again. Sizes and tazs that the evaluator does not define are skipped.
    """
    tiles, counts = evaluator.tile_set, rack_counts(evaluator, rack)
    size = int(counts.sum())
    if size == 0:
        raise TazlabError("the rack is empty")
    if top is not None:
        whole_number(top, "the number to list", 1)
    context = Context(_unseen(evaluator, counts, counts_of(tiles, seen)), size)
    if give is None:
        sizes = [kept for kept in range(size) if evaluator.defines(kept, context)]
    else:
        sizes = [size - whole_number(give, "the number of tiles to give", 0, size)]
    check_defined(evaluator, sizes[0] if sizes else size - 1, context)
    indices = valid_indices(counts, sizes)
    values = LeaveMap(evaluator, trusted(tiles, counts), context, sizes=sizes).values[indices]
    order = np.argsort(-merits(evaluator, values), kind="stable")  # NaN sorts last.
    order = order[: np.count_nonzero(~np.isnan(values))][:top]
    rows = counts_at(counts, indices[order])
    errors = evaluator.standard_errors(rows, context)
    return [
        Keep(trusted(tiles, row), trusted(tiles, counts - row), value, error)
        for row, value, error in zip(rows, values[order].tolist(), errors.tolist(), strict=True)
    ]


def _unseen(evaluator: Evaluator, rack: Counts, seen: Counts) -> Counts:
    tiles = evaluator.tile_set
    if seen.ndim != 1:
        raise TazlabError("the seen tiles are one taz, not a batch")
    known = rack.astype(np.int64) + seen
    for kind in np.flatnonzero((known > tiles.copies) & (seen > 0)).tolist():
        tiles.too_many(kind, int(known[kind]), "with the seen tiles: ")
    return np.maximum(tiles.copies - known, 0).astype(np.uint8)
