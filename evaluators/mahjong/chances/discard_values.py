"""The estimated win chance or expected score after each discard, for trainers and reviews."""

from ....framework.jit.stop import interruptible
from ....framework.tiles.taz import Taz
from ..hand import Hand
from ..labels import every_tile
from ..scoring.scorer import Situation
from .estimates import Estimates, estimate
from .outset import WIN
from .payoffs import Payoffs
from .question import read_question, with_discards


def discard_values(
    hand: Hand,
    discards: list[str],
    seen: Taz,
    draws: int,
    effort: int,
    situation: Situation | None,
    points: bool,
) -> Estimates:
    """Given a situation, the win of a hand with melds needs a yaku."""
    question = with_discards(read_question(hand, seen, {}), discards)
    draws, payoffs = min(draws, int(question.outset.unseen.sum())), None
    if situation and (points or hand.melds):
        payoffs = Payoffs(question, every_tile(seen), situation, points)
    return interruptible(lambda stop: estimate(question, draws, [WIN], effort, stop, payoffs)[0])
