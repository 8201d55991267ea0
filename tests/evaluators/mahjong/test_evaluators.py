import math
import pickle

import numpy as np
import pytest

from tazlab.evaluators.mahjong import IMPOSSIBLE, parse, shanten
from tazlab.evaluators.mahjong.evaluators import Efficiency, Shanten
from tazlab.framework import Context, TazlabError, expected, keep, sample_tazs
from tazlab.framework.tiles.tile_set import FOUR_PLAYER, THREE_PLAYER

SHANTEN, EFFICIENCY = Shanten(FOUR_PLAYER), Efficiency(FOUR_PLAYER)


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


@pytest.mark.parametrize("hand", ["1m[111z]", parse("1m[111z]"), [parse("1m[111z]")]])
def test_melds_are_not_dropped_silently(hand):
    with pytest.raises(TazlabError, match="leave the melds out"):
        SHANTEN(hand)


def test_lists_and_seen_tiles_take_the_notation_of_a_hand():
    assert SHANTEN(["EE", "🀇🀈🀉E"]).tolist() == [-1, 0]
    assert keep(EFFICIENCY, "23m11z5z", 1, seen="🀇")[0].value == 7


def test_draws_past_a_full_hand_do_not_add_a_group():
    # Both tiles are drawn, and the fifteen then hold a winning fourteen.
    hand, context = "123456789m1122z", Context(unseen="1z9s", hand_size=14)
    assert expected(SHANTEN, 2)(hand, context) == -1
    assert SHANTEN("123456789m11122z9s", Context(hand_size=14)) == -1
    assert math.isnan(expected(EFFICIENCY, 2)(hand, context))


def test_a_batch_that_shares_suits_agrees_with_its_hands_one_by_one():
    hands = sample_tazs("one-suit", 4, 300, seed=1)
    seen = np.random.default_rng(1).integers(0, 2, hands.shape) * (4 - hands) * (np.arange(9) < 3)
    alone = [shanten(*pair, tile_set="one-suit") for pair in zip(hands, seen, strict=True)]
    assert shanten(hands, seen, tile_set="one-suit").tolist() == alone


@pytest.mark.parametrize("evaluator", [SHANTEN, EFFICIENCY], ids=str)
def test_the_compiled_forms_give_the_same_values(evaluator):
    random = np.random.default_rng(1)
    for size, hand_size in ((2, 2), (10, 13), (13, 14), (14, 14)):
        for hand in sample_tazs(FOUR_PLAYER, size, 25, seed=size).astype(np.int64):
            unseen = random.integers(0, 5 - hand) * (random.random(34) < random.random())
            value = evaluator(hand, Context(unseen, hand_size))
            assert evaluator.compiled()(hand, unseen, hand_size) == value
