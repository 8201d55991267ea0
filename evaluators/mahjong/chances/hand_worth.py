"""A rough guess at what an unfinished mahjong hand will pay if it wins, to steer simulated play.

It counts the dora, and how near the hand is to all simples, an outside hand, value triplets, a
flush, a straight, three colours and the rare forms. Wins are paid what the scorer says, not this.
"""

import numpy as np

from ....framework.tiles.taz import Counts
from ..engine.measures import Measures
from ..labels import KIND_OF, every_tile
from ..rules import THIRTEEN_ORPHANS
from .guides import ORPHANS, WALL, chances_of_steps
from .payoffs import KINDS, Payoffs
from .question import FIVES, RED_BITS, Numbers, OddsQuestion, Reals, red_set, without

_HONOURS, _DRAGONS = 27, 31
_IN_AN_END_RUN = np.array([1, 1, 0, 0, 0, 1, 1], np.int16)[:, None]
_FIXED = 9
"""A melded tile cannot be discarded, so it counts as this many."""
_POINTS = 100.0 * np.array([5, 11, 21, 40, 70, 88, 115, 135, 160, 160, 180, 230, 250, 320])
"""About what a self-drawn win pays a non-dealer, by its han."""
_OTHER_HAN, _OTHER_YAKU = 0.15, 0.05
"""What patterns that are not counted add to a closed hand's han, and to an open one's chances."""
_SIMPLES, _FLUSH = np.array([1, 0.5, 0.2, 0.06, 0]), np.array([1, 0.55, 0.09, 0.02, 0])
_OUTSIDE = np.array([0.9, 0.3, 0.08, 0])
"""The chance that a hand ends as each, by the tiles that do not fit it."""
_THREE_RUNS = np.array([0.9, 0.3, 0.07, 0.01, 0])
"""The same for a straight or three colours, by the tiles that it lacks."""
_TRIPLET = np.array([0, 0.01, 0.17, 1, 1])
"""The chance that a value honour ends as a triplet, by the copies held."""
_DORA_KEPT, _SPARE_KEPT = 0.85, 0.25
"""The chance that a dora stays in the hand; and for a spare one, for each step of shanten."""
_PAIRS_HAN, _RARE_SHARE = 1.8, 0.45
"""What seven pairs add, and the share of the chance of a rare form that play takes."""


