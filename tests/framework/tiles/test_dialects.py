import pytest

from tazlab.evaluators.mahjong import parse, shanten
from tazlab.framework import TazlabError
from tests.support import data_rows


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("m13p456s789z11,m2222", "13m456p789s11z[2222m]"),
        ("m123,p456,s789,z1122", "123m456p789s1122z"),
        ("m123,p456,s789,z1111", "123m456p789s1111z"),
        ("m123p456s789z1,z555=", "123m456p789s1z[555z]"),
        ("m234p55s67,s12-3,p999+9", "234m55p67s[123s 9999p]"),
        ("m11,p5550,z777=,", "11m[0555p 777z]"),
        ("m123p456s789z1122*", "123m456p789s1122z"),
        ("m123p456z1122*,s9999", "123m456p1122z[9999s]"),
        ("34r56p", "3406p"),
        ("333r67p", "333067p"),
        ("123mr56p", "123m06p"),
        ("5mr56p", "0m56p"),
        ("三四五④⑤⑥678東東東白", "345m456p678s1115z"),
        ("345万456筒678条东东东白", "345m456p678s1115z"),
        ("三四伍萬 456饼 六七八索", "345m456p678s"),
        ("123m456p789s1177z+7z", "123m456p789s11777z"),
        ("123m456p1122z(789s)", "123m456p1122z[789s]"),
        ("https://tenhou.net/2/?p=123m456p789s1122z", "123m456p789s1122z"),
        ("0 4 8 48 53 56 96 100 104 108 109 112 113", "123m456p789s1122z"),
        ('["1m","4m","7m","1p","4p","5pr","1s","4s","7s","E","S","W","N"]', "147m140p147s1234z"),
        ("['m1', 'S', '2p']", "1m2p2z"),
    ],
)
def test_hands_as_people_write_them(typed, canonical):
    assert str(parse(typed)) == canonical


def test_a_quad_behind_a_comma_is_no_part_of_the_concealed_hand():
    assert shanten("m13p456s789z11,m2222") == 0


def test_four_tiles_behind_a_comma_are_read_the_one_way_that_makes_a_hand():
    assert str(parse("p1234567899p9,z5555")) == "12345678999p[5555z]"
    assert str(parse("m123p456s789,z1111")) == "123m456p789s1111z"
    with pytest.raises(TazlabError, match="z1111 may be a closed quad"):
        parse("m1112345,z1111")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("345m456p678s22z7777z", "345m456p678s22z[7777z]"), ("3333m456p678s227777z", "[3333m 7777z]")],
)
def test_an_undeclared_quad_is_shown_in_brackets(typed, shown):
    with pytest.raises(TazlabError, match="a declared quad goes in brackets") as caught:
        shanten(typed)
    assert str(caught.value).endswith(shown)


def test_every_scored_hand_is_complete_with_its_winning_tile():
    rows = data_rows("riichi/scored.tsv")
    hands = [parse([row["hand"], row["ron"][:2]]) for row in rows]
    assert {len(hand) + 3 * len(hand.melds) for hand in hands} == {14}
    assert shanten(hands).tolist() == [-1] * 2000
