import os
import pickle
import shutil
import subprocess
import sys

import pytest

from tazlab import solitaire
from tazlab.framework import TazlabError
from tazlab.solitaire.proofs.verification import FalseVerdict
from tazlab.solitaire.solver import LOST, WON, Judge
from tests.support import ROOT, invoke_json

TURTLE = solitaire.load_layout("turtle")


@pytest.mark.parametrize("rules", ["", "--copies 2", "--copies 8", "--effort 3", "--cover any"])
def test_verifying_changes_no_count_and_covers_every_decided_deal(rules):
    words = f"solitaire winrate canyon --deals 60 --seed 1 {rules}".split()
    plain, verified = invoke_json(*words), invoke_json(*words, "--verify")
    assert verified == plain | {"verified": 60 - plain["undecided"]}


def test_an_unverified_result_file_cannot_pass_for_a_verified_one(tmp_path):
    solitaire.win_rate(TURTLE, 10, seed=1, out=tmp_path / "r.json")
    with pytest.raises(TazlabError, match="holds another run"):
        solitaire.win_rate(TURTLE, 20, seed=1, out=tmp_path / "r.json", verify=True)


@pytest.mark.parametrize(("claim", "index"), [(WON, 5), (LOST, 0)])
def test_the_first_false_verdict_ends_the_run_and_is_saved(claim, index, monkeypatch, tmp_path):
    def lying(*arguments, honest=Judge.findings, **options):
        found = honest(*arguments, **options)
        found.verdicts[:] = claim
        return found

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Judge, "findings", lying)
    with pytest.raises(FalseVerdict, match=f"deal {index} of seed 1 ") as caught:
        solitaire.win_rate(TURTLE, 500, seed=1, verify=True)
    (saved,) = tmp_path.iterdir()
    assert solitaire.read_deal(saved) == solitaire.random_deal(TURTLE, 1, index)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_bug_planted_in_the_solvers_learning_is_caught(tmp_path):
    for package in ("framework", "solitaire", "cli"):
        shutil.copytree(ROOT / package, tmp_path / "tazlab" / package)
    (tmp_path / "tazlab" / "__init__.py").touch()
    learning = tmp_path / "tazlab/solitaire/solver/four_tile/dead_ends.py"
    sound, unsound = "(clause | reason) & ~face | clause & reason", "clause & ~face"
    assert sound in learning.read_text()
    learning.write_text(learning.read_text().replace(sound, unsound))
    words = ["solitaire", "winrate", "turtle", "--deals", "3000", "--seed", "1", "--verify"]
    command = [sys.executable, "-c", "from tazlab.cli.main import main; main()", *words]
    settings = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path)}}
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, **settings)
    assert done.returncode == 1 and "of its proof is false" in done.stderr
    (saved,) = tmp_path.glob("unverified-1-*.txt")
    assert str(saved.name) in done.stderr
