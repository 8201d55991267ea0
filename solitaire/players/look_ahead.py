"""The `lookahead` and `playouts` players: they sample deals of the hidden faces (determinizations),
and on those ask the solver, run playouts, or both.

They use verdicts alone, never the winning pairing that the solver happens to find.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.rng.streams import shuffled_rows
from ..deal import Faces
from ..env.loop import Games, play_games
from ..env.referee import HIDDEN
from ..layout import Layout
from ..solver import Judge
from .player import Player
from .playouts import count_cleared, new_lanes
from .scores import new_scorer, weigh_moves
from .verdicts import lost_after

# A move's value gains this times the log of the sampled deals that it keeps winnable,
VERDICT_WEIGHT = 50.0
# and this times the log of the playouts that it wins.
PLAYOUT_WEIGHT = 60.0
# Only this many moves, those with the best scores, get playouts.
SHORTLIST = 8
_FIRST_BATCH = 16


@dataclass(frozen=True)
class LookAheadPlayer(Player):
    name: str
    weights: dict[str, float]
    solved: int
    """The sampled deals that go to the solver on each turn."""
    played_out: int

    def describe(self) -> dict[str, Any]:
        return {"weights": self.weights, "lookahead": self.solved, "playouts": self.played_out}

    def play(self, layout: Layout, games: Games) -> None:
        play_games(games, _Search.choose, _Search(self, layout, games))


class _Search:
    """One thread's look-ahead. It holds the position, and not the deals."""

    def __init__(self, player: LookAheadPlayer, layout: Layout, games: Games) -> None:
        self._player, self._position, self._links = player, games.position, games.links
        self._stream, self._stop = games.stream, games.stop
        self._faces = games.position["faces"][: len(layout)]
        self._scorer = new_scorer(layout, player.weights)
        self._lanes, self._judge = new_lanes(layout), Judge(layout)

    def choose(self, turn: int, count: int) -> int:
        safe = int(self._position["safe"]) if count > 1 else 0
        if safe >= 0:
            return safe
        weigh_moves(self._position, self._links, self._scorer, count)
        values = self._scorer["totals"]
        moves = shuffled_rows(self._stream, np.arange(count, dtype=np.int16), 1)[0]
        moves = moves[np.argsort(-values[moves], kind="stable")]
        if self._player.played_out:
            self._add_playouts(values, moves[:SHORTLIST])
            moves = moves[np.argsort(-values[moves], kind="stable")]
        return self._most_winnable(values, moves.tolist()) if self._player.solved else int(moves[0])

    def _sample_deals(self, samples: int) -> Faces:
        """Uniform random deals that agree with all that the player knows."""
        copies = self._position["unseen"]
        unseen = np.repeat(np.arange(len(copies), dtype=np.int16), copies)
        deals = np.tile(self._faces, (samples, 1))
        deals[:, self._faces == HIDDEN] = shuffled_rows(self._stream, unseen, samples)
        return deals

    def _add_playouts(self, values: NDArray[np.float64], moves: NDArray[np.int16]) -> None:
        deals, won = self._sample_deals(self._player.played_out), np.zeros(len(moves), np.int64)
        count_cleared(self._position, self._lanes, deals, moves, won, self._stream, self._stop)
        values[moves] += [PLAYOUT_WEIGHT * math.log1p(count) for count in won.tolist()]

    def _most_winnable(self, values: NDArray[np.float64], moves: list[int]) -> int:
        """Go through the moves in order of value, and drop each once it cannot be the best."""
        in_doubt = np.count_nonzero(self._position["unseen"]) > 1
        deals, best = self._sample_deals(self._player.solved if in_doubt else 1), moves[0]
        lost = self._lost(deals, best)
        if not lost.any():
            return best
        # A deal that is lost already tells nothing. The others that the best move loses go
        # first, since other moves tend to lose them too.
        close = deals[lost][~self._lost(deals[lost])]
        deals = np.concatenate((close, deals[~lost]))
        wins = len(deals) - len(close)
        for move in moves[1:]:
            lead = (values[best] - values[move]) / VERDICT_WEIGHT
            to_beat = wins * math.exp(min(lead, 100))
            if (its_wins := self._wins(deals, move, to_beat)) > to_beat:
                best, wins = move, its_wins
        return best

    def _wins(self, deals: Faces, move: int, to_beat: float) -> int:
        """The deals that a move keeps winnable, or some number not above `to_beat`."""
        wins, done = len(deals), 0
        while wins > to_beat and done < len(deals):
            batch = deals[done : 2 * done + _FIRST_BATCH]
            wins, done = wins - int(self._lost(batch, move).sum()), done + len(batch)
        return wins

    def _lost(self, deals: Faces, move: int | None = None) -> NDArray[np.bool_]:
        tiles = None if move is None else self._position["moves"][move]
        return lost_after(self._judge, deals, tiles, self._stop)
