"""Deadwood and distance as evaluators."""

from typing import Any

import numpy as np

from ...framework.errors import TazlabError, quoted, whole_number
from ...framework.evaluation.evaluator import Context, Evaluator, Values
from ...framework.tiles.taz import Counts
from .melding import MAX_TILES, Game, Melding, load_melding
from .solver import DEADWOOD, IMPOSSIBLE, solver_of


class _MeldEvaluator(Evaluator):
    higher_is_better = False
    sizes = range(MAX_TILES + 1)
    measure: str

    def __init__(self, game: Melding) -> None:
        self.game, self.tile_set, self.name = game, game.tile_set, f"{game.name} {self.measure}"
        self.symmetry = game.symmetry(
            *[game.tile_set.points.tolist()] * (self.measure == "deadwood")
        )
        solver_of(game)  # A game that is too large is refused now.

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "game": self.game.describe()}


class Deadwood(_MeldEvaluator):
    measure = "deadwood"
    uses_unseen = False

    def values(self, counts: Counts, context: Context) -> Values:
        rows = np.require(counts, np.uint8, ["C", "W"])
        return solver_of(self.game).deadwood(rows).astype(np.float64)

    def compiled(self) -> Any:
        return solver_of(self.game).compiled(DEADWOOD)


class Distance(_MeldEvaluator):
    measure = "distance"

    def __init__(self, game: Melding, size: int | None) -> None:
        super().__init__(game)
        self.size = None if size is None else whole_number(size, "the size", 0, MAX_TILES)

    def defines(self, size: int, context: Context) -> bool:
        return size in self.sizes and (context.hand_size or 0) in self.sizes

    def values(self, counts: Counts, context: Context) -> Values:
        solver, rows = solver_of(self.game), np.require(counts, np.uint8, ["C", "W"])
        pools = np.tile(self.tile_set.copies, (len(rows), 1))
        if context.unseen is not None:
            pools = rows + np.minimum(pools - rows, context.unseen)
        sizes = rows.sum(axis=1) if context.hand_size is None else [context.hand_size] * len(rows)
        goals = solver.complete_sizes[sizes] if self.size is None else np.full(len(rows), self.size)
        lacking = solver.lacking(rows, pools, goals)
        return np.where(lacking == IMPOSSIBLE, np.inf, lacking)

    def compiled(self) -> Any:
        return solver_of(self.game).compiled(self.size)

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "size": self.size}


def evaluator(game: Game, measure: str = "deadwood", *, size: int | None = None) -> Evaluator:
    """A game's `deadwood` or `distance`, for `keep`, `rank`, `compare` and the leave map.

    Distance aims at `size` tiles, or else at the context's hand size. Impossible is infinite.
    """
    if measure not in ("deadwood", "distance"):
        raise TazlabError(f"the measure is deadwood or distance, not {quoted(measure)}")
    if measure == "distance":
        return Distance(load_melding(game), size)
    if size is not None:
        raise TazlabError("a size serves the distance; deadwood has none")
    return Deadwood(load_melding(game))
