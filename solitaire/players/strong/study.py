"""How the strong player weighs a move: by its scores, its outlook, playouts and the solver.

A point stands for about 1% of the chance of winning. benchmarks/fit_strong.py has the method
by which the weights were fitted.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...deal import Faces
from ...env.loop import Games, play_games
from ...layout import Layout
from ...solver import Judge
from ..player import Player
from ..playouts import new_lanes
from ..scores import SCORES, new_scales, weigh_moves
from ..tuned_weights import TUNED_WEIGHTS
from ..verdicts import Race
from .outlook import MEASURES, outlooks
from .tempers import TEMPERS, imagined_deals, shares_won

# The points for each unit of a score or a measure, and of the log of a share of games won.
WEIGHTS = {
    "spares": -0.05,
    "upper": 0.29,
    "unfinished": -0.38,
    "long-rows": 0.039,
    "row-root": 0.01,
    "blockers": -0.1,
    "reveal": 0.17,
    "freed": 0.11,
    "greedy": -0.126,
    "safe-next": 0.71,
    "in-view": 0.43,
    "apart": 0.22,
    "unstacked": -11.0,
    "gap": 0.27,
    "wait-under": 0.157,
    "wait-row": 0.034,
    "depth": -0.036,
    "hidden": -0.37,
    "hidden-depth": 0.012,
    "newly-free": 0.19,
    "open-one-free": -0.42,
    "open-two-free": -0.25,
    "bound": 0.24,
    "bound-free": 0.09,
    "bound-depth": -0.246,
    "bound-load": 0.033,
    "calm": 4.0,
    "rash": 17.0,
    "torn": 6.0,
    "relaxed": 14.0,
    "solved": 38.0,
}
# Only this many moves, the best by the scores of `tuned`, are looked at closely.
SHORTLIST = 10
# With more faces than this still to be paired, the relaxation stands in for the solver, which
# would be slow and would tell little more.
MOST_OPEN_FACES = 30
_VERDICTS_A_SAMPLE = 1.5


@dataclass(frozen=True)
class StrongPlayer(Player):
    name: str
    samples: int
    """The deals imagined on each turn."""

    def describe(self) -> dict[str, Any]:
        return {"strong": self.samples, "weights": WEIGHTS}

    def play(self, layout: Layout, games: Games) -> None:
        play_games(games, Study.choose, Study(layout, games, self.samples))


class Study:
    """One thread's study of each turn. It holds the position, and not the deals."""

    def __init__(self, layout: Layout, games: Games, samples: int) -> None:
        self._position, self._links, self._samples = games.position, games.links, samples
        self._stream, self._stop = games.stream, games.stop
        self._scales = new_scales(layout, TUNED_WEIGHTS)
        self._lanes, self._judge = new_lanes(layout), Judge(layout)
        self._weights = np.array([WEIGHTS[name] for name in (*SCORES, *MEASURES, *TEMPERS)])

    def choose(self, turn: int, count: int) -> int:
        safe = int(self._position["safe"]) if count > 1 else 0
        if safe >= 0:
            return safe
        moves, deals = self.shortlist(count), self.imagine(self._samples)
        features = self.features(moves, deals)
        points = (features * self._weights).sum(axis=1)
        if not self.asks_solver():
            return int(moves[np.argmax(points + WEIGHTS["solved"] * features[:, -1])])
        in_doubt = np.count_nonzero(self._position["unseen"]) > 1
        budget = _VERDICTS_A_SAMPLE * self._samples
        race = self.race(moves, deals if in_doubt else deals[:1])
        return int(moves[race.winner(points, WEIGHTS["solved"], budget)])

    def shortlist(self, count: int) -> NDArray[np.int16]:
        weigh_moves(self._position, self._links, self._scales, count)
        best = np.argsort(-self._scales["totals"][:count], kind="stable")
        return best[:SHORTLIST].astype(np.int16)

    def imagine(self, samples: int) -> Faces:
        return imagined_deals(self._position, self._stream, samples)

    def features(self, moves: NDArray[np.int16], deals: Faces) -> NDArray[np.float64]:
        """For some moves of the last shortlist, all that has a weight but the solver's share."""
        won = shares_won(self._position, self._lanes, deals, moves, self._stream, self._stop)
        logs = np.log(won + 0.01 * won.max(axis=0) + 0.002)
        ahead = outlooks(self._position, self._links, moves)
        return np.hstack((self._scales["scores"][moves], ahead, logs))

    def asks_solver(self) -> bool:
        return int(np.count_nonzero(self._position["remaining"] > 2)) <= MOST_OPEN_FACES

    def race(self, moves: NDArray[np.int16], deals: Faces) -> Race:
        return Race(self._judge, deals, self._position["moves"][moves], self._stop)
