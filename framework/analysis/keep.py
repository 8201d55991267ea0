"""Which tiles of a rack to keep: a word game's exchange and mahjong's pass alike."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..errors import TazlabError, whole_number
from ..evaluation.evaluator import Context, Evaluator, check_defined, checked_evaluator, merits
from ..evaluation.expectation import Expected
from ..evaluation.leave_map import LeaveMap, counts_at, one_taz, rack_counts, valid_indices
from ..io.display import Results, to_frame, to_html
from ..tiles.enumeration import MAX_EXHAUSTIVE
from ..tiles.taz import Counts, Taz, trusted
from ..tiles.tile_set import TileSet


class Keep(NamedTuple):
    kept: Taz
    given: Taz
    value: float
    standard_error: float
    """0 unless the evaluator samples."""

    to_frame = to_frame
    _repr_html_ = to_html


def keep(
    evaluator: Evaluator,
    rack: "str | Taz | ArrayLike",
    give: int | None = None,
    *,
    seen: "str | Taz | ArrayLike | None" = None,
    unseen: "str | Taz | ArrayLike | None" = None,
    top: int | None = 10,
) -> Results[Keep]:
    """The best ways to give up `give` tiles, best first; with None, any number from one up.

    Kept tiles are valued as part of a hand of the rack's size. Tiles that are given up or `seen`
    cannot be drawn again; or `unseen` names all that can be. Sizes and tazs that the evaluator
    does not define are skipped.
    """
    tiles, counts = checked_evaluator(evaluator).tile_set, rack_counts(evaluator, rack)
    size = int(counts.sum())
    if size == 0:
        raise TazlabError("the rack is empty")
    if top is not None:
        whole_number(top, "the number to list", 1)
    context = Context(unseen_tiles(evaluator, counts, seen, unseen), size)
    if give is None:
        sizes = [kept for kept in range(size) if evaluator.defines(kept, context)]
    else:
        sizes = [size - whole_number(give, "the number of tiles to give", 0, size)]
    check_defined(evaluator, sizes[0] if sizes else size - 1, context)
    indices = valid_indices(counts, sizes)
    if (
        isinstance(evaluator, Expected)
        and len(indices) * _hands_valued(evaluator, size) > MAX_EXHAUSTIVE
    ):
        raise TazlabError(
            f"{len(indices):,} choices with {evaluator.draws_tried:,} draws each are over the "
            f"limit of {MAX_EXHAUSTIVE:,} hands; say how many tiles to give, or sample fewer draws"
        )
    values = LeaveMap(evaluator, trusted(tiles, counts), context, sizes=sizes).values[indices]
    if np.isnan(values).all():
        raise TazlabError(f"{evaluator.name} gives NaN for every choice of tiles to keep")
    order = np.argsort(-merits(evaluator, values), kind="stable")  # NaN sorts last.
    order = order[: np.count_nonzero(~np.isnan(values))][:top]
    rows = counts_at(counts, indices[order])
    errors = evaluator.standard_errors(rows, context)
    return Results(
        Keep(trusted(tiles, row), trusted(tiles, counts - row), value, error)
        for row, value, error in zip(rows, values[order].tolist(), errors.tolist(), strict=True)
    )


def _hands_valued(evaluator: Expected, size: int) -> int:
    """For one choice of tiles to keep. Exact lines of play share all but their last turn."""
    turns = evaluator.draws if evaluator.samples else 1
    return evaluator.draws_tried * (turns * size if evaluator.discard else 1)


def unseen_tiles(evaluator: Evaluator, rack: Counts, seen: Any, unseen: Any) -> Counts:
    """The tiles that can be drawn: those named `unseen`, or else all but the rack and `seen`."""
    if seen is not None and unseen is not None:
        raise TazlabError("give the tiles seen or the tiles unseen, not both")
    tiles, named = evaluator.tile_set, seen if unseen is None else unseen
    others = one_taz(evaluator, "" if named is None else named)
    known, which = rack.astype(np.int64) + others, "seen" if unseen is None else "unseen"
    for kind in np.flatnonzero((known > tiles.copies) & (others > 0)).tolist():
        # An alphabet lets an impossible rack pass, but here the bag decides the draws.
        TileSet.too_many(tiles, kind, int(known[kind]), f"with the {which} tiles: ")
    return np.maximum(tiles.copies - known, 0).astype(np.uint8) if unseen is None else others
