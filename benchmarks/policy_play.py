"""Playing a policy on shuffled walls, to measure the error of its computed chances."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tazlab.evaluators.mahjong.chances.moves import READY, WIN, HandList, Outset
from tazlab.evaluators.mahjong.chances.policy import Values, best_move, best_within
from tazlab.evaluators.mahjong.engine.lookup import shanten_of
from tazlab.evaluators.mahjong.engine.tables import Tables
from tazlab.framework.experiments.experiment import Experiment
from tazlab.framework.experiments.stats.estimates import Estimate, proportion
from tazlab.framework.experiments.stats.tally import Tally
from tazlab.framework.jit.stop import StopFlag
from tazlab.framework.rng.seeds import DEAL_STREAM
from tazlab.framework.rng.streams import new_stream, shuffled_rows
from tazlab.framework.tiles.taz import Counts


class PolicyPlay(Experiment[dict[str, Estimate]]):
    """Games from the hand numbered `first` in a plan: one for each goal on every wall."""

    columns = ("win", "ready")

    def __init__(
        self, outset: Outset, plan: HandList, first: int, draws: int, stop: StopFlag
    ) -> None:
        self.outset, self.first, self.draws = outset, first, draws
        self.policies = [best_within(outset, plan, draws, goal, stop) for goal in (WIN, READY)]

    def question(self) -> dict[str, Any]:
        plan = self.policies[0].plan
        return {
            "experiment": "mahjong odds",
            "title": "the restricted policy, played",
            "held": self.outset.held.tolist(),
            "kept": plan.counts[self.first].tolist(),
            "unseen": self.outset.unseen.tolist(),
            "draws": self.draws,
            "plan": plan.sizes.tolist(),
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        tables, held, unseen = self.outset
        tiles = np.repeat(np.arange(len(unseen), dtype=np.uint8), unseen)
        walls = shuffled_rows(new_stream(seed, DEAL_STREAM), tiles, len(trials), trials.start)
        reached = np.zeros((len(self.policies), len(trials)), np.bool_)
        for policy, row in zip(self.policies, reached, strict=True):
            _play(
                tables, policy.plan, policy.goal, policy.values, self.first, walls, held.copy(), row
            )
        return reached.T

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        games = tally.trials
        return {goal: proportion(int(tally.sum(goal)), games, confidence) for goal in self.columns}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> dict[str, Estimate]:
        return self.estimates(tally, confidence)


@njit(nogil=True)
def _play(
    tables: Tables,
    plan: HandList,
    goal: int,
    values: Values,
    first: int,
    walls: Counts,
    counts: Counts,
    reached: NDArray[np.bool_],
) -> None:
    """The tiles in hand decide each game; the plan only says which to discard."""
    for game in range(len(walls)):
        hand = first
        for kind in range(len(counts)):
            counts[kind] = plan.counts[first, kind]
        reached[game] = shanten_of(tables, counts) <= goal
        for turn in range(len(values) - 1):
            draw = walls[game, turn]
            counts[draw] += 1
            if reached[game] or shanten_of(tables, counts) <= goal:
                reached[game] = True
                break
            for move in range(np.int64(plan.span[hand, 0]), np.int64(plan.span[hand, 1])):
                if plan.draw[move] == draw:
                    hand = best_move(plan, values[len(values) - 2 - turn], hand, move)[0]
                    break
            for kind in range(len(counts)):
                if counts[kind] > plan.counts[hand, kind]:
                    counts[kind] -= 1
                    break
