"""Shanten and efficiency as evaluators."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError
from ...framework.evaluation.evaluator import Context, Evaluator, Values
from ...framework.jit.kernel import kernel
from ...framework.tiles.taz import Counts, Taz
from ...framework.tiles.tile_set import TileSet, listed_tiles
from .analysis.acceptance import after_discards
from .engine.measures import measure_acceptance, measure_nearest, measure_shanten
from .engine.nearest import Goal, find_nearest, goal_of, new_scratch
from .hand import Hand, parse
from .query import Query
from .rules import MAX_GROUPS, USUAL_GROUPS, make_rules


class _HandEvaluator(Evaluator):
    sizes = tuple(size for size in range(3 * USUAL_GROUPS + 3) if size % 3)

    def __init__(self, tile_set: TileSet) -> None:
        self.tile_set = tile_set

    def defines(self, size: int, context: Context) -> bool:
        if context.hand_size is None:
            return size in self.sizes
        return context.hand_size // 3 <= MAX_GROUPS

    def parse(self, text: str) -> Taz:
        return self._concealed(parse(text, self.tile_set))

    def counts(self, tiles: "str | Taz | ArrayLike") -> Counts:
        labels = listed_tiles(self.tile_set, tiles)  # Single tiles are one hand, and not a batch.
        return super().counts(" ".join(labels) if labels else self._concealed(tiles))

    def _concealed(self, tiles: Any) -> Any:
        if isinstance(tiles, Hand) and tiles.melds:
            raise TazlabError(f"{self.name} values concealed tiles alone; leave the melds out")
        return tiles

    def for_tile_set(self, tile_set: TileSet) -> Evaluator:
        return type(self)(tile_set)

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "forms": list(make_rules(self.tile_set).forms)}

    def _query(self, counts: Counts, context: Context) -> Query:
        groups = None if context.hand_size is None else context.hand_size // 3
        rows, limits = np.require(counts, np.uint8, ["C", "W"]), self.tile_set.copies
        if context.unseen is not None:
            limits = np.minimum(rows.astype(np.int16) + context.unseen, limits).astype(np.uint8)
        rules = make_rules(self.tile_set, groups=groups)
        return Query(rules, rows, None, limits, limits, context.unseen is not None, False)


class Shanten(_HandEvaluator):
    """Shanten, accurate when the unseen tiles are given. No way to win is `IMPOSSIBLE`.

    A taz that is larger than its finished hand is worth as much as its best part.
    """

    name = "shanten"
    higher_is_better = False

    def values(self, counts: Counts, context: Context) -> Values:
        query = self._query(counts, context)
        groups = query.rules.groups
        if groups is not None and (query.accurate or query.sizes().max() > 3 * groups + 2):
            return measure_nearest(query, np.full(len(counts), groups)).shanten.astype(np.float64)
        return measure_shanten(query).astype(np.float64)

    def compiled(self) -> Any:
        return _compiled(self.tile_set, 0.0)


class Efficiency(_HandEvaluator):
    """Accepted copies minus 1000 times shanten, after the best discard if the hand is full.

    Acceptance alone would prefer the worse hand. The 1000 grows tenfold until it exceeds the set.
    """

    name = "efficiency"

    @property
    def _step(self) -> float:
        return 10.0 ** max(3, len(str(self.tile_set.size)))

    def defines(self, size: int, context: Context) -> bool:
        fits = context.hand_size is None or size <= context.hand_size // 3 * 3 + 2
        return fits and super().defines(size, context)

    def values(self, counts: Counts, context: Context) -> Values:
        query, values = self._query(counts, context), np.empty(len(counts))
        full = query.sizes() == 3 * query.checked_groups() + 2
        if len(drawing := np.flatnonzero(~full)):
            found = measure_acceptance(query.take(drawing))
            values[drawing] = found.copies - self._step * found.shanten
        if full.any():
            values[full] = 0.0 - self._step * measure_shanten(query.take(np.flatnonzero(full)))
            discarding = np.flatnonzero(full & (values <= 0))
            rows, _, after = after_discards(query.take(discarding))
            np.maximum.at(values, discarding[rows], after.copies - self._step * after.shanten)
        return values

    def compiled(self) -> Any:
        return _compiled(self.tile_set, self._step)


@lru_cache(maxsize=16)
def _compiled(tile_set: TileSet, step: float) -> Any:
    from ...framework.evaluation.compiled import with_fixed_signature

    copies, goal = tile_set.copies, goal_of(make_rules(tile_set))
    return with_fixed_signature(
        lambda counts, unseen, hand_size: _value(counts, unseen, hand_size, copies, goal, step)
    )


@kernel(allocates=True)
def _value(
    counts: NDArray[np.int64],
    unseen: NDArray[np.int64],
    hand_size: int,
    copies: Counts,
    fixed: Goal,
    step: float,
) -> float:
    """Shanten if `step` is 0, and otherwise efficiency."""
    kinds, groups, size = len(counts), hand_size // 3, 0
    for kind in range(kinds):
        size += counts[kind]
    discards = step > 0 and size == 3 * groups + 2
    # Row 0 is the hand itself, and each further row follows a discard.
    rows, limits = np.empty((kinds + 1, kinds), np.uint8), np.empty((kinds + 1, kinds), np.uint8)
    aims, used = np.empty(kinds + 1, np.int64), 0
    for discard in range(-1, kinds * discards):
        if discard < 0 or counts[discard]:
            for kind in range(kinds):
                limit = min(counts[kind] + unseen[kind], np.int64(copies[kind]))
                rows[used, kind] = counts[kind] - (kind == discard)
                limits[used, kind] = limit - (kind == discard)
            aims[used] = groups
            used += 1
    # Constants are read-only, which would compile the dynamic program a second time.
    goal = Goal(fixed[0].copy(), fixed[1].copy(), fixed[2].copy(), fixed[3].copy())
    shanten, accepted = np.empty(used, np.int8), np.empty((used, kinds), np.bool_)
    find_nearest(
        rows[:used], limits, aims, goal, new_scratch(goal, groups, used), shanten, accepted
    )
    if step == 0:
        return float(shanten[0])
    best = 0.0 - step * shanten[0]
    for row in range(int(discards), used):
        value = 0.0 - step * shanten[row]
        for kind in range(kinds):
            value += accepted[row, kind] * (np.int64(limits[row, kind]) - rows[row, kind])
        best = max(best, value)
    return best
