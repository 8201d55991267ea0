import contextlib
import random
from functools import partial

import pytest

from tazlab.cli.mahjong.hand_files import read_lines
from tazlab.evaluators.mahjong.hand_list import parse_all
from tazlab.framework import TazlabError
from tazlab.framework.tiles.tile_set import FOUR_PLAYER
from tests.support import invoke, invoke_json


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
        ("id,hand\n1,1m\n2,\n", "line 3: 0 tiles are not a hand"),
        ("hand,id\n,2\n", "line 2: 0 tiles are not a hand"),
        ("id,hand\n1,1m\n2\n", "line 3: 1 cells, but the header has 2"),
        ("\n", "holds no hands"),
    ],
)
def test_errors_name_the_line(command, text, message):
    with pytest.raises(TazlabError, match=message):
        invoke("mahjong", command, "-", input=text)


def test_a_missing_file_is_not_mistaken_for_a_hand(tmp_path):
    with pytest.raises(TazlabError, match="cannot read"):
        invoke("mahjong", "shanten", tmp_path / "hands.txt")


def test_a_note_beside_a_hand_may_span_lines():
    table = 'hand,note\n11m,"a ""pair"",\n1z"\n13m15z,5" tall\n'
    assert [row["shanten"] for row in invoke_json("mahjong", "shanten", input=table)] == [-1, 1]
    with pytest.raises(TazlabError, match="line 5: 3 tiles"):
        invoke_json("mahjong", "shanten", input=table + "123m,\n")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp932", "三四五④⑤⑥678東東東白\r\n１１ｍ\r\n"),
        ("cp932", "番号,手牌,備考\n1,345m456p678s1115z,表\n2,11m,ソ\n"),
        ("gbk", "345万456筒678条东东东白\n11万\n"),
        ("gbk", "345m456p678s東東東白\n11m\n"),
        ("cp1252", "hand;note\n345m456p678s1115z;Größe\n11m;café\n"),
    ],
)
def test_files_in_japanese_and_chinese_encodings(encoding, text):
    found = invoke_json("mahjong", "shanten", input=text.encode(encoding))
    assert [each["hand"] for each in found] == ["345m456p678s1115z", "11m"]


def test_a_line_may_hold_commas_and_quotes_of_its_own():
    text = 'm13p456s789z11,m2222\n["1m","E"]\n0 4 8 135\n"[""1m"", ""E""]"\n'
    found = [each["hand"] for each in invoke_json("mahjong", "shanten", input=text)]
    assert found == ["13m456p789s11z[2222m]", "1m1z", "123m7z", "1m1z"]


@pytest.mark.filterwarnings("ignore")
def test_any_file_is_hands_or_a_plain_error():
    pieces = [b"hand", b"11m", b"12", b"seen", *(bytes([byte]) for byte in b',;\t"\n\n\r# \0[')]
    pieces += [b"\xff\xfe", b"\xef\xbb\xbf", b"\x93\x8c", b"\xb6\xab", b"\x81"]
    dice, read = random.Random(1), 0
    for _ in range(3000):
        with contextlib.suppress(TazlabError):
            data = b"".join(dice.choices(pieces, k=dice.randint(0, 9)))
            read += len(read_lines(data, "file", partial(parse_all, tile_set=FOUR_PLAYER))[0])
    assert read > 20


@pytest.mark.parametrize("words", [[], ["--seen", "22m"], ["--improvements", "--style", "b3"]])
def test_a_file_gives_the_discards_of_each_of_its_hands(words, monkeypatch):
    monkeypatch.setattr("tazlab.cli.mahjong.hands.BATCH", 2)
    hands = ["123m1239p57s11223z", "13m11z", "406p1s9s[777z]", "1z", "1111m2p"]
    apart = [each for hand in hands for each in invoke_json("mahjong", "discards", hand, *words)]
    assert invoke_json("mahjong", "discards", *words, input="\n".join(hands)) == apart


READY, FAR = "23m456p789s11122z", "147m258p369s1234z"


def hands_in(text):
    return [each["hand"] for each in invoke_json("mahjong", "shanten", input=text)]


@pytest.mark.parametrize(
    "text",
    [
        f",hand\n0,{READY}\n1,{FAR}\n",
        f"\thand\n0\t{READY}\n1\t{FAR}\n",
        f"#,hand\n1,{READY}\n2,{FAR}\n",
        f"id,hand\n#1,{READY}\n# a note, of two cells\n#note\n# 2,{FAR}\n",
        f"note,hand\nGame #1,{READY}\nGame #2,{FAR} # far, far\n",
        f'"","hand"\n"1","{READY}"\n"2","{FAR}"\n',
        f'"hand"\n"1" "{READY}"\n"2" "{FAR}"\n',
        f'"hand" "n"\n"1" "{READY}" 0\n"2" "{FAR}" 6\n',
        f"hand\n1\t{READY}\n2\t{FAR}\n",
        f"sep=;\r\nNo.;Hand;\r\n1;{READY};\r\n2;{FAR};\r\n",
        "hand\n2 3m 456p 789s 11122z\n147 m 258p 369s 1234z\n",
    ],
)
def test_tables_as_pandas_r_and_excel_save_them(text):
    assert hands_in(text) == [READY, FAR]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((f"1{gap}{READY}\n2{gap}{READY}\n", "line 1: '1' may be part") for gap in "\t ,"),
        (f"hand\n1 {READY}\n2 {READY}\n", "line 2: '1' may be part"),
        ("m23p456s789z11122,1\n", "'1' may be part"),
        (f"{READY}\t1m\n", "'1m' may be part"),
        (f"{READY},E\n", "'E' may be part"),
        ("0,40,44,48,135\n1,40,44,48,134\n", "0, 1 may be tiles, or number the rows"),
        (",0,1,2,3\n0,40,44,48,135\n", "0, 1, 2 may be tiles, or number the columns"),
        ("hand,meld,dora\n23m456p11z,[789s 222z],1m\n", "the column meld would be ignored"),
        ("0,4,8,135\n11,11,41,41\n", "line 2: these numbers fit codes, but those above fit ids"),
        ("11,12,13,41\n11,12,14,41\n", "line 1: .* fit Tenhou ids and tenhou.net/6 codes"),
    ],
)
def test_text_that_may_be_no_tile_is_refused(text, message):
    with pytest.raises(TazlabError, match=message):
        hands_in(text)


def test_one_line_settles_the_convention_of_a_whole_file():
    assert hands_in("11,12,13,41\n11,12,41,41\n24,25,26,47\n") == ["123m1z", "12m11z", "456p7z"]


def test_a_file_past_the_limit_of_lines_is_refused():
    with pytest.raises(TazlabError, match="limit of 1,048,576 lines"):
        hands_in("\n" * (2**20 + 1))


def test_repeated_options_add_up():
    words = "--seen", "22m", "--seen", "m22", "--forms", "standard", "--forms", "seven-pairs"
    found = invoke_json("mahjong", "shanten", "13m11z", *words)
    assert (found["shanten"], found["seen"], len(found["rules"]["forms"])) == (1, "2222m", 2)
