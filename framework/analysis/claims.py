"""Testing a claim on every taz of a size."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from ..errors import TazlabError, quoted, whole_number
from ..evaluation.evaluator import (
    Context,
    Evaluator,
    check_defined,
    checked_evaluator,
    evaluate,
    merits,
)
from ..io.display import Tabular
from ..tiles.enumeration import MAX_EXHAUSTIVE, batches_with_progress, check_exhaustible
from ..tiles.taz import Counts, Taz, trusted
from ..tiles.tile_set import TileSet, TileSetLike, load_tile_set

Example = TypeVar("Example")


@dataclass(frozen=True)
class Verdict(Tabular, Generic[Example]):
    """True when the claim holds. `checked` counts the cases up to the first counterexample."""

    holds: bool
    checked: int
    counterexample: Example | None = None

    def __bool__(self) -> bool:
        return self.holds


def check(
    claim: Callable[[Any], Any], tile_set: TileSetLike, size: int, *, batch: bool = False
) -> Verdict[Taz]:
    """Try a claim on every taz of a size, in dictionary order, until it fails.

    `claim` takes a `Taz` and says True or False. With `batch`, it takes rows of int64 counts
    and gives one answer a row.
    """
    tile_set = load_tile_set(tile_set)
    check_exhaustible(tile_set, size)
    checked = 0
    for rows in batches_with_progress(tile_set, size):
        if batch:
            answers = np.asarray(claim(rows.astype(np.int64)))
            if answers.shape != (len(rows),) or answers.dtype != bool:
                raise TazlabError("a claim on a batch must give one True or False for each row")
            failures = iter(np.flatnonzero(~answers).tolist())
        else:
            failures = (n for n, row in enumerate(rows) if not _holds(claim, tile_set, row))
        if (failure := next(failures, None)) is not None:
            return Verdict(False, checked + failure + 1, trusted(tile_set, rows[failure]))
        checked += len(rows)
    return Verdict(True, checked)


def _holds(claim: Callable[[Taz], Any], tile_set: TileSet, counts: Counts) -> bool:
    answer = claim(trusted(tile_set, counts))
    if not isinstance(answer, bool | np.bool_):
        raise TazlabError(f"a claim must give True or False, not {quoted(answer)}")
    return bool(answer)


class Upset(NamedTuple):
    """Two tazs that differ in one tile, where the one with the terminal is no worse."""

    terminal: Taz
    terminal_value: float
    simple: Taz
    simple_value: float


def terminal_is_worst(evaluator: Evaluator, size: int = 1) -> Verdict[Upset]:
    """Check that every terminal is strictly worse than every simple. A case is one such pair.

    For a larger size, the two tiles are compared as additions to each taz of `size` - 1 tiles.
    """
    tiles = checked_evaluator(evaluator).tile_set
    size = whole_number(size, "the size", 1, tiles.size)
    terminals = np.flatnonzero(tiles.terminals & (tiles.copies > 0))
    simples = np.flatnonzero(tiles.simples & (tiles.copies > 0))
    if not (len(terminals) and len(simples)):
        raise TazlabError(
            f"the theorem needs terminals and simples; the {tiles.name} set lacks one"
        )
    check_defined(evaluator, size, Context())
    check_exhaustible(tiles, size - 1, MAX_EXHAUSTIVE // (len(terminals) + len(simples)))
    one, checked = np.eye(tiles.kinds, dtype=np.uint8), 0
    for batch in batches_with_progress(tiles, size - 1):
        for rows in np.array_split(batch, 1 + len(batch) // 1024):
            ends, middles = (_with_each(evaluator, rows, kinds) for kinds in (terminals, simples))
            gains = merits(evaluator, ends)[:, :, None], merits(evaluator, middles)[:, None, :]
            cases, upsets = ~np.isnan(gains[0]) & ~np.isnan(gains[1]), gains[0] >= gains[1]
            if upsets.any():
                first = int(upsets.argmax())
                row, end, middle = np.unravel_index(first, upsets.shape)
                upset = Upset(
                    trusted(tiles, rows[row] + one[terminals[end]]),
                    float(ends[row, end]),
                    trusted(tiles, rows[row] + one[simples[middle]]),
                    float(middles[row, middle]),
                )
                return Verdict(False, checked + int(cases.ravel()[: first + 1].sum()), upset)
            checked += int(cases.sum())
    if not checked:
        raise TazlabError(f"{evaluator.name} values no pair of such tazs, so nothing was checked")
    return Verdict(True, checked)


def _with_each(evaluator: Evaluator, rows: Counts, kinds: Any) -> Any:
    """The value of each row (down) with one more tile of each kind (across), or NaN."""
    values = np.full((len(rows), len(kinds)), np.nan)
    for column, kind in enumerate(kinds):
        fits = rows[:, kind] < evaluator.tile_set.copies[kind]
        larger = rows[fits]
        larger[:, kind] += 1
        values[fits, column] = evaluate(evaluator, larger, Context())
    return values
