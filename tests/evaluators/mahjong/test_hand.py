import copy
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tazlab.evaluators.mahjong import Hand, parse
from tazlab.framework import Taz, TazlabError, TileSet
from tazlab.framework.tiles.tile_set import FOUR_PLAYER
from tests.evaluators.mahjong.twin import deal


def test_a_hand_keeps_melds_and_red_fives_apart_from_its_counts():
    hand = parse("0m55p1z[777z 604s]")
    assert list(hand) == ["5m", "5p", "5p", "1z"]
    assert [str(meld) for meld in hand.melds] == ["777z", "406s"]
    assert str(hand.red_fives) == "5m"
    assert type(hand + "1z") is Taz
    assert pickle.loads(pickle.dumps(hand)) == copy.deepcopy(hand) == hand


def test_hands_are_equal_only_with_the_same_melds_and_red_fives():
    assert len({parse("5m"), parse("0m"), parse("5m[111z]"), Taz(FOUR_PLAYER, "5m")}) == 3


def test_the_three_styles():
    hand = parse("10m3s46z[123p]")
    assert hand.write() == "10m3s46z[123p]"
    assert hand.write("unicode") == "🀇🀋🀒🀃🀅[🀙🀚🀛]"
    assert hand.write("b3") == "c1 c5 b3 wN δG [d1 d2 d3]"


@given(st.integers(0, 40), st.integers(0, 2**32), st.sampled_from(["mpsz", "unicode", "b3"]))
def test_what_is_written_reads_back(size, seed, style):
    counts = deal(FOUR_PLAYER, size, seed)[0]
    melds = [meld for meld in map(parse, ("123m", "7777z")) if (counts + meld.counts).max() <= 4]
    hand = Hand(FOUR_PLAYER, counts, melds)
    assert parse(hand.write(style)) == hand


def test_a_set_with_its_own_tiles_has_melds_too():
    tiles = TileSet(["red", "blue"], 12, ["joker"])
    hand = parse("12red joker [10blue 11blue 12blue] [joker joker joker]", tiles)
    assert (len(hand), len(hand.melds)) == (2, 2)
    assert parse(str(hand), tiles) == hand
    with pytest.raises(TazlabError, match="not a run"):
        parse("[11red 12red 1blue]", tiles)


def test_plain_text_reads_as_it_does_the_long_way():
    def outcome(text, tile_set):
        try:
            hand = parse(text, tile_set)
        except TazlabError as error:
            return str(error)
        return hand, str(hand)

    pieces = ["1m", "32m", "0m", "406p", "555s", "0055s", "11z", "8z", "0z", "9999p", " "]
    pieces += ["[777z]", "[123m 406p]", "[1111m]", "[124m]", "[0555s]", "[11z]", "1" * 256 + "s"]
    dice, hands = random.Random(1), 0
    for _ in range(2000):
        text = "".join(dice.choices(pieces, k=dice.randint(1, 5)))
        tile_set = dice.choice(["four-player", "three-player"])
        found = outcome(text, tile_set)
        assert found == outcome(f" {text}", tile_set)  # Plain text never starts with a space.
        hands += not isinstance(found, str)
    assert hands > 200
