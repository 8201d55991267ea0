"""The expected score of a mahjong hand after each first discard, by best play or by a policy."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ....framework.errors import TazlabError
from ....framework.jit.stop import StopFlag
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..hand import Hand
from ..labels import labels_of
from ..scoring.scorer import Scorer, Situation, check_tiles, tile_id
from .best_play import best_chances
from .moves import WIN, HandList
from .payoffs import Payoffs
from .policy import best_within
from .policy_chances import policy_chances
from .question import OddsQuestion

Points = Sequence[float | Fraction]


def check_scorable(question: OddsQuestion, hand: Hand, situation: Situation) -> None:
    if question.rules.tile_set != FOUR_PLAYER or (len(hand) + 3 * len(hand.melds)) // 3 != 4:
        raise TazlabError("points need a hand of 13 or 14 four-player tiles, a meld being three")
    check_tiles(hand, situation)


def expected_points(
    question: OddsQuestion,
    hand: Hand,
    situation: Situation,
    draws: int,
    within: HandList | int,
    stop: StopFlag,
) -> Points:
    """By play within a plan; or by best play, which raises TooLarge past that many moves."""
    outset, firsts = question.outset, question.firsts
    # A first discard that lets a red five go is worked out apart, so that it cannot come back.
    reds = np.minimum(firsts, hand.red_fives.counts)
    points: list[float | Fraction] = [0.0] * len(firsts)
    scorer, known = Scorer(hand.melds, situation, by_ron=False), {}
    for kept in np.unique(reds, axis=0):
        chosen = np.flatnonzero((reds == kept).all(axis=1)).tolist()
        payoffs = Payoffs(scorer, kept, known)
        if isinstance(within, int):
            found = best_chances(outset, firsts[chosen], draws, WIN, within, stop, payoffs)
        else:
            policy = best_within(outset, within, draws, WIN, stop, payoffs.of(outset, within))
            found = policy_chances(outset, policy, chosen, stop)
        for first, value in zip(chosen, found, strict=True):
            points[first] = value
    return points


def least_win(hand: Hand, situation: Situation) -> float:
    """The points of a hand that is already complete, if its least valuable tile came last."""
    scorer, tiles = Scorer(hand.melds, situation, by_ron=False), list(map(tile_id, labels_of(hand)))
    results = [
        scorer.results(tiles[:n] + tiles[n + 1 :], [last])[0] for n, last in enumerate(tiles)
    ]
    return float(min(sum(scorer.payments(result)) for result in results))
