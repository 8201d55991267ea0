import pytest

from tazlab.evaluators.mahjong import score
from tazlab.framework import TazlabError
from tests.support import data_rows, invoke, invoke_json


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
    ],
)
def test_what_cannot_be_is_refused(hand, options, message):
    with pytest.raises(TazlabError, match=message):
        score(hand, **options)


def test_the_command_gives_han_fu_and_points():
    words = ["mahjong", "score", "234m456p678s2234s", "--ron", "5s", "--seat", "S", "--riichi"]
    assert {"han": 3, "fu": 30, "points": 3900}.items() <= invoke_json(*words).items()
    assert "3,900 points: from the discarder" in invoke(*words)
