from tests.support import invoke, invoke_json


def test_best_shows_the_split():
    found = invoke_json("melds", "best", "1r 2r joker", "9k 9b 9y 13b", "--game", "rummikub")
    assert (found["deadwood"], found["distance"], found["left"]) == (13, 1, ["13b"])
    assert [meld["tiles"] for meld in found["melds"]] == [["1r", "2r", "joker"], ["9k", "9b", "9y"]]
    assert "left over  Kd" in invoke("melds", "best", "Kd")


def test_count_gives_the_complete_hands_out_of_all():
    found = invoke_json("melds", "count", "--game", "gin", "--size", 10)
    assert (found["complete"], found["hands"]) == (136_694, 15_820_024_220)
    assert "1 in 230" in invoke("melds", "count", "--size", 4, "--up-to")
