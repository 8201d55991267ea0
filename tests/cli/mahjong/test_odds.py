import pytest

from tazlab.cli.mahjong.odds import _percent
from tazlab.framework import TazlabError
from tests.support import invoke, invoke_json


def test_odds_gives_an_exact_fraction_for_a_small_question():
    found = invoke_json("mahjong", "odds", "1299m", "--draws", 3, "--tile-set", "one-suit")
    assert (found["win"], found["exact"], found["win_fraction"]) == (1701 / 4960, True, "1701/4960")


def test_an_estimate_is_never_called_exact():
    words = "mahjong", "odds", "33m123345p3478s17z", "--draws", 12, "--effort", 1000
    text, found = invoke(*words), invoke_json(*words)
    assert "estimate" in text
    assert "exact" not in text
    assert f"win: {found['win']:.1%} ±" in text and "1z =" in text and "8s =" not in text
    assert (found["exact"], found["effort"], len(found["discards"])) == (False, 1000, 12)


def test_odds_reads_one_hand_a_line_and_names_a_bad_line():
    found = invoke_json("mahjong", "odds", "-", "--draws", 1, input="2355m\r\n1m\r\n")
    assert [each["win_fraction"] for each in found] == ["2/33", "1/45"]
    with pytest.raises(TazlabError, match="line 2: 3 tiles"):
        invoke("mahjong", "odds", "-", "--draws", 1, input="2355m\n123m\n")


def test_a_small_chance_does_not_print_as_none():
    shown = [_percent(chance, exact=False) for chance in (0, 0.00025, 0.337, 0.9998, 1)]
    assert shown == ["0.0%", "0.03%", "33.7%", "99.98%", "100.0%"]


def test_a_dead_wait_is_called_dead_beside_the_chance_of_a_live_one():
    words = "mahjong", "odds", "13m456p789s11122z9p", "--draws", 12, "--seen", "2222m"
    found, text = invoke_json(*words), invoke(*words)
    assert found["dead_waits"] == ["2m"] and found["win"] < found["live"] < found["ready"] == 1
    assert "the wait is dead: no 2m is left" in text and "0 (dead)" in text
    assert f"ready with a live wait: {found['live']:.1%}" in text
