import pytest

from tazlab.framework import TazlabError
from tests.support import invoke, invoke_json


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "mahjong play --bot waits --bot best=0.5",
            "--bot takes one value.*'waits' and 'best=0.5'",
        ),
        ("solitaire moves deal.txt --played 1-2 --played=3-4", "--played takes one value"),
    ],
)
def test_no_value_of_a_repeated_option_is_dropped(line, message):
    with pytest.raises(TazlabError, match=message):
        invoke(*line.split())


def test_an_option_may_repeat_its_value():
    assert invoke_json("taz", "value", "1m", "-e", "waits", "-e", "waits", "--json") == {"1m": 3}


def test_a_setting_is_not_overridden():
    with pytest.raises(TazlabError, match="--seed takes one value, but was given '1' and '2'"):
        invoke("solitaire", "deal", "turtle", "--seed", 1, "--seed", 2)
    with pytest.raises(TazlabError, match="--exact and --estimate were both given"):
        invoke("mahjong", "odds", "1m", "--draws", 1, "--estimate", "--exact")
