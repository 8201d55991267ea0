from tests.support import invoke, invoke_json


def test_census_of_two_tiles():
    pairs, all_hands = 34 * 6, 136 * 135 // 2
    found = invoke_json("mahjong", "census", "--tiles", 2)
    assert found["counts"] == {"-1": pairs, "0": all_hands - pairs}
    assert f"{all_hands:,} physical hands" in invoke("mahjong", "census", "--tiles", 2)


def test_waits():
    assert invoke("mahjong", "waits", "--show", 9) == "1112345678999m\n"
    assert invoke_json("mahjong", "waits", "--tiles", 1)["counts"] == {"1": 9}
