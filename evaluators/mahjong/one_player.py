"""Mahjong as a one-player game: closed hands, self-drawn wins, and every form that applies."""

from typing import Any

import numpy as np

from ...framework.errors import TazlabError
from ...framework.evaluation.evaluator import Evaluator
from ...framework.play.rules import DrawGame, Flags
from ...framework.symmetry.families import symmetry_of
from ...framework.tiles.taz import Counts
from ...framework.tiles.tile_set import TileSet
from .engine.measures import measure_shanten
from .evaluators import Shanten
from .query import Query
from .rules import THIRTEEN_ORPHANS, make_rules, orphan_kinds


class OnePlayerMahjong(DrawGame):
    def __init__(self, tile_set: TileSet, size: int, draws: int) -> None:
        super().__init__("mahjong", tile_set, size, draws)
        if self.size % 3 != 1:
            raise TazlabError(f"between turns a mahjong hand has 3n+1 tiles, as 13 is; not {size}")
        self._rules = make_rules(tile_set, groups=self.size // 3)
        self.symmetry = symmetry_of(tile_set, mirror=True)

    def winning_rules(self) -> dict[str, Any]:
        return {"forms": list(self._rules.forms)}

    def is_complete(self, rows: Counts) -> Flags:
        copies = self.tile_set.copies
        query = Query(self._rules, rows, None, copies, copies, accurate=False, single=False)
        return measure_shanten(query) == -1

    def distance(self) -> Evaluator:
        return Shanten(self.tile_set)

    def may_complete(self, kinds: tuple[int, ...], holdings: Counts) -> Flags:
        """A single tile must lie in a run, unless the hand is thirteen orphans."""
        if self.tile_set.wilds:
            return super().may_complete(kinds, holdings)
        held = np.pad(holdings > 0, ((0, 0), (2, 2)))
        runs = held[:, :-2] & held[:, 1:-1] & held[:, 2:]
        in_a_run = runs[:, :-2] | runs[:, 1:-1] | runs[:, 2:]
        is_suit = kinds[0] < len(self.tile_set.colours) * self.tile_set.numbers
        possible = ((holdings != 1) | (in_a_run & is_suit)).all(axis=1)
        if THIRTEEN_ORPHANS in self._rules.forms:
            possible |= ((holdings > 0) == np.isin(kinds, orphan_kinds(self.tile_set))).all(axis=1)
        return possible
