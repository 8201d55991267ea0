"""Shanten and efficiency as evaluators."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError
from ...framework.evaluation.evaluator import Context, Evaluator, Values
from ...framework.jit.kernel import kernel
from ...framework.symmetry.families import symmetry_of
from ...framework.tiles.taz import Counts, Taz
from ...framework.tiles.tile_set import TileSet, listed_tiles
from .analysis.acceptance import after_discards
from .engine.measures import measure_acceptance, measure_nearest, measure_shanten
from .engine.nearest import Goal, goal_of, nearest
from .hand import Hand, parse
from .query import Query
from .rules import MAX_GROUPS, USUAL_GROUPS, make_rules

SHANTEN_STEP = 1000.0


class _HandEvaluator(Evaluator):
    sizes = tuple(size for size in range(3 * USUAL_GROUPS + 3) if size % 3)

    def __init__(self, tile_set: TileSet) -> None:
        self.tile_set, self.symmetry = tile_set, symmetry_of(tile_set, mirror=True)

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
        accurate = context.unseen is not None
        return Query(rules, rows, None, limits, limits, accurate=accurate, single=False)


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
        return max(SHANTEN_STEP, 10.0 ** len(str(self.tile_set.size)))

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

    if tile_set.wilds:
        return None
    copies, rules = tile_set.copies, make_rules(tile_set)
    usual, large = goal_of(rules, USUAL_GROUPS), goal_of(rules, MAX_GROUPS)

    def value(counts: NDArray[np.int64], unseen: NDArray[np.int64], hand_size: int) -> float:
        goal = usual if hand_size // 3 <= USUAL_GROUPS else large
        return _value(counts, unseen, hand_size // 3, copies, goal, step)

    return with_fixed_signature(value)


@kernel(allocates=True)
def _value(
    counts: NDArray[np.int64],
    unseen: NDArray[np.int64],
    groups: int,
    copies: Counts,
    goal: Goal,
    step: float,
) -> float:
    """Shanten if `step` is 0, and otherwise efficiency."""
    kinds, size = len(counts), 0
    hand, limits = np.empty(kinds, np.uint8), np.empty(kinds, np.uint8)
    needs, accepted = np.empty(goal.scratch, np.int64), np.empty(kinds, np.bool_)
    for kind in range(kinds):
        hand[kind] = counts[kind]
        limits[kind] = min(counts[kind] + unseen[kind], np.int64(copies[kind]))
        size += counts[kind]
    shanten = nearest(hand, limits, groups, goal, needs, accepted)
    if step == 0:
        return float(shanten)
    best = 0.0 - step * shanten
    if size != 3 * groups + 2:
        return best + _copies_left(hand, limits, accepted)
    for discard in range(kinds):
        if hand[discard]:
            hand[discard] -= 1
            limits[discard] -= 1
            shanten = nearest(hand, limits, groups, goal, needs, accepted)
            best = max(best, _copies_left(hand, limits, accepted) - step * shanten)
            hand[discard] += 1
            limits[discard] += 1
    return best


@kernel
def _copies_left(hand: Counts, limits: Counts, accepted: NDArray[np.bool_]) -> int:
    copies = 0
    for kind in range(len(hand)):
        copies += accepted[kind] * (np.int64(limits[kind]) - hand[kind])
    return copies
