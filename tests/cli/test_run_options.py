"""The experiments on hands, with result files."""

import pytest

from tazlab.evaluators.mahjong import practice
from tazlab.framework import TazlabError
from tests.support import invoke, invoke_json

PLUG_IN = """
from tazlab.framework import evaluator

pairs = evaluator(batch=True)(lambda counts: (counts // 2).sum(axis=1))
"""


@pytest.mark.parametrize(
    ("command", "unit", "other"),
    [
        ("taz compare mine.py:pairs waits --size 5 --samples", 20, "--weighting distinct"),
        ("mahjong simulate --bot mine.py:pairs --games", 4, "--against waits"),
    ],
)
def test_a_run_extends_but_only_for_the_same_question(command, unit, other, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(PLUG_IN)
    words, kept = command.split(), ("--out", "run.json", "--csv", "run.csv")
    invoke(*words, 2 * unit, "--seed", 1, *kept)
    extended = invoke_json(*words, 5 * unit, *kept, "--plot", "run.svg")
    assert extended == invoke_json(*words, 5 * unit, "--seed", 1, "--csv", "whole.csv")
    assert (tmp_path / "run.csv").read_text() == (tmp_path / "whole.csv").read_text()
    assert "<svg" in (tmp_path / "run.svg").read_text()
    with pytest.raises(TazlabError, match="another run"):
        invoke(*words, 6 * unit, *kept, *other.split())
    (tmp_path / "mine.py").write_text(PLUG_IN.replace("// 2", "// 3"))
    with pytest.raises(TazlabError, match="another run"):
        invoke(*words, 6 * unit, *kept)


def test_a_log_holds_every_game_that_the_rates_count(tmp_path):
    log = tmp_path / "games.jsonl"
    played = invoke_json("mahjong", "simulate", "--games", 5, "--against", "best=0", "--log", log)
    games = practice.read_games(log)
    assert len(games) == played["games"] == 8
    practice.write_games(log, games[7])
    assert practice.read_games(log)[0].events() == games[7].events()
