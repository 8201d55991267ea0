import pytest

from tests.support import invoke, invoke_json


def test_shanten_records_its_forms_and_rules():
    found = invoke_json("mahjong", "shanten", "1122m", "3344p", "5566s7z")
    assert (found["hand"], found["shanten"]) == ("1122m3344p5566s7z", 0)
    assert found["by_form"] == {"standard": 3, "seven-pairs": 0, "thirteen-orphans": 10}
    assert found["rules"]["forms"] == ["standard", "seven-pairs", "thirteen-orphans"]


@pytest.mark.parametrize(
    ("words", "shanten"),
    [
        ("13m11z --seen 2222m", 1),
        ("1m --tile-set one-suit --seen 111222333444555666777888999m", None),
        ("45z[111z,444z,555z,777z] --meld-rule melds-counted", 1),
        ("1111m111122233z --tile-set three-player", 2),
        ("123456789m1234567p --groups 5", 0),
        ("1122m3344p5566s7z --forms standard,thirteen-orphans", 3),
    ],
)
def test_rule_flags(words, shanten):
    assert invoke_json("mahjong", "shanten", *words.split())["shanten"] == shanten
    assert invoke_json("mahjong", "discards", *words.split())[0]["shanten"] == shanten
    text = invoke("mahjong", "shanten", *words.split(), "--explain")
    assert ("impossible" if shanten is None else f"shanten {shanten}") in text


def test_explain_shows_splits_and_waits():
    lines = invoke("mahjong", "shanten", "23m11z", "--explain").splitlines()
    rows = [line.split() for line in lines]
    assert ["standard", "-", "11z", "23m", "-"] in rows
    assert ["4m", "4", "open", "23m", "standard"] in rows


def test_discards_with_improvements():
    best = invoke_json("mahjong", "discards", "24s113z", "--improvements", "--style", "b3")[0]
    assert [best[key] for key in ("discard", "shanten", "accepted", "count")] == [
        "wW",
        0,
        ["b3"],
        4,
    ]
    assert [each["draw"] for each in best["improvements"]] == ["b5"]
    rows = [line.split() for line in invoke("mahjong", "discards", "24s113z").splitlines()]
    assert rows[2] == ["3z", "0", "4", "3s"]
