"""Shanten and efficiency as evaluators."""

from typing import Any

import numpy as np

from ...framework.contract import Context, Evaluator, Values
from ...framework.errors import TazlabError
from ...framework.taz import Counts, Taz
from ...framework.tile_set import FOUR_PLAYER, TileSet
from .accepting import after_discards
from .measuring import measure_acceptance, measure_shanten
from .notation import parse
from .queries import Query
from .rules import MAX_GROUPS, USUAL_GROUPS, make_rules


class _HandEvaluator(Evaluator):
    sizes = tuple(size for size in range(3 * USUAL_GROUPS + 3) if size % 3)

    def __init__(self, tile_set: TileSet) -> None:
        self.tile_set = tile_set

    def defines(self, size: int, context: Context) -> bool:
        if context.hand_size is None:
            return size in self.sizes
        return size <= 3 * (context.hand_size // 3) + 2 <= 3 * MAX_GROUPS + 2

    def parse(self, text: str) -> Taz:
        hand = parse(text, self.tile_set)
        if hand.melds:
            raise TazlabError(f"{self.name} values concealed tiles alone; leave the melds out")
        return hand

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
    """Shanten, accurate when the unseen tiles are given. No way to win is `IMPOSSIBLE`."""

    name = "shanten"
    higher_is_better = False

    def values(self, counts: Counts, context: Context) -> Values:
        return measure_shanten(self._query(counts, context)).astype(np.float64)


class Efficiency(_HandEvaluator):
    """Accepted copies minus 1000 times shanten, after the best discard if the hand is full.

    Acceptance alone would prefer the worse hand. The 1000 grows tenfold until it exceeds the set.
    """

    name = "efficiency"

    def values(self, counts: Counts, context: Context) -> Values:
        query, step = self._query(counts, context), 10.0 ** max(3, len(str(self.tile_set.size)))
        values = step * (0.0 - measure_shanten(query).astype(np.float64))  # Never -0.0.
        full = query.sizes() == 3 * query.checked_groups() + 2
        drawing, discarding = np.flatnonzero(~full), np.flatnonzero(full & (values <= 0))
        values[drawing] += measure_acceptance(query.take(drawing)).copies
        rows, _, after = after_discards(query.take(discarding))
        np.maximum.at(values, discarding[rows], after.copies - step * after.shanten)
        return values


def shanten_evaluator(tile_set: TileSet = FOUR_PLAYER) -> Evaluator:
    return Shanten(tile_set)


def efficiency_evaluator(tile_set: TileSet = FOUR_PLAYER) -> Evaluator:
    return Efficiency(tile_set)
