"""Fits the weights of the `strong` player again: python -m benchmarks.fit_strong [GAMES]

A quick, exploring copy of the player plays turtle deals. The weights are a regression of how each
move turned out on how it differed from other moves that the same player might have drawn.

One win or loss a game would be too noisy. So each move is scored by the share of the winnable
imagined deals that it keeps winnable, and if it loses the real deal, play goes on in one of those.
The product of a game's shares is an unbiased estimate of the chance of winning.
"""

import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tazlab import solitaire
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire.deal import GONE
from tazlab.solitaire.env.loop import new_games, play_games
from tazlab.solitaire.env.referee import HIDDEN
from tazlab.solitaire.players.strong.study import WEIGHTS, Study
from tazlab.solitaire.players.verdicts import lost_after
from tazlab.solitaire.solver import Judge

SEED = 1000  # Report win rates on any other.
EXPLORING_SAMPLES, MEASURING_SAMPLES, SOLVED_SAMPLES, RIVALS = 64, 224, 16, 3
TEMPERATURE = 0.8  # In points.
TRACE = 0.6  # How far a move's return trusts the moves that follow, and not the critic.

Floats = NDArray[np.float64]


class Turn(NamedTuple):
    state: Floats
    lead: Floats
    """The move's features less the mean of its rivals' and its own, measured twice over."""
    kept: float


class Learner:
    def __init__(self, layout: solitaire.Layout, deal: NDArray[np.int16], number: int) -> None:
        self.games = new_games(layout, "showing", deal[None], SEED, [number], new_stop_flag())
        self.study, self.judge = Study(layout, self.games, MEASURING_SAMPLES), Judge(layout)
        self.chance, self.turns = np.random.default_rng(number), list[Turn]()

    def choose(self, turn: int, count: int) -> int:
        position, study = self.games.position, self.study
        if count == 1 or position["safe"] >= 0:
            return max(position["safe"], 0)
        moves = study.shortlist(count)
        features = study.features(moves, study.imagine(EXPLORING_SAMPLES))
        points = np.column_stack((features, features[:, -1])) @ list(WEIGHTS.values())
        odds = np.exp((points - points.max()) / TEMPERATURE)
        drawn = self.chance.choice(len(moves), 1 + RIVALS, p=odds / odds.sum())
        lead = np.array([self.lead(moves[drawn]) for _ in range(2)])
        state = np.append(odds @ features[:, -14:] / odds.sum(), np.log(count))
        self.turns.append(Turn(state, lead, self.survive(position["moves"][moves[drawn[0]]])))
        return moves[drawn[0]]

    def lead(self, drawn: NDArray[np.int16]) -> Floats:
        """From fresh deals, since the noise of those that chose the move would flatter it."""
        moves, which = np.unique(drawn, return_inverse=True)
        if len(moves) == 1:
            return np.zeros(len(WEIGHTS))
        deals = self.study.imagine(MEASURING_SAMPLES)
        features = self.study.features(moves, deals)
        solved = features[:, -1]
        if self.study.asks_solver():
            race = self.study.race(moves, deals[:: MEASURING_SAMPLES // SOLVED_SAMPLES])
            for move in range(len(moves)):
                race.advance(move, SOLVED_SAMPLES)
            solved = np.log(race.shares + 0.05)
        features = np.column_stack((features, solved))[which]
        return features[0] - features.mean(axis=0)

    def survive(self, tiles: NDArray[np.int16]) -> float:
        real, faces = self.games.deals[0], self.games.position["faces"][: self.games.deals.size]
        deals, hidden = np.tile(np.where(faces == GONE, GONE, real), (20, 1)), faces == HIDDEN
        deals[1:, hidden] = self.chance.permuted(deals[1:, hidden], axis=1)
        lost = lost_after(self.judge, deals, tiles, self.games.stop)
        dead = lost_after(self.judge, deals[lost], None, self.games.stop).sum()
        real[hidden] = deals[lost.argmin(), hidden]
        return (~lost).sum() / max(len(deals) - dead, 1)


def returns(games: list[list[Turn]], values: Floats, trace: float) -> Floats:
    found, place = np.zeros(len(values)), len(values)
    for turns in reversed(games):
        ahead = 1.0
        for turn in reversed(turns):
            place -= 1
            found[place] = turn.kept * ahead
            ahead = (1 - trace) * values[place] + trace * found[place]
    return found


def critic(games: list[list[Turn]]) -> Floats:
    """Each turn's chance of winning, by a logistic regression on its state's quadratic terms."""
    states = np.array([turn.state for turns in games for turn in turns])
    states = np.column_stack((np.ones(len(states)), (states - states.mean(0)) / states.std(0)))
    first, second = np.triu_indices(states.shape[1])
    terms, weights = states[:, first] * states[:, second], np.zeros(len(first))
    values = np.full(len(states), 0.5)
    for step in range(8):
        targets = returns(games, values, 1 if step < 3 else 0.8)
        curvature = (terms.T * values * (1 - values)) @ terms + np.eye(len(weights))
        weights += np.linalg.solve(curvature, terms.T @ (targets - values) - weights)
        values = 1 / (1 + np.exp(-terms @ weights))
    return values


def fitted(games: list[list[Turn]]) -> Any:
    """One measurement of each lead is set against the other, so their noise shrinks no weight."""
    values = critic(games)
    gains, trust = returns(games, values, TRACE) - values, 1 / (values * (1 - values) + 0.02)
    leads = np.array([turn.lead for turns in games for turn in turns]) * values[:, None, None]
    crossed = (leads[:, 0].T * trust) @ leads[:, 1]
    spread = (crossed + crossed.T) / 2
    ridge = np.diag(0.01 * spread.diagonal())
    return 100 * np.linalg.solve(spread + ridge, leads.mean(axis=1).T @ (trust * gains))


def main() -> None:
    turtle, games = solitaire.load_layout("turtle"), []
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    for number, deal in enumerate(solitaire.random_deals(turtle, count, SEED, dealer="winnable")):
        learner = Learner(turtle, deal, number)
        play_games(learner.games, Learner.choose, learner)
        games.append(learner.turns)
    chances = [np.prod([turn.kept for turn in turns]) for turns in games]
    print(f"the exploring player wins {np.mean(chances):.1%} of winnable deals")
    for name, weight in zip(WEIGHTS, fitted(games), strict=True):
        print(f'"{name}": {weight:.3g},')


if __name__ == "__main__":
    main()
