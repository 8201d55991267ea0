import pytest

from tazlab.framework import TazlabError
from tests.support import invoke, invoke_json


def test_moves_are_split_into_winning_and_losing(trap):
    assert invoke_json("solitaire", "moves", trap, "--played", "4-5") == {
        "winnable": True,
        "winning": [[1, 2], [1, 3]],
        "losing": [[2, 3]],
    }
    assert "3 of 4" in invoke("solitaire", "moves", trap)
    assert "cleared" in invoke("solitaire", "moves", trap, "--played", "4-5 1-2 0-3")


def test_review_names_the_losing_move(trap):
    assert "lost at move 2 of 2" in invoke("solitaire", "review", trap, "--played", "4-5, 2-3")
    with pytest.raises(TazlabError, match="such as 3-17, not '4'"):
        invoke("solitaire", "review", trap, "--played", "4 5")


def test_review_reads_the_moves_of_a_saved_game(tmp_path):
    tiles = [(0, 0, 0, 0), (1, 0, 1, 0), (2, 4, 0, 2), (3, 8, 0, 2), (4, 12, 0, 1), (5, 16, 0, 1)]
    lines = [
        f'<tile number="{n}" visible="{str(not m).lower()}" move="{m}" z="{z}" x="{x}" y="0"/>'
        for n, x, z, m in tiles
    ]
    path = tmp_path / "gamesave"
    path.write_text(
        f'<game map="T" seed="1" clock="1" move="3"><tiles>{"".join(lines)}</tiles></game>'
    )
    found = invoke_json("solitaire", "review", path)
    assert (found["lost_at"], len(found["instead"])) == (2, 2)


def test_a_hint_is_in_the_deals_own_tile_numbers(trap):
    words = "solitaire", "moves", trap, "--played", "4-5", "--player", "upper"
    ranked = invoke_json(*words)["moves"]
    assert sorted(ranked[:2]) == [[1, 2], [1, 3]] and ranked[2] == [2, 3]
