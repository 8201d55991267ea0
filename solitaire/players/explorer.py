"""The softmax player that `tune` fits: it plays at random by its scores, and logs the gradient."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.kernel import kernel
from ...framework.rng.streams import Stream, trial_of, uniform
from ..env.links import Links
from ..env.loop import Games, play_games_compiled
from ..env.referee import Position
from ..layout import Layout
from .scores import SCORES, Scorer, new_scorer, weigh_moves

Notes = NDArray[np.float64]


class Explorer:
    """One thread's play of a run of deals. It makes safe moves first."""

    def __init__(self, weights: dict[str, float], trials: range) -> None:
        self._weights, self._first = weights, trials.start
        self.notes: Notes = np.zeros((len(trials), len(SCORES) + 1))
        """For each game, the gradient of the log odds of its moves, and then their number."""

    def play(self, layout: Layout, games: Games) -> None:
        _play(games, new_scorer(layout, self._weights), self.notes, self._first)


@kernel(forceinline=True)
def _choose(
    state: tuple[Position, Links, Stream, Scorer, Notes, int], turn: int, count: int
) -> Any:
    position, links, stream, scorer, notes, first = state
    noted = notes[trial_of(stream) - first]
    noted[-1] += 1
    if position.safe >= 0 or count == 1:
        return max(position.safe, 0)
    weigh_moves(position, links, scorer, count)
    odds, best, total = scorer.totals, -np.inf, 0.0
    for move in range(count):
        best = max(best, odds[move])
    for move in range(count):
        odds[move] = np.exp(odds[move] - best)
        total += odds[move]
    drawn, chosen = uniform(stream) * total, 0
    for move in range(count):
        chosen = move if drawn >= 0 else chosen
        drawn -= odds[move]
    for move in range(count):
        for score in range(len(noted) - 1):
            lead = scorer.scores[chosen, score] - scorer.scores[move, score]
            noted[score] += odds[move] / total * lead
    return chosen


@kernel
def _play(games: Games, scorer: Scorer, notes: Notes, first: int) -> None:
    state = games.position, games.links, games.stream, scorer, notes, first
    play_games_compiled(games, _choose, state)
