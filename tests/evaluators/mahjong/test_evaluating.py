import math
import pickle

import pytest

from tazlab.evaluators.mahjong import IMPOSSIBLE, parse
from tazlab.evaluators.mahjong.evaluating import efficiency_evaluator, shanten_evaluator
from tazlab.framework import Context, TazlabError
from tazlab.framework.tile_set import FOUR_PLAYER, THREE_PLAYER

SHANTEN, EFFICIENCY = shanten_evaluator(FOUR_PLAYER), efficiency_evaluator(FOUR_PLAYER)


def test_efficiency_puts_shanten_before_acceptance():
    # After these discards from 123478899p11377z, the worse hand accepts 34 copies and the better 7.
    better, worse = "123478899p1177z", "12347899p11377z"
    assert EFFICIENCY([better, worse]).tolist() == [-1000 + 7, -2000 + 35]


def test_a_full_hand_is_worth_its_best_discard():
    assert EFFICIENCY(["123478899p11377z", "11m", "23m11z5z"]).tolist() == [-993, 1000, 8]


def test_three_n_tiles_have_a_value_only_as_part_of_a_hand():
    assert math.isnan(SHANTEN("123m"))
    assert SHANTEN("123m456p789s", Context(hand_size=13)) == 4
    assert SHANTEN("123m456p789s1z", Context(hand_size=13)) == 3
    assert EFFICIENCY("123m456p789s11z", Context(hand_size=14)) == -2000 + 136 - 11


def test_the_unseen_tiles_limit_both():
    def without(gone):
        return Context(unseen=FOUR_PLAYER.copies - parse(gone).counts)

    assert EFFICIENCY("13m11z", without("1223m11z")) == 2
    assert SHANTEN("13m11z", without("122223m11z")) == 1
    assert SHANTEN("13m11z", Context(unseen=0 * FOUR_PLAYER.copies)) == IMPOSSIBLE


def test_evaluators_follow_the_set_and_pickle():
    three = pickle.loads(pickle.dumps(SHANTEN.for_tile_set(THREE_PLAYER)))
    assert (SHANTEN("1111m111122233z"), three("1111m111122233z")) == (1, 2)


def test_melds_are_not_dropped_silently():
    with pytest.raises(TazlabError, match="leave the melds out"):
        SHANTEN("1m[111z]")
