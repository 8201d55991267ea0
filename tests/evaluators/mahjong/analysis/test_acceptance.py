import numpy as np
import pytest

from tazlab.evaluators import mahjong
from tazlab.framework import TazlabError
from tazlab.framework.tiles.tile_set import FOUR_PLAYER, ONE_SUIT
from tests.evaluators.mahjong.twin import deal, nearest


def test_discards_go_by_shanten_before_acceptance():
    found = mahjong.discards("123478899p11377z")
    assert [(each.discard, each.shanten, each.count) for each in found[:4]] == [
        ("1p", 1, 7),
        ("4p", 1, 7),
        ("3z", 1, 7),
        ("8p", 2, 34),
    ]


def test_seen_and_melded_copies_are_not_counted():
    assert mahjong.acceptance("23m55p[111m 456s 777z]").count == 5
    found = mahjong.acceptance("23m55p[111m 456s 777z]", seen="1m4m")
    assert (str(found.accepted), found.count) == ("4m", 3)


def test_a_discard_lowers_its_limit_only_when_seen_is_given():
    def after_discarding(seen):
        return next(d for d in mahjong.discards("11123z", seen) if d.discard == "1z").accepted

    assert str(after_discarding(None)) == "123z"
    assert str(after_discarding("1z")) == "23z"


@pytest.mark.parametrize("seen", [None, "1z"])
def test_a_batch_of_discards_lists_what_single_hands_do(seen):
    hands = ["123478899p11377z", "11123z[456m]", "11m"]
    batch = mahjong.discards(hands, seen)
    for row, hand in enumerate(hands):
        entries = np.flatnonzero(batch.row == row)
        assert {
            FOUR_PLAYER.labels[batch.discard[at]]: (batch.shanten[at], batch.count[at])
            for at in entries
        } == {each.discard: (each.shanten, each.count) for each in mahjong.discards(hand, seen)}


def test_a_closed_wait_improves_to_an_open_one():
    found = mahjong.improvements("123m456p24789s11z")
    assert [(e.draw, e.copies, e.discard, str(e.accepted), e.count) for e in found] == [
        ("5s", 4, "2s", "36s", 8)
    ]
    assert mahjong.improvements("123m456p24789s113z", discard="3z") == found


@pytest.mark.parametrize("seed", range(12))
def test_improvements_agree_with_trying_every_draw_and_discard(seed):
    hand, seen = deal(ONE_SUIT, 7, seed)
    limits, tile = ONE_SUIT.copies - seen, np.eye(9, dtype=int)

    def value(counts, limits):
        shanten, accepted = nearest(counts, limits, ONE_SUIT, 2, ("standard",))
        return shanten, (limits - counts)[accepted].sum()

    shanten, count = value(hand, limits)
    expected = {}
    for draw in np.flatnonzero(hand < limits):
        drawn = hand + tile[draw]
        options = [value(drawn - tile[k], limits - tile[k]) for k in np.flatnonzero(drawn)]
        widest = max((n for after, n in options if after == shanten), default=0)
        if value(drawn, limits)[0] == shanten and widest > count:
            expected[f"{draw + 1}m"] = widest
    found = mahjong.improvements(hand, seen, tile_set=ONE_SUIT)
    assert {each.draw: each.count for each in found} == expected


def test_the_wrong_turn_is_refused():
    with pytest.raises(TazlabError, match="row 1: 2 tiles must discard before they draw"):
        mahjong.acceptance(["1m", "12m"])
    with pytest.raises(TazlabError, match="4 tiles must draw before they discard"):
        mahjong.discards("1234m")
    with pytest.raises(TazlabError, match="cannot discard '9m'"):
        mahjong.improvements("12m", discard="9m")
