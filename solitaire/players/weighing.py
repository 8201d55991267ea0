"""Players that take the move with the highest weighted score. With no weights, play is random."""

from dataclasses import dataclass
from typing import Any

from ...framework.experiments.streams import Stream, below, start_trial
from ...framework.intrinsics import stop_requested
from ...framework.kernels import kernel
from ...framework.stopping import StopFlag
from ..deal import Faces
from .player import Games, Player, Record
from .referee import Position, make_move, safe_move, start_game
from .scores import Row, Scales, new_scales, weigh_moves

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
        scales = new_scales(games.layout, games.position, self.weights)
        _play(scales, self.safe_first, bool(self.weights), *games.for_kernel())


@kernel(inner=True)
def _highest(totals: Row, count: int, stream: Stream) -> int:
    """One of the best moves, each as likely as another."""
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
    deals: Faces,
    stream: Stream,
    first: int,
    stop: StopFlag,
) -> None:
    for game in range(len(deals)):
        start_trial(stream, first + game)
        count, turn = start_game(position, deals[game]), 0
        while count and not stop_requested(stop):
            move = safe_move(position, count) if safe_first else -1
            if move < 0:
                if weighs and count > 1:
                    weigh_moves(position, scales, count)
                move = _highest(scales.totals, count, stream)
            record[game, turn] = move
            count, turn = make_move(position, deals[game], move), turn + 1
