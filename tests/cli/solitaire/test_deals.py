import json
import subprocess
import sys

import pytest

from tazlab.framework import TazlabError
from tazlab.framework.experiments.stats.estimates import proportion
from tazlab.solitaire import random_deal, read_deal
from tazlab.solitaire.experiments.graded_deals import DEFAULT_GAMES
from tests.solitaire.rules import replay
from tests.support import invoke, invoke_json


def test_deal_winnable_replaces_an_unwinnable_deal(tmp_path):
    path, verdicts = tmp_path / "deal.txt", []
    for flags in (), ("--dealer", "winnable"):
        invoke("solitaire", "deal", "turtle", "--seed", 1, "--index", 5, "--out", path, *flags)
        verdicts.append(invoke_json("solitaire", "solve", path)["winnable"])
    assert verdicts == [False, True]
    with pytest.raises(TazlabError, match="--attempts limits the search of --dealer winnable"):
        invoke("solitaire", "deal", "turtle", "--attempts", 5)


def test_a_deal_as_json_is_read_like_one_as_text(tmp_path):
    command = "solitaire", "deal", "turtle", "--seed", 1
    for name in "d.json", "d.txt":
        invoke(*command, "--out", tmp_path / name)
    (tmp_path / "printed").write_text(invoke(*command, "--json"))
    assert json.loads((tmp_path / "d.json").read_text()) == invoke_json(*command)
    solved = [invoke("solitaire", "solve", tmp_path / n) for n in ("d.txt", "d.json", "printed")]
    assert solved[0].startswith("winnable") and len(set(solved)) == 1


def test_many_deals_come_with_solutions_and_grades_and_are_read_back(tmp_path):
    path, game = tmp_path / "deals.jsonl", ("--seed", 1, "--player", "casual")
    invoke("solitaire", "deal", "turtle", "--index", 4, "--count", 3, *game, "--out", path)
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    assert [(line["index"], line["winnable"]) for line in lines] == [
        (4, True),
        (5, False),
        (6, True),
    ]
    assert (lines[1]["solution"], lines[1]["rate"]) == (None, 0)
    last, deal = lines[2], read_deal(path, index=6)
    bonus = sorted(face for face in last["faces"] if len(face) > 2)
    assert bonus == [f"{kind}{number}" for kind in ("flower", "season") for number in "1234"]
    assert deal.face_numbers.tolist() == random_deal("turtle", 1, 6).face_numbers.tolist()
    assert not replay(random_deal("turtle", 1, 6), last["solution"])
    rate = invoke_json("solitaire", "winrate", path, "--index", 6, "--games", last["games"], *game)
    assert last["rate"] > 0 and all(rate[key] == last[key] for key in ("rate", "low", "high"))
    assert not invoke_json("solitaire", "solve", path, "--index", 5)["winnable"]
    assert invoke_json("solitaire", "draw", path, "--index", 4, "--out", tmp_path / "d.svg")[
        "winnable"
    ]
    for flags, cause in ((), "holds 3 deals; choose one with --index"), (("--index", 0), "4 to 6"):
        with pytest.raises(TazlabError, match=cause):
            invoke("solitaire", "solve", path, *flags)


def test_the_default_games_grade_every_deal_to_five_points():
    widest = proportion(DEFAULT_GAMES // 2, DEFAULT_GAMES, 0.95)
    assert 0.099 < widest.high - widest.low <= 0.1


def test_one_uniform_deal_does_not_load_numba():
    script = "import sys; sys.modules['numba'] = None; from tazlab.cli.main import main; main()"
    command = [sys.executable, "-c", script, "solitaire", "deal", "turtle", "--seed", "1"]
    assert subprocess.check_output(command, text=True).startswith("# seed 1, index 0")
