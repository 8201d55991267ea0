"""Players that take the move with the highest weighted score. With no weights, play is random."""

from dataclasses import dataclass
from typing import Any

from ...framework.jit.kernel import kernel
from ...framework.rng.streams import Stream, below, uniform
from ..env.links import Links
from ..env.loop import Games, play_games_compiled
from ..env.referee import Position
from ..layout import Layout
from .player import Player
from .scores import Scorer, new_scorer, weigh_moves

# Totals that differ by less than this share of the best differ by rounding alone.
_TIE = 1e-9


@dataclass(frozen=True)
class WeighingPlayer(Player):
    name: str
    safe_first: bool
    weights: dict[str, float]
    skill: float = 1.0
    """The chance, on each turn, that it thinks. Otherwise it takes any move."""

    def describe(self) -> dict[str, Any]:
        lapses = {"skill": self.skill} if self.skill < 1 else {}
        return {"safe_first": self.safe_first, "weights": self.weights, **lapses}

    def play(self, layout: Layout, games: Games) -> None:
        _play(games, new_scorer(layout, self.weights), self.safe_first, self.skill)


@kernel
def _highest(scorer: Scorer, count: int, stream: Stream) -> int:
    """One of the best moves, each as likely as another."""
    totals = scorer.totals
    best = totals[0]
    for move in range(count):
        best = max(best, totals[move])
    enough, tied = best - _TIE * abs(best), 0
    for move in range(count):
        tied += totals[move] >= enough
    skipped = below(stream, tied) if tied > 1 else 0
    for move in range(count):
        skipped -= totals[move] >= enough
        if skipped < 0:
            return move
    return 0


@kernel(forceinline=True)
def _choose(
    state: tuple[Position, Links, Stream, Scorer, bool, float], turn: int, count: int
) -> int:
    position, links, stream, scorer, safe_first, skill = state
    if skill < 1 and uniform(stream) >= skill:
        return below(stream, count)
    if safe_first and position.safe >= 0:
        return position.safe
    if count == 1:
        return 0
    if not scorer.weighed_count:
        return below(stream, count)
    weigh_moves(position, links, scorer, count)
    return _highest(scorer, count, stream)


@kernel
def _play(games: Games, scorer: Scorer, safe_first: bool, skill: float) -> None:
    state = games.position, games.links, games.stream, scorer, safe_first, skill
    play_games_compiled(games, _choose, state)
