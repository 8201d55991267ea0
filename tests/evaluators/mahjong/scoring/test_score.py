import pytest

from tazlab.evaluators.mahjong import odds, parse, score
from tazlab.framework import TazlabError
from tests.support import data_rows, invoke, invoke_json

pytest.importorskip("riichienv")


def test_every_published_hand_has_its_published_score():
    rows = data_rows("riichi/scored.tsv")
    assert len(rows) == 2000
    for row in rows:
        known = {key: row[key] for key in ("round", "seat", "dora", "ura")}
        found = score(row["hand"], row["ron"] or None, extras=row["situation"], **known)
        assert found.points == int(row["points"]), row
        assert found.yakuman or (found.han, found.fu) == (int(row["han"]), int(row["fu"])), row


def test_the_last_tile_written_is_the_one_that_wins():
    two_sided, closed = (score(f"123m456p789s22z{end}", seat="W") for end in ("23s4s", "24s3s"))
    assert (two_sided.han, two_sided.fu, two_sided.payments) == (2, 20, (700, 400, 400))
    assert (closed.han, closed.fu, closed.points) == (1, 30, 1100)


def test_a_ron_tile_may_be_written_in_the_hand_too():
    assert score("234m456p678s2234s", "5s") == score("234m456p678s22345s", "5s")


@pytest.mark.parametrize(
    ("hand", "options", "fu"),
    [
        ("123m456p789s22z[5555z]", {}, 40),
        ("123m456p789s22z[5555z]", {"closed_quads": "5z"}, 60),
        ("m123p456s789z22,z5555", {}, 60),
        ("m123p456s789z22,z5555=", {}, 40),
        ("123m456p789s22z(5555z)", {}, 60),
        ("１２３ｍ４５６ｐ７８９ｓ２２ｚ（５５５５ｚ）", {}, 60),
    ],
)
def test_a_quad_is_open_unless_it_is_said_to_be_closed(hand, options, fu):
    # 20, and 2 each for the self-draw and the single wait, and 16 or 32 for the quad.
    assert score(hand, **options).fu == fu


@pytest.mark.parametrize(
    ("hand", "ron", "reason"),
    [
        ("123m789p11s23s[999p]", "4s", "has no yaku"),
        ("123m789p11s23s999p", "5s", "not complete with 5s"),
        ("147m789p11s23s999p", "5s", "2 tiles from ready"),
    ],
)
def test_it_says_why_a_hand_does_not_win(hand, ron, reason):
    found = score(hand, ron, dora="9m")
    assert not found and found.points == 0 and reason in found.reason


@pytest.mark.parametrize(
    ("hand", "options", "message"),
    [
        ("123m456p789s1122z", {}, "this has 13; to win on a discard"),
        ("123m456p789s1122z", {"ron": "12z"}, "a ron is on one tile"),
        ("123m456p11122z[789s]", {"riichi": True}, "open meld"),
        ("123m456p789s11122z", {"seat": "X"}, "the seat wind"),
        ("123m456p789s11122z", {"extras": "houtei"}, "on a discard"),
        ("123m456p789s11122z", {"extras": "ippatsu"}, "only after riichi"),
        ("123m456p789s11122z", {"extras": "luck"}, "is not one of"),
        ("123m456p789s11122z", {"dora": "11z"}, "5 of 1z"),
        ("123m456p789s11122z", {"closed_quads": "1z"}, "no quad of 1z"),
        ("234m567p88s34s5s[9999m]", {"closed_quads": "9m", "extras": "first-turn"}, "with a meld"),
        ("123m456p789s1122z", {"ron": "1z", "extras": "houtei,chankan"}, "houtei with chankan"),
        ("234m567p88s345s(9999m)", {"extras": "haitei,rinshan"}, "haitei with rinshan"),
        ("234m567p88s345s(9999m)", {"extras": "riichi,ippatsu,rinshan"}, "ends ippatsu"),
        ("123m456p789s11122z", {"extras": "first-turn", "riichi": True}, "with riichi"),
        ("123m456p789s11122z", {"extras": "first-turn,double-riichi"}, "with riichi"),
        ("123m456p789s1122z", {"ron": "1z", "extras": "chankan"}, "other three copies"),
        ("123m000p789s11122z", {}, "3 red 5p"),
        ("123m406p789s11122z", {"dora": "0p"}, "2 red 5p"),
        ("m123p456s789z22,z5555=", {"riichi": True}, "open meld"),
        ("m123p456s789z22,z5555=", {"closed_quads": "5z"}, "marked as called"),
    ],
)
def test_what_cannot_be_is_refused(hand, options, message):
    with pytest.raises(TazlabError, match=message):
        score(hand, **options)


def test_the_command_gives_han_fu_and_points():
    words = ["mahjong", "score", "234m456p678s2234s", "--ron", "5s", "--seat", "S", "--riichi"]
    assert {"han": 3, "fu": 30, "points": 3900}.items() <= invoke_json(*words).items()
    assert "3,900 points: from the discarder" in invoke(*words)


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("19m19p19s1234567z --ron 1m", 32_000),
        ("222m555p888s3334z --ron 4z", 32_000),
        ("1112345678999m5m", 32_000),
        ("111222333444z55z", 96_000),  # Four winds, all honours and four concealed triplets.
        ("p1234567899p9,z5555 --riichi", 16_000),
        ("222m888s11s333p(4444p)", 32_000),
        ("234m11234s[4444p][7777s] --closed-quads 4p --closed-quads 7s", 2000),
        # Riichi and a self-draw, and three more han for a mangan, or four for a haneman.
        ("123m456p789s22z24s3s --riichi --extras ippatsu --extras haitei --dora 9m", 8000),
        ("123m456p789s22z24s3s --riichi --dora 9m --dora 1m --ura 2m --ura 3p", 12_000),
    ],
)
def test_scores_are_tenhous_and_repeated_options_add_up(words, points):
    assert invoke_json("mahjong", "score", *words.split(), "--seat", "S")["points"] == points


def test_many_dora_make_one_yakuman_at_most():
    found = score("22m(1111m)(9999m)(1111z)(2222z)", riichi=True, dora="88m44z", ura="88m44z")
    assert found.yakuman and found.points == 2 * 48_000  # Four quads, and all concealed.
    found = score("23m55m4m(1111p)(9999p)(1111z)", riichi=True, dora="88p44z", ura="88p44z")
    assert found.han > 26 and found.points == 48_000


@pytest.mark.parametrize(
    ("hand", "waits", "unseen"),
    [("19m19p19s1234567z", 39, 123), ("222m888s1s333p(4444p)", 3, 122)],
)
def test_the_odds_pay_a_single_yakuman_too(hand, waits, unseen):
    expected = pytest.approx(32_000 * waits / unseen)
    assert odds(parse(hand), 1, score=True, seat="S").score == expected


def test_the_odds_name_their_situation_and_refuse_what_cannot_be():
    words = "mahjong", "odds", "123m456p789s1122z", "--draws", 1, "--score", "--riichi"
    assert "scored for: round E, seat E, riichi" in invoke(*words)
    with pytest.raises(TazlabError, match="2 red 5p"):
        odds("123m00p789s11122z", 1, score=True)
