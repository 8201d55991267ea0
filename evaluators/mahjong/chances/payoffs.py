"""The points of each self-drawn win that a search of a hand's odds can reach."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.tiles.taz import Counts
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..hand import Hand
from ..labels import every_tile, labels_of
from ..scoring.scorer import Scorer, Situation, check_tiles, tile_id
from .outset import FIVES
from .question import OddsQuestion, red_set

KINDS = FOUR_PLAYER.kinds
DRAWS = KINDS + len(FIVES)
"""The different tiles to draw: each kind, and then each red five."""
_PLAIN_IDS = 4 * np.arange(KINDS) + 1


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
        left = sum(1 << bit for bit, five in enumerate(FIVES) if question.outset.unseen[five])
        self.unseen_reds = left & ~gone if points and situation.has_reds else 0

    def fill(self, paid: NDArray[Any], counts: Counts, reds: int, waits: Iterable[int]) -> None:
        """Write what its waits pay a ready hand with these red fives, in a row of the `DRAWS`."""
        tiles = _PLAIN_IDS.repeat(counts).tolist()
        winning = {kind: 4 * kind + 1 for kind in waits}
        for bit, five in enumerate(FIVES):
            if reds >> bit & 1:
                tiles[tiles.index(4 * five + 1)] = 4 * five
            elif five in winning and self.unseen_reds >> bit & 1:
                winning[KINDS + bit] = 4 * five
        for draw, result in zip(winning, self.scorer.results(tiles, winning.values()), strict=True):
            points = sum(self.scorer.payments(result))
            paid[draw] = points if self.points else min(points, 1)

    def of_each(self, counts: Counts, reds: NDArray[Any], waits: NDArray[np.bool_]) -> NDArray[Any]:
        """Such a row for each of some hands, given a flag for every kind that it waits on."""
        paid = np.zeros((len(counts), DRAWS), np.int64)
        for row, hand, own, flags in zip(paid, counts, reds.tolist(), waits, strict=True):
            self.fill(row, hand, own, flags.nonzero()[0].tolist())
        return paid

    def least_win(self, hand: Hand) -> float:
        """The points of a hand that is already complete, if its least valuable tile came last."""
        tiles = list(map(tile_id, labels_of(hand)))
        results = [
            self.scorer.results(tiles[:n] + tiles[n + 1 :], [last])[0]
            for n, last in enumerate(tiles)
        ]
        return float(min(sum(self.scorer.payments(result)) for result in results))
