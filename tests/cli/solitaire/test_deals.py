import re

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire.analysis import locks
from tests.support import invoke, invoke_json


def row_file(folder, faces):
    path = folder / "row.txt"
    path.write_text("".join(f"{2 * place} 0 0 {face}\n" for place, face in enumerate(faces)))
    return path


@pytest.fixture
def trap(tmp_path):
    path = tmp_path / "trap.txt"
    path.write_text("0 0 0 A\n0 0 1 A\n4 0 0 A\n8 0 0 A\n12 0 0 B\n16 0 0 B\n")
    return path


def test_solve_gives_the_fewest_tiles_and_the_reason(tmp_path):
    path = row_file(tmp_path, "CABABC")
    assert invoke_json("solitaire", "solve", path, "--fewest") == {
        "winnable": False,
        "moves": [[0, 5]],
        "tiles_left": 4,
        "locking_faces": {"A": [1, 3], "B": [2, 4]},
        "lock_is_minimal": True,
    }
    assert "2 faces lock each other" in invoke("solitaire", "solve", path)
    assert invoke("solitaire", "solve", path, "--no-reason") == "unwinnable\n"


@pytest.mark.parametrize(("budget", "remark"), [(0, "no short reason"), (4000, "may be spare")])
def test_a_reason_that_was_cut_short_says_so(tmp_path, monkeypatch, budget, remark):
    path = tmp_path / "deal.txt"
    invoke("solitaire", "deal", "terraces", "--seed", 1, "--index", 6, "--out", path)
    monkeypatch.setattr(locks, "QUICK_BUDGET", budget)
    lines = invoke("solitaire", "solve", path).splitlines()
    assert lines[0] == "unwinnable" and remark in lines[-1]
    assert invoke_json("solitaire", "solve", path)["lock_is_minimal"] is False


def test_a_picture_counts_a_long_list_of_locking_faces(tmp_path):
    path = row_file(tmp_path, "ABAB")
    assert "locked by faces A, B" in invoke("solitaire", "draw", path, "--out", tmp_path / "a.svg")
    invoke("solitaire", "deal", "terraces", "--seed", 1, "--index", 7, "--out", path)
    said = invoke("solitaire", "draw", path, "--out", tmp_path / "a.svg")
    assert re.search(r"locked by \d\d faces$", said)


@pytest.mark.parametrize("command", ["winrate", "compare", "rank", "tree", "trees"])
def test_rows_never_replace_the_file_that_is_read(trap, command):
    before, players = trap.read_text(), ["random", "safe"] * (command == "compare")
    with pytest.raises(TazlabError, match="is being read"):
        source = trap.parent if command == "rank" else trap
        invoke("solitaire", command, source, *players, "--csv", trap)
    assert trap.read_text() == before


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


def test_deal_winnable_replaces_an_unwinnable_deal(tmp_path):
    path, verdicts = tmp_path / "deal.txt", []
    for flags in (), ("--winnable",):
        invoke("solitaire", "deal", "turtle", "--seed", 1, "--index", 5, "--out", path, *flags)
        verdicts.append(invoke_json("solitaire", "solve", path)["winnable"])
    assert verdicts == [False, True]
    with pytest.raises(TazlabError, match="--attempts limits the search of --winnable"):
        invoke("solitaire", "deal", "turtle", "--attempts", 5)


def test_tree_labels_exact_counts_and_estimates(trap):
    found = invoke_json("solitaire", "tree", trap)
    assert [found[key] for key in ("pairings", "winning_pairings", "exact")] == [3, 2, True]
    assert "winning pairings: 2, exact" in invoke("solitaire", "tree", trap)
    assert "2 (2 to 2), an estimate" in invoke("solitaire", "tree", trap, "--effort", 0)


def test_trees_copes_with_a_layout_that_cannot_be_won(tmp_path):
    tower, plot = tmp_path / "tower.xyz", tmp_path / "trees.svg"
    tower.write_text("0 0 0\n0 0 1\n")
    text = invoke("solitaire", "trees", tower, "--deals", 3, "--workers", 1, "--plot", plot)
    assert "3 deals, 0 of them winnable" in text
    assert "nodes, of all deals" in plot.read_text()
