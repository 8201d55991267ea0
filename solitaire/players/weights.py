"""Players that take the move with the highest weighted score. With no weights, play is random."""

from dataclasses import dataclass
from typing import Any

from ...framework.jit.intrinsics import stop_requested
from ...framework.jit.kernel import kernel
from ...framework.jit.stop import StopFlag
from ...framework.rng.streams import Stream, below, start_trial
from ..deal import Faces
from ..env.links import Links
from ..env.referee import Position, make_move, start_game
from .player import Games, Player, Record
from .scores import Scales, new_scales, weigh_moves

# Totals that differ by less than this share of the best differ by rounding alone.
_TIE = 1e-9


@dataclass(frozen=True)
class WeighingPlayer(Player):
    name: str
    safe_first: bool
    weights: dict[str, float]

    def describe(self) -> dict[str, Any]:
        return {"safe_first": self.safe_first, "weights": self.weights}

    def fill(self, games: Games) -> None:
        scales = new_scales(games.layout, self.weights)
        _play(scales, self.safe_first, bool(self.weights), *games.for_kernel())


@kernel(inner=True)
def _highest(scales: Scales, count: int, stream: Stream) -> int:
    """One of the best moves, each as likely as another."""
    totals = scales.totals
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


@kernel
def _play(
    scales: Scales,
    safe_first: bool,
    weighs: bool,
    record: Record,
    position: Position,
    links: Links,
    deals: Faces,
    stream: Stream,
    first: int,
    stop: StopFlag,
) -> None:
    for game in range(len(deals)):
        start_trial(stream, first + game)
        count, turn = start_game(position, deals[game]), 0
        while count and not stop_requested(stop):
            if safe_first and position.safe >= 0:
                move = position.safe
            elif count == 1:
                move = 0
            elif weighs:
                weigh_moves(position, links, scales, count)
                move = _highest(scales, count, stream)
            else:
                move = below(stream, count)
            record[game, turn] = move
            count, turn = make_move(position, links, deals[game], move), turn + 1
