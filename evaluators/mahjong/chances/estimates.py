"""Monte Carlo estimates of a mahjong hand's odds after each discard, with their errors.

All discards play the same walls, so their differences are known better than their values.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from .discarding import Player
from .guides import MOST_DRAWS
from .payoffs import Payoffs
from .question import LIVE, READY, WIN, Numbers, OddsQuestion, Reals
from .rollouts import play_for_ready, play_for_wins

USUAL_EFFORT, MOST_EFFORT = 150_000, 5_000_000
_STEPS, _STEPS_A_DRAW, _WALLS = 2, 1, 0.06
"""What a unit of effort buys, at most. With many discards to play, it buys fewer walls."""
_NEAR = np.array([0.6, 0.75, 1])
_NEARLY_ALL = 0.9
_LEAST_WALLS, _FIRST_GAMES, _MOST_GAMES = 64, 800, 6000
_SHARE_FOR_ALL = 0.35
"""After this share of the effort, the discards that are clearly behind play no more walls."""
_MISS = 0.05
_Z = NormalDist().inv_cdf(1 - _MISS / 2)


class Estimates(NamedTuple):
    """An item for each first hand."""

    values: list[float]
    errors: list[float]
    """Half the width of a 95% interval."""
    margins: list[float]
    """How far behind the leader it could be by chance, allowing for the leader's being picked."""


def estimate(
    question: OddsQuestion,
    draws: int,
    goal: str,
    effort: int,
    payoffs: Payoffs | None = None,
    seed: int = 0,
) -> dict[str, Estimates]:
    """The chance that simulated play reaches a goal, or its mean payoff. `READY` brings `LIVE`."""
    # The player follows the nearest form. That is a trap where the orphans it lacks are scarce.
    if (other := question.giving_up_orphans()) is None:
        return _simulate(question, draws, goal, effort, payoffs, seed)
    ways = question, other
    one, two = (_simulate(way, draws, goal, effort // 2, payoffs, seed) for way in ways)
    return {name: _better_of(one[name], two[name]) for name in one}


def _better_of(*ways: Estimates) -> Estimates:
    """For each first hand, that of the better way to play it."""
    fields = np.array(ways)
    way = fields[:, 0].argmax(axis=0)
    values, errors, margins = fields[way, :, np.arange(len(way))].T
    leader = values.argmax()
    margins = np.where(way == way[leader], margins, errors + errors[leader])
    return Estimates(values.tolist(), errors.tolist(), margins.tolist())


def _simulate(
    question: OddsQuestion, draws: int, goal: str, effort: int, payoffs: Payoffs | None, seed: int
) -> dict[str, Estimates]:
    player, bits = Player(question, draws, goal, payoffs), np.random.Philox(key=seed)
    play, goals = (play_for_wins, [WIN]) if goal == WIN else (play_for_ready, [READY, LIVE])
    hands, reds = question.first_hands()
    is_points = bool(payoffs and payoffs.points)
    shanten = question.measure(hands).shanten.astype(int)
    # Points are noisier than a chance, and the best discards of a near hand less noisy than others.
    near = _NEAR.take(shanten.min(), mode="clip") if question.discards else 1
    effort = int(effort * near * (1.25 if is_points else 1))
    budget = effort * (_STEPS + _STEPS_A_DRAW * min(draws, MOST_DRAWS)) + 1
    most_walls = int(effort * _WALLS / len(hands) ** 0.6) + _LEAST_WALLS
    samples = np.zeros((len(goals), most_walls, len(hands)))
    playing, played = np.arange(len(hands)), np.zeros(len(hands), np.intp)
    done, spent, walls = 0, 0.0, max(_FIRST_GAMES // len(hands), _LEAST_WALLS)
    while spent < _NEARLY_ALL:
        walls, before = min(walls, most_walls - done), player.steps
        batch = play(player, hands[playing], reds[playing], draws, walls, bits)
        samples[:, done : done + walls, playing] = batch
        played[playing] = done = done + walls
        spent, until = max(player.steps / budget, done / most_walls), _SHARE_FOR_ALL
        if spent >= _NEARLY_ALL * _SHARE_FOR_ALL:
            values, _, margins = _summary(samples[0], played)
            playing, until = playing[(values.max() - values <= 2 * margins)[playing]], 1
        games = (until - spent) * budget * batch[0].size / (player.steps - before + 1)
        walls = max(int(min(games, _MOST_GAMES) / len(playing)), _LEAST_WALLS // 2)
    found, needed = {}, shanten + (goal == WIN)
    for name, own in zip(goals, samples, strict=True):
        values, errors, margins = _summary(own, played)
        if not is_points:
            # Where a success is possible but none was met, the rule of three bounds its chance.
            is_unmet = (values == 0) & (needed <= draws) & (draws > 1)
            values, errors = np.minimum(values, 1), np.where(is_unmet, 3 / played, errors)
        found[name] = Estimates(values.tolist(), errors.tolist(), margins.tolist())
    return found


def _summary(samples: Reals, played: Numbers) -> tuple[Reals, Reals, Reals]:
    """The fields of `Estimates`. Each first hand has played the walls from the first on."""
    samples = samples[: played.max()]
    values = samples.sum(axis=0) / played
    has_played = np.arange(len(samples))[:, None] < played
    parts = (samples - values) * has_played / np.sqrt(played * (played - 1))
    behind = parts - parts[:, [values.argmax()]]
    z = max(_Z, NormalDist().inv_cdf(1 - _MISS / max(len(values) - 1, 1)))
    return values, _Z * np.sqrt((parts**2).sum(axis=0)), z * np.sqrt((behind**2).sum(axis=0))
