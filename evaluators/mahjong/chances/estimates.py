"""Monte Carlo estimates of a mahjong hand's odds after each discard, with their errors.

All discards play the same walls, so their differences are known better than their values.
"""

from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ....framework.errors import TazlabError
from ....framework.jit.stop import StopFlag
from ....framework.rng.streams import new_stream
from .discarding import new_players
from .hand_cache import MOST_KINDS, Scoring
from .hand_worth import prospects_of
from .outset import Aim, measure
from .payoffs import Payoffs
from .question import OddsQuestion
from .rollouts import Reals, new_walls, play_walls

USUAL_EFFORT, MOST_EFFORT = 150_000, 5_000_000
_STEPS, _STEPS_A_DRAW, _EFFORT_A_WALL = 4, 1, 10
"""What a unit of effort buys."""
_NEARLY_ALL = 0.95
_LEAST_WALLS = 64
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
    aims: Sequence[Aim],
    effort: int,
    stop: StopFlag,
    payoffs: Payoffs | None = None,
    seed: int = 0,
) -> list[Estimates]:
    """For each aim, the chance that simulated play reaches it, or else the mean payoff."""
    outset, firsts = question.outset, question.firsts
    if len(outset.held) > MOST_KINDS:
        raise TazlabError(
            f"{draws} draws are too many for exact play, and an estimate needs a set of up to "
            f"{MOST_KINDS} kinds, not {len(outset.held)}"
        )
    shantens = np.array([measure(outset, counts, outset.accepted) for counts in firsts])
    scoring = Scoring(outset, payoffs, stop)
    players = new_players(question, aims)
    walls = new_walls(outset, draws, payoffs.unseen_reds if payoffs else 0, new_stream(seed, 1))
    fixed = scoring.cache, players, prospects_of(question.hand, payoffs), walls
    is_points = bool(payoffs and payoffs.points)
    reds, budget = question.reds * is_points, effort * (_STEPS + _STEPS_A_DRAW * min(draws, 18)) + 1
    most_walls = effort // _EFFORT_A_WALL + _LEAST_WALLS
    samples = np.zeros((len(aims), most_walls, len(firsts)))
    playing, played = np.arange(len(firsts)), np.zeros(len(firsts), np.int64)
    done, spent = 0, 0.0
    while spent < _NEARLY_ALL and not stop[0]:
        if spent >= _SHARE_FOR_ALL:
            values, _, margins = _summary(samples[0], played)
            playing = playing[(values.max() - values <= 2 * margins)[playing]]
        size = min(max(_LEAST_WALLS, int(done * min(0.3, 1 - spent))), most_walls - done)
        batch = np.zeros((len(aims), size, len(playing)))
        play_walls(*fixed, firsts[playing], reds[playing], done, batch, stop)
        scoring.check()
        samples[:, done : done + size, playing] = batch
        played[playing] = done = done + size
        spent = max(scoring.cache.steps[0] / budget, done / most_walls)
    found = []
    for aim, own in zip(aims, samples, strict=True):
        values, errors, margins = _summary(own, played)
        if not is_points:
            # Where a success is possible but none was met, the rule of three bounds its chance.
            is_unmet = (values == 0) & (shantens - aim.shanten <= draws) & (draws > 1)
            values, errors = np.minimum(values, 1), np.where(is_unmet, 3 / played, errors)
        found.append(Estimates(values.tolist(), errors.tolist(), margins.tolist()))
    return found


def _summary(samples: Reals, played: np.ndarray) -> tuple[Reals, Reals, Reals]:
    """The fields of `Estimates`. Each first hand has played the walls from the first on."""
    played = np.maximum(played, 2)  # It is less only after Ctrl-C.
    samples = samples[: played.max()]
    values = samples.sum(axis=0) / played
    has_played = np.arange(len(samples))[:, None] < played
    parts = (samples - values) * has_played / np.sqrt(played * (played - 1))
    behind = parts - parts[:, [values.argmax()]]
    z = max(_Z, NormalDist().inv_cdf(1 - _MISS / max(len(values) - 1, 1)))
    return values, _Z * np.sqrt((parts**2).sum(axis=0)), z * np.sqrt((behind**2).sum(axis=0))
