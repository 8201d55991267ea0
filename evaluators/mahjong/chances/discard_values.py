"""The estimated win chance or expected score after each discard, for trainers and reviews."""

import numpy as np

from ....framework.jit.stop import StopFlag, interruptible
from ..hand import Hand
from ..query import Tiles
from ..scoring.scorer import Scorer, Situation
from .moves import WIN
from .payoffs import Payoffs
from .points import check_scorable, expected_points
from .policy import best_within, make_plan
from .policy_chances import policy_chances
from .question import read_question


def discard_values(
    hand: Hand, seen: Tiles, draws: int, effort: int, situation: Situation | None, points: bool
) -> dict[str, float]:
    """The restricted policy's chance of a win, or its expected points.

    Given a situation, the win of a hand with melds needs a yaku.
    """
    question = read_question(hand, seen, {})
    _, outset, kinds, firsts = question
    draws = min(draws, int(outset.unseen.sum()))

    def values(stop: StopFlag) -> list[float]:
        plan, payoffs = make_plan(outset, firsts, draws, effort, stop), None
        if situation and points:
            check_scorable(question, hand, situation)
            return list(map(float, expected_points(question, hand, situation, draws, plan, stop)))
        if situation and hand.melds:
            scorer = Scorer(hand.melds, situation, by_ron=False)
            payoffs = np.minimum(Payoffs(scorer, 0 * outset.held, {}).of(outset, plan), 1)
        policy = best_within(outset, plan, draws, WIN, stop, payoffs)
        return policy_chances(outset, policy, range(len(firsts)), stop)

    labels = [hand.tile_set.labels[kind] for kind in kinds]
    return dict(zip(labels, interruptible(values), strict=True))
