"""The `strong` player: a network shortlists moves, then playouts and the solver choose among them.

A move's value is a weighted sum of the logs of several estimates of its chance to win. One unit
of value is about 1% of that chance. benchmarks/strong/fit.py fits the weights.
"""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...deal import Faces
from ...env.loop import Games, play_games
from ...layout import Layout
from ...solver import Judge
from ..player import Player
from ..playouts import new_lanes
from ..verdicts import best_move
from .features import FeatureMaker
from .network import forward_pass, trained_network
from .policies import POLICIES, sampled_deals, shares_won

# The weight of each estimate: the network's, each playout policy's, and the solver's.
# They are as fitted. Every share includes the relaxation's, so its own weight is negative.
WEIGHTS = {"network": 31, "calm": 4, "rash": 8, "torn": 0, "relaxed": -10, "solved": 48}
# Only this many moves, the network's best, are looked at closely.
SHORTLIST = 8
# With more faces than this still to be paired, the relaxation stands in for the solver, which
# would be slow and would tell little more.
MOST_OPEN_FACES = 30
_DEALS_A_PLAYOUT = 4  # Playouts have less noise than verdicts, so they need fewer of the deals.

Moves = NDArray[np.int16]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class StrongPlayer(Player):
    name: str
    samples: int
    """The deals of the hidden faces that are sampled on each turn."""

    def describe(self) -> dict[str, Any]:
        network = sha256(b"".join(map(bytes, trained_network()))).hexdigest()[:16]
        return {"strong": self.samples, "weights": WEIGHTS, "network": network}

    def play(self, layout: Layout, games: Games) -> None:
        play_games(games, MoveSearch.choose, MoveSearch(layout, games, self.samples))


class MoveSearch:
    """One thread's choice of moves. It holds the position, and not the deals."""

    def __init__(self, layout: Layout, games: Games, samples: int) -> None:
        self.position, self._samples = games.position, samples
        self._stream, self._stop = games.stream, games.stop
        self._feature_maker, self._lanes = FeatureMaker(layout, games.links), new_lanes(layout)
        self.judge = Judge(layout)

    def choose(self, turn: int, count: int) -> int:
        safe = int(self.position["safe"]) if count > 1 else 0
        if safe >= 0:
            return safe
        (moves, chances), deals = self.shortlist(count), self.sample_deals(self._samples)
        if len(moves) == 1:
            return int(moves[0])
        won_logs = self.play_out(moves, deals[: 1 + len(deals) // _DEALS_A_PLAYOUT])
        # The floor keeps the network from outweighing a sure loss.
        wins = np.log(chances[:, 1] + 0.01 * chances[:, 1].max())
        logs = dict(zip(("network", *POLICIES), (wins, *won_logs.T), strict=True))
        values = np.sum([WEIGHTS[name] * log for name, log in logs.items()], axis=0)
        if not self.asks_solver():
            return int(moves[np.argmax(values + WEIGHTS["solved"] * logs["relaxed"])])
        if np.count_nonzero(self.position["unseen"]) <= 1:  # Then the deals are all the same.
            deals = deals[:1]
        pairs = self.position["moves"][moves]
        best = best_move(self.judge, deals, pairs, values, WEIGHTS["solved"], self._stop)
        return int(moves[best])

    def shortlist(self, count: int) -> tuple[Moves, Floats]:
        """The network's best moves, each with its chances to keep the deal winnable and to win."""
        seen = self._feature_maker.features(self.position, count)
        chances = forward_pass(trained_network(), seen).chances
        moves = np.lexsort((-chances.prod(axis=1), seen.locked))[:SHORTLIST]
        moves = moves[seen.locked[moves] == seen.locked[moves[0]]]
        return moves.astype(np.int16), chances[moves]

    def sample_deals(self, samples: int) -> Faces:
        return sampled_deals(self.position, self._stream, samples)

    def play_out(self, moves: Moves, deals: Faces) -> Floats:
        """For each move, the log of the share that each policy wins."""
        won = shares_won(self.position, self._lanes, deals, moves, self._stream, self._stop)
        return np.log(won + 0.01 * won.max(axis=0) + 0.002)

    def asks_solver(self) -> bool:
        return int(np.count_nonzero(self.position["remaining"] > 2)) <= MOST_OPEN_FACES
