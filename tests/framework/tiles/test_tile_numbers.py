import pytest

from tazlab.evaluators.mahjong import parse, shanten
from tazlab.framework import TazlabError
from tests.support import invoke_json

CODES = [12, 13, 15, 18, 21, 24, 26, 29, 33, 37, 42, 43, 46]
TEXT = ",".join(map(str, CODES))


def test_numbers_that_fit_two_conventions_are_refused():
    with pytest.raises(TazlabError, match="fit Tenhou ids and tenhou.net/6 codes; to name"):
        shanten("11 12 13 24 25 26 37 38 39 41 42 45 46")
    with pytest.raises(TazlabError, match="fit Tenhou ids and kinds"):
        parse([0, 4, 8, 12])


@pytest.mark.filterwarnings("error")
def test_a_convention_can_be_named():
    assert parse(TEXT, numbers="codes") == parse(CODES, numbers="codes") == parse(f"codes:{TEXT}")
    assert str(parse(CODES, numbers="codes")) == "2358m1469p37s236z"
    assert [str(parse("52", numbers=name)) for name in ("ids", "codes")] == ["0p", "0p"]
    assert str(parse("kinds: 0 1 2", numbers="ids")) == "123m"
    found = invoke_json("mahjong", "shanten", TEXT, "--numbers", "codes", "--seen", "41")
    assert (found["shanten"], found["seen"]) == (6, "1z")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "hand"),
    [("0,4,8,135", "123m7z"), ("0,0,9,33", "11m1p7z"), ("11,51,47,47", "10m77z")],
)
def test_the_only_convention_that_fits_is_used(text, hand):
    assert str(parse(text)) == hand


@pytest.mark.parametrize(
    ("text", "numbers", "message"),
    [
        ("11,11,12,13", None, "fit kinds and tenhou.net/6 codes; to name"),
        ("60,60,61,62", None, "id 60 appears twice; nor are"),
        ("16,16,20", None, "id 16 appears twice; these numbers fit kinds"),
        ("11,20", "codes", "20 is no tenhou.net/6 code"),
        ("3,3,3,3,3", "kinds", "kind 3 appears 5 times"),
        ([-1, 40], None, "-1 is no Tenhou id"),
        ("1m", "tenhou", "ids, kinds or codes, not 'tenhou'"),
        (None, None, "text or a list of tiles"),
    ],
)
def test_numbers_that_leave_doubt_are_refused(text, numbers, message):
    with pytest.raises(TazlabError, match=message):
        parse(text, numbers=numbers)
