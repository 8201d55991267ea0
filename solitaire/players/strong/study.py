"""How the strong player weighs a move: by the network, by playouts and by the solver.

A point stands for about 1% of the chance of winning. benchmarks/strong/fit.py fits the weights.
"""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.stop import StopFlag
from ....framework.rng.streams import Stream
from ...deal import Faces
from ...env.links import Links
from ...env.loop import Games, play_games
from ...env.referee import Position
from ...layout import Layout
from ...solver import Judge
from ..player import Player
from ..playouts import new_lanes
from ..verdicts import best_move
from .network import judged, trained_network
from .outlook import Lookout
from .tempers import TEMPERS, imagined_deals, shares_won

# The points for the log of each chance: the network's of a win, each temper's, and the solver's.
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
    """The deals imagined on each turn."""

    def describe(self) -> dict[str, Any]:
        network = sha256(b"".join(map(bytes, trained_network()))).hexdigest()[:16]
        return {"strong": self.samples, "weights": WEIGHTS, "network": network}

    def play(self, layout: Layout, games: Games) -> None:
        study = Study(layout, games.position, games.links, games.stream, games.stop, self.samples)
        play_games(games, Study.choose, study)


class Study:
    """One thread's study of each turn. It holds the position, and not the deals."""

    def __init__(
        self,
        layout: Layout,
        position: Position,
        links: Links,
        stream: Stream,
        stop: StopFlag,
        samples: int,
    ) -> None:
        self.position, self._samples = position, samples
        self._stream, self._stop = stream, stop
        self._lookout, self._lanes = Lookout(layout, links), new_lanes(layout)
        self.judge = Judge(layout)

    def choose(self, turn: int, count: int) -> int:
        safe = int(self.position["safe"]) if count > 1 else 0
        if safe >= 0:
            return safe
        (moves, chances), deals = self.shortlist(count), self.imagine(self._samples)
        if len(moves) == 1:
            return int(moves[0])
        rough = self.play_out(moves, deals[: 1 + len(deals) // _DEALS_A_PLAYOUT])
        wins = np.log(chances[:, 1] + 0.01 * chances[:, 1].max())  # It never outweighs a sure loss.
        logs = dict(zip(("network", *TEMPERS), (wins, *rough.T), strict=True))
        points = np.sum([WEIGHTS[name] * log for name, log in logs.items()], axis=0)
        if not self.asks_solver():
            return int(moves[np.argmax(points + WEIGHTS["solved"] * logs["relaxed"])])
        if np.count_nonzero(self.position["unseen"]) <= 1:  # Then the deals are all the same.
            deals = deals[:1]
        pairs = self.position["moves"][moves]
        best = best_move(self.judge, deals, pairs, points, WEIGHTS["solved"], self._stop)
        return int(moves[best])

    def shortlist(self, count: int) -> tuple[Moves, Floats]:
        """The network's best moves, and its two chances for each."""
        seen = self._lookout.outlooks(self.position, count)
        chances = judged(trained_network(), seen).chances
        moves = np.lexsort((-chances.prod(axis=1), seen.locked))[:SHORTLIST]
        moves = moves[seen.locked[moves] == seen.locked[moves[0]]]
        return moves.astype(np.int16), chances[moves]

    def imagine(self, samples: int) -> Faces:
        return imagined_deals(self.position, self._stream, samples)

    def play_out(self, moves: Moves, deals: Faces) -> Floats:
        """For each move, the log of the share that each temper wins."""
        won = shares_won(self.position, self._lanes, deals, moves, self._stream, self._stop)
        return np.log(won + 0.01 * won.max(axis=0) + 0.002)

    def asks_solver(self) -> bool:
        return int(np.count_nonzero(self.position["remaining"] > 2)) <= MOST_OPEN_FACES
