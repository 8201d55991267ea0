import pytest
from typer.testing import CliRunner

from tazlab.cli import known_numbers
from tazlab.cli.main import build_app
from tazlab.framework import TazlabError
from tazlab.framework.experiments import Estimate, read_result
from tazlab.framework.experiments.store.result_file import result_text
from tazlab.solitaire import reproduce, win_rate
from tests.support import invoke, invoke_json


def test_every_cited_number_is_reproduced():
    checks = invoke_json("reproduce", "--deals", 10_000, "--workers", 1)
    assert len(checks) > 30 and all(check["agree"] for check in checks)


def test_a_number_that_differs_is_marked_and_fails_the_command(monkeypatch):
    cited = Estimate(0.0295, 0.029, 0.03)
    checks = [
        known_numbers.Check("exact", "here", 147, 148),
        known_numbers.Check("apart", "here", cited, Estimate(0.04, 0.031, 0.05)),
        known_numbers.Check("overlapping", "here", cited, Estimate(0.04, 0.0299, 0.05)),
    ]
    monkeypatch.setattr(known_numbers, "graph_checks", lambda: checks)
    done = CliRunner().invoke(build_app("reproduce"), ["reproduce", "graph"])
    verdicts = [line.split()[-2] for line in done.stdout.splitlines()[1:4]]
    assert done.exit_code == 1 and verdicts == ["differ", "differ", "agree"]


def test_published_figures_are_counted_apart_from_an_unpublished_programs():
    assert invoke("reproduce", "graph").splitlines()[-2:] == [
        "published figures: 2 of 2 agree",
        "from an unpublished program: 4 of 4 agree",
    ]


GAMES = [
    "winrate pebble --deals 300 --copies 2 --dealer forward",
    "winrate pebble --deals 300 --player casual=0.3 --reshuffles 1 --sees free",
    "winrate deal.txt --games 300 --player casual",
    "winrate deal.txt",
    "compare pebble random safe tuned --deals 300 --all-pairs",
    "rank pebble meadow --deals 100",
]


@pytest.mark.parametrize("command", GAMES)
def test_a_result_file_alone_is_enough_to_run_it_again(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    invoke("solitaire", "deal", "turtle", "--seed", 1, "--out", "deal.txt")
    invoke("solitaire", *command.split(), "--seed", 1, "--out", "result.json")
    (tmp_path / "deal.txt").unlink()
    found = invoke_json("reproduce", "result.json")
    assert found["agrees"] and found["repeated"] == found["trials"] > 0


def test_a_changed_count_differs_in_the_share_that_holds_it(tmp_path):
    path = tmp_path / "result.json"
    win_rate("pebble", 2000, player="safe", seed=1, out=path)
    saved = read_result(path)
    saved.history[550] = saved.history[550]._replace(value=saved.history[550].value + 1 / 550)
    saved.tally["sums"][0] += 1
    path.write_text(result_text(saved))
    assert (reproduce(path, 0.1).agrees, reproduce(path, 0.1).repeated) == (True, 220)
    assert "after 550 trials" in reproduce(path, 0.25).differences[0]
    done = CliRunner().invoke(build_app("reproduce"), ["reproduce", str(path)])
    assert done.exit_code == 1 and "the total of won" in done.stdout


def test_own_code_runs_only_when_it_is_named_and_unchanged(tmp_path):
    path, source, mark = tmp_path / "result.json", tmp_path / "mine.py", tmp_path / "ran"
    text = f"open({str(mark)!r}, 'w').close()\ndef first(view):\n    return 0\n"
    source.write_text(text)
    win_rate("pebble", 20, player=f"{source}:first", seed=1, out=path)
    mark.unlink()
    with pytest.raises(TazlabError, match="code is never run from a result file"):
        reproduce(path)
    saved = read_result(path)
    saved.question["player"] = {"weights": {}}  # A file that passes its code off as built in.
    (tmp_path / "forged.json").write_text(result_text(saved))
    with pytest.raises(TazlabError, match="is not one of random"):
        reproduce(tmp_path / "forged.json")
    assert not mark.exists()
    (tmp_path / "copy.py").write_text(text)
    assert invoke_json("reproduce", path, "--code", f"{tmp_path / 'copy.py'}:first")["agrees"]
    with pytest.raises(TazlabError, match="none of the code given has the fingerprint"):
        reproduce(path, code=lambda view: len(view.moves) - 1)


def test_an_older_file_says_what_it_lacks_and_gains_it_when_run_again(tmp_path):
    path = tmp_path / "result.json"
    win_rate("pebble", 20, seed=1, out=path)
    saved = read_result(path)
    del saved.question["inputs"]
    path.write_text(result_text(saved))
    with pytest.raises(TazlabError, match="lacks the layout's tiles"):
        reproduce(path)
    win_rate("pebble", 20, seed=1, out=path)
    assert reproduce(path).agrees
