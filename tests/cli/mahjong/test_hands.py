import pytest

from tazlab.framework import TazlabError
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


@pytest.mark.parametrize(
    "content",
    [
        b"11m\n13m15z\n",
        b"\xef\xbb\xbfHand,,\r\n11m,,\r\n,,\r\n13m15z,,\r\n",
        b'# two hands\n"1m, 1m"\n\n  13m15z  # the second\n\x1a',
        b'My hands\n\nid;Hand;note\n1;11m;a pair\n2;"13m15z";see 2m\n',
        b"hand\tshanten\n11m\t-1\n13m15z\t1\n",
        "11m\r\n🀇🀉東白".encode("utf-16"),
    ],
)
def test_files_and_standard_input_as_people_save_them(content, tmp_path):
    path = tmp_path / "hands"
    path.write_bytes(content)
    for source in ([path], ["-"], []):
        found = invoke_json("mahjong", "shanten", *source, input=content)
        assert [(each["hand"], each["shanten"]) for each in found] == [("11m", -1), ("13m15z", 1)]


@pytest.mark.parametrize("command", ["shanten", "discards"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1m\n\n123m\n", "standard input, line 3: 3 tiles"),
        ("1m\n1x\n", "line 2: '1' has no suit"),
        ("1x\n1m\n", "line 1: '1' has no suit"),
        ("hand,seen\n1m,11m\n", "line 1: the column seen would be ignored"),
        ("hand,note\n1m,2m,ready\n", "line 2: 3 cells, but the header has 2"),
        ("\n", "holds no hands"),
    ],
)
def test_errors_name_the_line(command, text, message):
    with pytest.raises(TazlabError, match=message):
        invoke("mahjong", command, "-", input=text)


def test_a_missing_file_is_not_mistaken_for_a_hand(tmp_path):
    with pytest.raises(TazlabError, match="cannot read"):
        invoke("mahjong", "shanten", tmp_path / "hands.txt")


def test_census_of_two_tiles():
    pairs, all_hands = 34 * 6, 136 * 135 // 2
    found = invoke_json("mahjong", "census", "--tiles", 2)
    assert found["counts"] == {"-1": pairs, "0": all_hands - pairs}
    assert f"{all_hands:,} physical hands" in invoke("mahjong", "census", "--tiles", 2)


def test_waits():
    assert invoke("mahjong", "waits", "--show", 9) == "1112345678999m\n"
    assert invoke_json("mahjong", "waits", "--tiles", 1)["counts"] == {"1": 9}


def test_a_note_beside_a_hand_may_span_lines():
    table = 'hand,note\n11m,"a ""pair"",\n1z"\n13m15z,5" tall\n'
    assert [row["shanten"] for row in invoke_json("mahjong", "shanten", input=table)] == [-1, 1]
    with pytest.raises(TazlabError, match="line 5: 3 tiles"):
        invoke_json("mahjong", "shanten", input=table + "123m,\n")
