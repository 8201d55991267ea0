"""The points of each self-drawn win that a search of a hand's odds can reach."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.tiles.taz import Counts
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..hand import Hand
from ..labels import every_tile, labels_of
from ..scoring.scorer import Scorer, Situation, check_tiles, tile_id
from .question import FIVES, RED_BITS, Flags, Numbers, OddsQuestion, red_set, reds_kept

KINDS = FOUR_PLAYER.kinds
DRAWS = KINDS + len(FIVES)
"""The different tiles to draw: each kind, and then each red five."""
_IDS = np.append(4 * np.arange(KINDS) + 1, 4 * FIVES).astype(np.uint8)


class Payoffs:
    """Without `points`, every win that has a yaku pays 1."""

    def __init__(
        self, question: OddsQuestion, seen: Iterable[str], situation: Situation, points: bool = True
    ) -> None:
        hand = question.hand
        if question.rules.tile_set != FOUR_PLAYER or (len(hand) + 3 * len(hand.melds)) // 3 != 4:
            raise TazlabError(
                "points need a hand of 13 or 14 four-player tiles, a meld being three"
            )
        check_tiles(hand, situation)
        self.situation, self.points = situation, points
        self.scorer = Scorer(hand.melds, situation, by_ron=False)
        gone = red_set([*every_tile(hand), *seen, *situation.dora])
        reds = reds_kept(question.unseen[None, :], np.array([~gone]))
        self.wall = with_reds_apart(
            question.unseen[None, :], reds * (points and situation.has_reds)
        )[0]
        """The unseen copies of each of the `DRAWS`."""
        self.scored: dict[bytes, int] = {}
        """The row in `_paid` of each hand so far."""
        self._paid = np.zeros((0, DRAWS), np.int32)

    def of_each(self, hands: Counts, reds: Numbers, waits: Flags) -> NDArray[np.int32]:
        """What each of the `DRAWS` pays each ready hand, given its red fives and its waits."""
        hands, known = with_reds_apart(hands, reds * self.points), len(self.scored)
        keys = hands.view(f"V{DRAWS}").ravel().tolist()
        rows = np.array([self.scored.setdefault(key, len(self.scored)) for key in keys], np.intp)
        if len(self.scored) > known:
            example = np.zeros(len(self.scored), np.intp)
            example[rows] = np.arange(len(rows))
            if len(self.scored) > len(self._paid):
                self._paid = np.pad(self._paid, ((0, len(self.scored)), (0, 0)))
            self._score(hands[example[known:]], waits[example[known:]], self._paid[known:])
        return self._paid[rows]

    def _score(self, hands: Counts, waits: Flags, paid: NDArray[np.int32]) -> None:
        red_waits = waits[:, FIVES] & (self.wall[KINDS:] > hands[:, KINDS:])
        hand, draw = np.nonzero(np.hstack([waits, red_waits]))
        held = np.tile(_IDS, len(hands)).repeat(hands.ravel()).reshape(len(hands), -1).tolist()
        winning, ends = _IDS[draw].tolist(), np.bincount(hand).cumsum().tolist()
        points = [
            sum(self.scorer.payments(result))
            for tiles, begin, end in zip(held, [0, *ends], ends, strict=False)
            for result in self.scorer.results(tiles, winning[begin:end])
        ]
        paid[hand, draw] = points if self.points else np.sign(points)

    def least_win(self, hand: Hand) -> float:
        """The points of a hand that is already complete, if its least valuable tile came last."""
        tiles = list(map(tile_id, labels_of(hand)))
        results = [
            self.scorer.results(tiles[:n] + tiles[n + 1 :], [last])[0]
            for n, last in enumerate(tiles)
        ]
        return float(min(sum(self.scorer.payments(result)) for result in results))


def with_reds_apart(counts: Counts, reds: Numbers) -> Counts:
    """Counts of the `DRAWS`, from those of the kinds and the red fives among them."""
    apart = np.hstack([counts, reds[:, None] & RED_BITS > 0], dtype=np.uint8)
    apart[:, FIVES] -= apart[:, KINDS:]
    return apart
