"""Testing a claim on every taz of a size."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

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
from ..symmetry.classes import Classes
from ..symmetry.families import declared_symmetry
from ..tiles.enumeration import MAX_EXHAUSTIVE, checked_size
from ..tiles.taz import Counts, Taz, trusted
from ..tiles.tile_set import TileSet, TileSetLike, load_tile_set
from .exhaustion import check_symmetric, checked_symmetry, map_tazs

MAX_COUNTEREXAMPLES = 100_000

Example = TypeVar("Example")


@dataclass(frozen=True)
class Verdict(Tabular, Generic[Example]):
    """True when the claim holds. `checked` counts the cases up to the last counterexample."""

    holds: bool
    checked: int
    counterexample: Example | None = None
    """The first of the `counterexamples`."""
    counterexamples: tuple[Example, ...] = ()

    def __bool__(self) -> bool:
        return self.holds


class _Tried(NamedTuple, Generic[Example]):
    """A batch of cases."""

    cases: NDArray[np.int64]
    """How many each stands for."""
    failures: Iterable[int]
    example: Callable[[int], Example]


def _verdict(batches: Iterable[_Tried[Example]], wanted: int) -> Verdict[Example]:
    wanted = whole_number(wanted, "the number of counterexamples", 1, MAX_COUNTEREXAMPLES)
    checked, found = 0, []
    for cases, failures, example in batches:
        for failure in failures:
            found.append(example(failure))
            if len(found) == wanted:
                return Verdict(
                    False, checked + int(cases[: failure + 1].sum()), found[0], tuple(found)
                )
        checked += int(cases.sum())
    return Verdict(not found, checked, next(iter(found), None), tuple(found))


def check(
    claim: Callable[[Any], Any],
    tile_set: TileSetLike,
    size: int,
    *,
    batch: bool = False,
    symmetric: bool | str = False,
    counterexamples: int = 1,
) -> Verdict[Taz]:
    """Try a claim on every taz of a size, until it has failed `counterexamples` times.

    `claim` takes a `Taz` and says True or False. With `batch`, it takes rows of int64 counts
    and gives one answer a row. If it is `symmetric`, as for `evaluator`, one taz stands for its
    images. Otherwise they go in dictionary order.
    """
    tiles = load_tile_set(tile_set)
    size, symmetry = checked_size(tiles, size), declared_symmetry(tiles, symmetric)

    def answers(rows: Counts) -> Any:
        if not batch:
            return (_holds(claim, tiles, row) for row in rows)
        said = np.asarray(claim(rows.astype(np.int64)))
        if said.shape != (len(rows),) or said.dtype != bool:
            raise TazlabError("a claim on a batch must give one True or False for each row")
        return said

    def attempt(some: Classes) -> _Tried[Taz]:
        said = answers(some.rows)
        failures = (
            np.flatnonzero(~said).tolist() if batch else (n for n, ok in enumerate(said) if not ok)
        )
        return _Tried(some.tazs, failures, lambda row: trusted(tiles, some.rows[row]))

    if symmetry:
        check_symmetric(lambda rows: list(answers(rows)), "the claim", tiles, size, symmetry)
    limit = 0 if symmetry else MAX_EXHAUSTIVE
    return _verdict(map_tazs(attempt, tiles, size, symmetry, limit), counterexamples)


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


def terminal_is_worst(
    evaluator: Evaluator, size: int = 1, *, counterexamples: int = 1
) -> Verdict[Upset]:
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
    limit = MAX_EXHAUSTIVE // (len(terminals) + len(simples))
    attempt = partial(_try_additions, evaluator, terminals, simples)
    batches = map_tazs(attempt, tiles, size - 1, checked_symmetry(evaluator, size), limit)
    verdict = _verdict((tried for batch in batches for tried in batch), counterexamples)
    if not verdict.checked:
        raise TazlabError(f"{evaluator.name} values no pair of such tazs, so nothing was checked")
    return verdict


def _try_additions(
    evaluator: Evaluator, terminals: Any, simples: Any, batch: Classes
) -> Iterator[_Tried[Upset]]:
    tiles, pieces = evaluator.tile_set, 1 + len(batch.rows) // 1024
    one = np.eye(tiles.kinds, dtype=np.uint8)

    def upset(rows: Counts, ends: Any, middles: Any, case: int) -> Upset:
        row, end, middle = np.unravel_index(case, (len(rows), len(terminals), len(simples)))
        worse, better = (
            trusted(tiles, rows[row] + one[k]) for k in (terminals[end], simples[middle])
        )
        return Upset(worse, float(ends[row, end]), better, float(middles[row, middle]))

    for rows, tazs in zip(
        np.array_split(batch.rows, pieces), np.array_split(batch.tazs, pieces), strict=True
    ):
        ends, middles = (_with_each(evaluator, rows, kinds) for kinds in (terminals, simples))
        gains = merits(evaluator, ends)[:, :, None], merits(evaluator, middles)[:, None, :]
        cases = (~np.isnan(gains[0]) & ~np.isnan(gains[1])) * tazs[:, None, None]
        failures = np.flatnonzero(gains[0] >= gains[1]).tolist()
        yield _Tried(cases.ravel(), failures, partial(upset, rows, ends, middles))


def _with_each(evaluator: Evaluator, rows: Counts, kinds: Any) -> Any:
    """The value of each row (down) with one more tile of each kind (across), or NaN."""
    values = np.full((len(rows), len(kinds)), np.nan)
    for column, kind in enumerate(kinds):
        fits = rows[:, kind] < evaluator.tile_set.copies[kind]
        larger = rows[fits]
        larger[:, kind] += 1
        values[fits, column] = evaluate(evaluator, larger, Context())
    return values
