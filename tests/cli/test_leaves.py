from tests.support import invoke_json


def test_the_leaves_commands(tmp_path):
    file, english = tmp_path / "demo.klv2", ("--alphabet", "english")
    assert invoke_json("leaves", "convert", "demo", file, "--longest", 1)["leaves"] == 27
    assert invoke_json("leaves", "value", file, "?", "q", *english) == {"?": 24, "q": -3.5}
    assert invoke_json("leaves", "value", "QU", "--synergy")["QU"] == {"value": 9.5, "synergy": 12}
    assert invoke_json("leaves", "exchange", file, "VVS", *english)[0]["kept"] == "S"


def test_giving_no_tile_keeps_the_rack():
    (full,) = invoke_json("leaves", "exchange", "demo", "BCDFGHM", "--give", 0)
    assert full == {"kept": "BCDFGHM", "given": "", "value": 0, "stored": False}
    assert invoke_json("leaves", "exchange", "demo", "QU", "--give", 0)[0]["value"] == 9.5


def test_an_exchange_weighs_the_unseen_tiles():
    words = "leaves", "exchange", "demo", "QVV", "--unseen", "U"
    assert {row["given"] for row in invoke_json(*words)} == {"Q", "V"}
    (best,) = invoke_json(*words, "--draws", 1, "--top", 1)
    assert (best["kept"], best["value"]) == ("QV", invoke_json("leaves", "value", "QUV")["QUV"])
