from fractions import Fraction

import pytest

from tazlab.evaluators.mahjong import odds
from tazlab.framework import TazlabError, TileSet


def test_a_real_hand_gets_a_repeatable_estimate_that_is_not_called_exact():
    found = odds("33m123345p3478s17z", 18, effort=20_000)
    assert (found.exact, found.win_fraction, found.discards[0].win_fraction) == (False, None, None)
    assert {each.discard for each in found.discards[:2]} == {"1z", "7z"}
    assert found.win == found.discards[0].win > found.discards[2].win
    assert found == odds("33m123345p3478s17z", 18, effort=20_000)


def test_a_discard_names_the_tile_that_is_held():
    named = {each.discard for each in odds("05m0p11z", 1).discards}
    assert named == {"5m", "0p", "1z"}


@pytest.mark.parametrize("numbers", [10, 70])
def test_a_small_question_is_exact_on_a_set_too_large_for_tables(numbers):
    tiles = TileSet("m", numbers)
    found = odds([0] * 6 + [2, 1, 1] + [0] * (numbers - 9), 1, tile_set=tiles)
    assert found.win_fraction == Fraction(2 + 4, 4 * numbers - 4)  # 7789 waits on 7 and 10.


def test_neither_the_discard_nor_melds_nor_seen_tiles_can_be_drawn():
    found = odds("234m11z[444m 456p 789s]", 1, seen="1m")
    after = {each.discard: each.win_fraction for each in found.discards}
    assert found.unseen == 121
    assert after["4m"] == Fraction(3, 121)  # 23m waits on three 1m and no 4m.
    assert after["2m"] == Fraction(7, 121)  # 34m waits on three 2m and four 5m.


def test_a_complete_hand_has_won_whatever_its_discards_give():
    found = odds("123m456p789s11122z", 0)
    assert (found.win, found.shanten, found.discards[0].win) == (1, -1, 0)


def test_the_rules_decide_what_is_ready_and_what_wins():
    assert odds("1m[111m 456p 789s 111z]", 0).ready == 1
    assert odds("1m[111m 456p 789s 111z]", 0, meld_rule="melds-counted").ready == 0
    assert odds("1122m3344p5566s7z", 1, forms="standard").win == 0
    assert odds("23m123456p789s11122z", 1, groups=5).win_fraction == Fraction(8, 120)


@pytest.mark.parametrize("exact", [None, False])
def test_a_hand_that_can_never_win_has_no_chance(exact):
    found = odds("11223m[456p 789s 111z]", 9, forms="seven-pairs", exact=exact, effort=100)
    assert (found.shanten, found.win, found.ready) == (None, 0, 0)


def test_simulated_play_can_draw_the_whole_wall():
    assert odds("2355m", 32, tile_set="one-suit", exact=False).win == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    ("hand", "draws", "options", "message"),
    [
        ("123m", 1, {}, "3 tiles are not a hand"),
        ("1234m", 1, {"groups": 4}, "whole hand of 13 or 14 tiles, not 4"),
        (["11m", "2m"], 1, {}, "one hand at a time"),
        ("1m", -1, {}, "draws must be at least 0"),
        ("1m", 1.5, {}, "draws must be a whole number"),
        ("1m", 136, {}, "more than the 135 unseen"),
        ("1m", 1, {"seen": "1111m"}, "5 of 1m"),
        ("1m", 1, {"effort": 10**9}, "effort must be at most"),
        ("1m", 1, {"exact": "yes"}, "True, False or None"),
    ],
)
def test_bad_input_names_its_cause(hand, draws, options, message):
    with pytest.raises(TazlabError, match=message):
        odds(hand, draws, **options)


def test_a_dead_wait_is_named_and_is_not_live():
    found = odds("13m456p789s11122z9p", 0, seen="2222m")
    assert (found.ready, found.live, found.dead_waits) == (1, 0, ("2m",))
    assert [each.discard for each in found.discards if each.dead_waits] == ["9p"]
    half = odds("23m456p789s11122z", 0, seen="1111m")
    assert (half.live, half.dead_waits) == (1, ())
    assert odds("123m456p789s11122z", 0, seen="222m").dead_waits == ()


@pytest.mark.parametrize(
    ("hand", "seen"), [("1399m", "2222m"), ("13599m", "22224444m"), ("1279m", "33338888m")]
)
def test_the_estimate_of_a_live_wait_is_near_best_play(hand, seen):
    best, estimate = (odds(hand, 3, seen, tile_set="one-suit", exact=way) for way in (True, False))
    assert best.win < best.live < 1 and best.live_fraction is not None
    assert estimate.live == pytest.approx(best.live, abs=0.02) and estimate.live_fraction is None
