import pickle

import pytest

from tazlab.evaluators import find_evaluator, melds
from tazlab.framework import Context, LeaveMap, TazlabError, TileSet, keep
from tests.fuzzing import fuzz

GAME = """
runs = [3, 5]
sets = "3+"
wrap = true
pairs = 1
[tiles]
colours = ["r", "b", "g"]
numbers = ["A", 2, 3, 4, "K"]
copies = { default = 2, star = 1 }
points = { default = "number", K = 10, star = 25 }
wilds = ["star"]
"""


def test_a_file_gives_the_game_that_python_does(tmp_path):
    (path := tmp_path / "mine.toml").write_text(GAME, encoding="utf-8-sig")
    points = {"default": "number", "K": 10, "star": 25}
    copies = {"default": 2, "star": 1}
    tiles = TileSet("rbg", list("A234K"), copies=copies, points=points, wilds=["star"])
    assert melds.load_melding(path) == melds.Melding(tiles, wrap=True, pairs=1)
    assert find_evaluator(path)("Kr Ar star 2b 2b 4g") == 4
    assert pickle.loads(pickle.dumps(find_evaluator(f"{path}:distance")))("Kr Ar 2r 2b 3b") == 1


def test_a_tile_set_file_is_found_beside_the_game(tmp_path):
    (tmp_path / "set.toml").write_text('colours = ["r", "b", "g"]\nnumbers = 5\ncopies = 1')
    (tmp_path / "game.toml").write_text('tiles = "set.toml"\nsets = false')
    assert melds.count(tmp_path / "game.toml", 3).complete == 3 * 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("runs = 3", "needs its tiles"),
        ('tiles = "cards"\nrun = 3', "unknown key 'run'"),
        ('tiles = "cards"\nruns = [4, 3]', "longest run must be at least 4"),
        ('tiles = "cards"\nsets = 5', "impossible with 4 colours"),
        ('tiles = "cards"\nwrap = "no"', "true or false"),
        ('tiles = "cards"\nwilds = ["joker"]', "not a tile of the cards set"),
        ('tiles = "cards"\nversion = 2', "later release"),
        ('[tiles]\ncolours = "abc"\nnumbers = 9\ncopies = 99', "too many overlapping"),
    ],
)
def test_a_wrong_game_is_told_its_fault(tmp_path, text, cause):
    (path := tmp_path / "game.toml").write_text(text)
    with pytest.raises(TazlabError, match=cause):
        melds.deadwood("", path)


def test_damaged_games_give_only_clear_errors(tmp_path):
    fuzz(melds.load_melding, tmp_path / "game.toml", GAME)


def test_the_measures_are_ordinary_evaluators():
    hand, gin = "As 2s 3s 7c 7d 7h Kd", find_evaluator("gin")
    assert str(keep(gin, hand, give=1)[0].given) == "Kd"
    leaves = LeaveMap(gin, hand)
    leaves.take("7c")
    assert leaves.value == 24
    distance = find_evaluator("gin:distance")
    assert distance(hand) == 1 and distance(hand, Context(hand_size=10)) == 3
    assert distance(hand, Context(unseen="Qd Jd")) == float("inf")
    assert find_evaluator("gin:distance:6")(hand) == 0
