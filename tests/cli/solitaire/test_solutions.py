import pytest

from tazlab.solitaire.analysis import locks
from tests.cli.solitaire.samples import row_file
from tests.support import invoke, invoke_json


def test_solve_gives_the_fewest_tiles_and_the_reason(tmp_path):
    path = row_file(tmp_path, "CABABC")
    assert invoke_json("solitaire", "solve", path, "--fewest") == {
        "winnable": False,
        "moves": [[0, 5]],
        "tiles_left": 4,
        "locking_faces": {"A": [1, 3], "B": [2, 4]},
        "lock_is_minimal": True,
        "reason": "one row holds A B A B in that order, which cannot be paired off from its ends",
    }
    assert "\none row holds A B A B" in invoke("solitaire", "solve", path)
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
