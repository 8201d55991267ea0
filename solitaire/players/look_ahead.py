"""The player that imagines the hidden faces, and asks the solver which moves still win.

It uses verdicts alone, never the winning pairing that the solver happens to find.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.experiments.streams import Stream, shuffle
from ...framework.kernels import kernel
from ..deal import Faces
from ..solver.search import LOST
from ..solver.solving import Judge
from .player import Games, Player
from .referee import GONE, HIDDEN, REMAINING, SEEN, safe_move
from .scores import new_scales, weigh_moves

# Keeping 1% more of the imagined deals winnable is worth one point of score.
CAUTION = 100.0
# The dead ends after which an imagined deal is given the benefit of the doubt.
EFFORT = 1000
_FIRST_BATCH = 16


@dataclass(frozen=True)
class LookAheadPlayer(Player):
    name: str
    samples: int
    weights: dict[str, float]

    def describe(self) -> dict[str, Any]:
        return {"samples": self.samples, "weights": self.weights, "effort": EFFORT}

    def fill(self, games: Games) -> None:
        thinker = _Thinker(self, games)
        games.play_from_python(lambda: thinker.choose)


@kernel
def _shuffle_rows(rows: Faces, stream: Stream) -> None:
    for row in range(len(rows)):
        shuffle(stream, rows[row])


class _Thinker:
    """One thread's look-ahead. It holds the position, and not the deals."""

    def __init__(self, player: LookAheadPlayer, games: Games) -> None:
        self._samples = player.samples
        self._position, self._stream, self._stop = games.position, games.stream, games.stop
        self._scales = new_scales(games.layout, games.position, player.weights)
        self._judge = Judge(games.layout)

    def choose(self, count: int) -> int:
        """The move with the most score + CAUTION * log(imagined deals that stay winnable)."""
        safe = safe_move(self._position, count) if count > 1 else 0
        if safe >= 0:
            return safe
        weigh_moves(self._position, self._scales, count)
        scores = self._scales.totals
        moves = np.arange(count, dtype=np.int16)
        shuffle(self._stream, moves)
        best, *rivals = sorted(moves.tolist(), key=lambda move: -scores[move])

        deals = self._imagine()
        lost = self._lost(deals, best)
        # A deal that is lost already tells nothing. The others that the best move loses go
        # first, since other moves tend to lose them too.
        close = deals[lost][~self._lost(deals[lost])]
        deals = np.concatenate((close, deals[~lost]))
        wins = len(deals) - len(close)
        for move in rivals:
            lead = min((scores[best] - scores[move]) / CAUTION, math.log(2 * self._samples))
            to_beat = wins * math.exp(lead)
            if (its_wins := self._wins(deals, move, to_beat)) > to_beat:
                best, wins = move, its_wins
        return best

    def _imagine(self) -> Faces:
        """Uniform random deals that agree with all that the player knows."""
        faces, copies = self._position.faces, self._position.copies
        unseen = np.repeat(np.arange(len(copies[0])), copies[REMAINING] - copies[SEEN])
        samples = self._samples if len(set(unseen.tolist())) > 1 else 1
        guesses = np.tile(unseen.astype(np.int16), (samples, 1))
        _shuffle_rows(guesses, self._stream)
        deals = np.tile(faces, (samples, 1))
        deals[:, faces == HIDDEN] = guesses
        return deals

    def _wins(self, deals: Faces, move: int, to_beat: float) -> int:
        """The deals that a move keeps winnable, or some number not above `to_beat`."""
        wins, done = len(deals), 0
        while wins > to_beat and done < len(deals):
            batch = deals[done : 2 * done + _FIRST_BATCH]
            wins, done = wins - int(self._lost(batch, move).sum()), done + len(batch)
        return wins

    def _lost(self, deals: Faces, move: int | None = None) -> NDArray[np.bool_]:
        if move is not None:
            deals = deals.copy()
            deals[:, self._position.moves[move]] = GONE
        return self._judge.verdicts(deals, EFFORT, self._stop) == LOST
