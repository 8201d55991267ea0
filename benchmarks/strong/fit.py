"""Fits the weights of the `strong` player: python -m benchmarks.strong.fit [GAMES]

A quick, exploring copy of the player plays turtle deals. The weights are a regression of how each
move turned out on how it differed from other moves that the same player might have drawn.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from numpy.typing import NDArray

from tazlab import solitaire
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.framework.rng.streams import new_stream
from tazlab.solitaire.env.loop import new_games
from tazlab.solitaire.players.strong.player import WEIGHTS, Floats, Moves, MoveSearch
from tazlab.solitaire.players.verdicts import losses

from .self_play import SEED, Choice, SelfPlay

GAMES, GAMES_A_ROUND, FIRST_DEAL = 6400, 32, 10**7
EXPLORING_SAMPLES, MEASURING_SAMPLES, SOLVED_SAMPLES, RIVALS = 32, 84, 28, 3
# The exploring player has the network's other chance in place of the solver.
# Its temperature is in units of value.
EXPLORING_WEIGHTS, TEMPERATURE = (45, 55, 5, 6, 6, 25), 1.3
TRACE = 0.8
# Before any game, each weight is taken to be this, give or take the doubt.
PRIOR, DOUBT = np.array([50, 6, 6, 6, 15, 55]), np.array([30, 6, 6, 6, 15, 30])
WIDEST_LEAD = 0.06  # For the network and the policies: a few wild ones would outweigh the rest.


class Explorer:
    def __init__(self, batch: SelfPlay, first: int) -> None:
        self.chance, self.stop = np.random.default_rng([SEED, first, 1]), new_stop_flag()
        games = new_games(batch.layout, "showing", np.empty((0, 0), np.int16), SEED, [], self.stop)
        self.search = MoveSearch(batch.layout, games._replace(stream=new_stream(SEED, first)), 0)

    def choose(self, batch: SelfPlay, games: NDArray[np.int64]) -> list[Choice]:
        return [self._choose(batch, game) for game in games]

    def _choose(self, batch: SelfPlay, game: int) -> Choice:
        self.search.position = batch.positions[game]
        moves, chances = self.search.shortlist(int(batch.counts[game]))
        won_logs = self.search.play_out(moves, self.search.sample_deals(EXPLORING_SAMPLES))
        values = np.hstack((np.log(chances), won_logs)) @ EXPLORING_WEIGHTS
        odds = np.exp((values - values.max()) / TEMPERATURE)
        drawn = self.chance.choice(len(moves), 1 + RIVALS, p=odds / odds.sum())
        distinct, which = np.unique(drawn, return_inverse=True)
        logs = np.array([self._measure(moves[distinct], chances[distinct]) for _ in range(2)])
        lead = logs[:, which[0]] - logs[:, which].mean(axis=1)
        note = (lead, chances[drawn].prod(axis=1).mean())
        return Choice(moves[drawn[0]], *chances[drawn[0]], note)

    def _measure(self, moves: Moves, chances: Floats) -> Floats:
        """On fresh deals, since the noise of those that chose the move would flatter it."""
        if len(moves) == 1:
            return np.zeros((1, len(WEIGHTS)))
        deals = self.search.sample_deals(MEASURING_SAMPLES)
        won_logs = self.search.play_out(moves, deals)
        solved = won_logs[:, -1]
        if self.search.asks_solver():
            some, pairs = (
                deals[:: len(deals) // SOLVED_SAMPLES],
                self.search.position["moves"][moves],
            )
            winnable, lost = losses(self.search.judge, some, pairs, self.stop)
            solved = np.log(1 - lost / (1.05 * winnable + 1e-3))  # Never the log of 0.
        return np.column_stack((np.log(chances[:, 1]), won_logs, solved))


def play_round(first: int) -> list[tuple[Floats, float, float]]:
    """For each turn: its lead, measured twice; the chance expected of it; and how it turned out."""
    batch = SelfPlay(solitaire.load_layout("turtle"), "showing", GAMES_A_ROUND)
    turns = batch.play(Explorer(batch, first).choose, first, TRACE)[1]
    return [(*turn.choice.note, turn.kept * turn.won) for turn in turns]


def fitted(leads: Floats, expected: Floats, found: Floats) -> tuple[Floats, Floats]:
    """The weights and their standard errors.

    One measurement of each lead is set against the other, so their noise shrinks no weight.
    """
    leads = np.dstack((leads[..., :-2].clip(-WIDEST_LEAD, WIDEST_LEAD), leads[..., -2:]))
    leads, trust = leads * expected[:, None, None] / 100, 1 / (expected * (1 - expected) + 0.03)
    gains = found - expected - np.mean(found - expected)
    trust /= np.mean(trust * gains**2)
    crossed = (leads[:, 0].T * trust) @ leads[:, 1]
    inverse = np.linalg.inv((crossed + crossed.T) / 2 + np.diag(1 / DOUBT**2))
    pulls = leads.mean(axis=1) * (trust * gains)[:, None]
    spread = inverse @ (pulls.T @ pulls + np.diag(1 / DOUBT**2)) @ inverse
    return inverse @ (pulls.sum(axis=0) + PRIOR / DOUBT**2), np.sqrt(spread.diagonal())


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else GAMES
    with ProcessPoolExecutor() as pool:
        rounds = pool.map(play_round, range(FIRST_DEAL, FIRST_DEAL + games, GAMES_A_ROUND))
        turns = [turn for turns in rounds for turn in turns]
    leads, expected, found = map(np.array, zip(*turns, strict=True))
    for name, weight, error in zip(WEIGHTS, *fitted(leads, expected, found), strict=True):
        print(f"{name:8}{weight:4.0f} ± {error:.0f}")


if __name__ == "__main__":
    main()
