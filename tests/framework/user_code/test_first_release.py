"""Result files from release 0.1.0, which knew users' code by three other hashes."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

RESULTS = ("players.json", "evaluators.json", "function.json")


def run_study(folder, trials):
    command = [sys.executable, "-B", "study.py", str(trials)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def copied_study(tmp_path):
    return shutil.copytree(Path(__file__).with_name("first_release"), tmp_path / "study")


def test_they_resume_and_are_then_known_by_the_fingerprint(tmp_path):
    folder = copied_study(tmp_path)
    assert "written before tazlab followed" in run_study(folder, 40).stderr
    with (folder / "study.py").open("a") as script:
        script.write("# An edit that changes nothing.\n")
    assert run_study(folder, 60).stderr == ""
    assert [json.loads((folder / name).read_text())["trials"] for name in RESULTS] == [60, 3, 60]


def test_they_still_refuse_changed_code(tmp_path):
    script = copied_study(tmp_path) / "study.py"
    script.write_text(script.read_text().replace("WEIGHT = 3", "WEIGHT = 4"))
    assert "holds another run" in run_study(script.parent, 20).stderr