class HandWorth:
    def __init__(self, question: OddsQuestion, payoffs: Payoffs) -> None:
        situation, hand = payoffs.situation, question.hand
        self._question, self._is_open = question, payoffs.scorer.is_open
        self._dora = np.zeros(KINDS)
        for indicator in map(KIND_OF.__getitem__, situation.dora):
            first, length = indicator // 9 * 9, 9
            if indicator >= _HONOURS:
                first, length = (_HONOURS, 4) if indicator < _DRAGONS else (_DRAGONS, 3)
            self._dora[first + (indicator - first + 1) % length] += 1
        winds = _HONOURS + situation.round, _HONOURS + situation.seat
        self._valued = [*winds, *range(_DRAGONS, KINDS)]
        self._melded = hand.melded().astype(np.int16)[:, None]
        self._sure_han = red_set(every_tile(*hand.melds)).bit_count() + self._dora @ hand.melded()
        self._sure_han += 0 if self._is_open else 1 + situation.riichi + _OTHER_HAN
        self._scale = payoffs.points * (1.5 if situation.seat == 0 else 1.0)
        self._counts_simples = situation.open_simples or not self._is_open

    def guess(self, hands: Counts, found: Measures, unseen: Counts, reds: Numbers) -> Reals:
        """In points, or where every win pays 1, as the chance of having a yaku."""
        held = np.ascontiguousarray(hands.T)  # By kind, so that sums run over long rows.
        whole, fixed = held + self._melded, held + _FIXED * self._melded
        valued = whole[self._valued]
        triplets = _TRIPLET[valued] * (valued + unseen.T[self._valued] >= 3)
        simples = _SIMPLES.take(fixed[ORPHANS].sum(axis=0), mode="clip") * self._counts_simples
        suits = fixed[:_HONOURS].reshape(3, 9, -1).sum(axis=1, dtype=np.int16)
        flush = _FLUSH.take(suits.sum(axis=0) - suits.max(axis=0), mode="clip")
        absent = (whole[:_HONOURS] == 0).view(np.uint8).reshape(3, 9, -1)
        numbers = absent.sum(axis=0, dtype=np.uint8)
        colours = (numbers[:-2] + numbers[1:-1] + numbers[2:]).min(axis=0)
        straight = absent.sum(axis=1, dtype=np.uint8).min(axis=0)
        runs = _THREE_RUNS.take(np.minimum(colours, straight), mode="clip")
        no_yaku = (1 - triplets).prod(axis=0) * (1 - simples) * (1 - runs) * (1 - flush)
        has_yaku = 1 - self._is_open * no_yaku * (1 - _OTHER_YAKU)
        if not self._scale:
            return has_yaku
        han = self._sure_han + self._dora_kept(hands, found, reds)
        han += (triplets.sum(axis=0) + simples + runs * (2 - self._is_open)) / has_yaku
        by_number = fixed[:_HONOURS].reshape(3, 9, -1)
        inside = (by_number[:, 1:8] - by_number[:, [0, 0, 0, 0, 0, 8, 8]] * _IN_AN_END_RUN).clip(0)
        han += (2 - self._is_open) * _OUTSIDE.take(inside.sum(axis=(0, 1)), mode="clip")
        pure = _FLUSH.take(fixed[_HONOURS:].sum(axis=0), mode="clip")
        plain, rich = self._points(han), self._points(han + 3 + 3 * pure - self._is_open)
        return (has_yaku - flush) * plain + flush * rich

    def of_rare_forms(self, hands: Counts, worth: Reals, left: int) -> Reals | float:
        """What seven pairs, four concealed triplets and thirteen orphans add to the points to
        expect, since each is a way to win of its own."""
        if not self._scale or self._question.hand.melds:
            return 0.0
        pairs, triplets = ((hands >= least).sum(axis=1) for least in (2, 3))
        steps, han = np.arange(1, 10), np.interp(worth, self._scale * _POINTS, range(len(_POINTS)))
        by_pairs = chances_of_steps((6 * steps - 3) / WALL, left)[7 - pairs]
        by_triplets = chances_of_steps((2 * steps + 2) / WALL, left)[
            9 - triplets - pairs.clip(0, 5)
        ]
        yakuman = _RARE_SHARE * by_triplets
        if THIRTEEN_ORPHANS in self._question.concealed.rules.forms:
            yakuman += _chances_of_orphans(hands, left)
        more = _RARE_SHARE * by_pairs * (self._points(han + _PAIRS_HAN) - worth)
        return more + yakuman * self._scale * _POINTS[-1]

    def _points(self, han: Reals) -> Reals:
        return self._scale * np.interp(han, range(len(_POINTS)), _POINTS)

    def _dora_kept(self, hands: Counts, found: Measures, reds: Numbers) -> Reals:
        """The han of the dora that a win will still hold."""
        kinds = np.append(np.flatnonzero(self._dora), FIVES)
        held, red = hands[:, kinds], reds[:, None] & RED_BITS > 0
        han = held[:, :-3] @ self._dora[kinds[:-3]] + red.sum(axis=1)
        in_last_copy = np.hstack(
            [self._dora[kinds[:-3]] * (held[:, :-3] > 0), red & (held[:, -3:] == 1)]
        )
        hand, column = np.nonzero(in_last_copy)
        less = self._question.measure(without(hands, hand, kinds[column]))
        shanten = found.shanten[hand]
        # A spare tile stays as far as the acceptance hangs on it, or there is time to use it.
        lost = less.copies / np.maximum(found.copies[hand], 1) - _SPARE_KEPT * shanten
        lost = (less.shanten == shanten) * lost.clip(0, 1) * in_last_copy[hand, column]
        return _DORA_KEPT * (han - np.bincount(hand, lost, len(hands)))


def _chances_of_orphans(hands: Counts, draws: int) -> Reals:
    held = hands.T[ORPHANS]
    lacking = (held == 0).sum(axis=0, dtype=np.uint8) + (held.max(axis=0, initial=0) < 2)
    return chances_of_steps(4 * np.arange(1, 15) / WALL, draws)[lacking]
