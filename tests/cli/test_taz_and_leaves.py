import json
import os
import pickle
import subprocess
import sys

import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import TazlabError
from tests.support import invoke, invoke_json, tazlab

PLUGIN = """
from tazlab.framework import TileSet, evaluator

@evaluator(TileSet("rb", 6, ["joker"], 2, name="tiny"))
def pairs(counts):
    return (counts // 2).sum()
"""
PROJECT = """
[project]
name = "tiny-tiles"
version = "1"
entry-points."tazlab.evaluators".pairs = "tiny_tiles:pairs"

[tool.setuptools]
py-modules = ["tiny_tiles"]
"""


def test_an_installed_package_serves_the_command_line(tmp_path):
    pytest.importorskip("setuptools")
    (tmp_path / "tiny_tiles.py").write_text(PLUGIN)
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    # An offline install: setuptools writes the package and its metadata into a folder on the path.
    setup = [sys.executable, "-c", "import setuptools; setuptools.setup()"]
    steps = ["build_py", "--build-lib", "site", "egg_info", "--egg-base", "site"]
    (tmp_path / "site").mkdir()
    subprocess.run(setup + steps, cwd=tmp_path, check=True, capture_output=True)
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    done = tazlab("taz", "keep", "1335r", "-e", "pairs", "--give", 2, "--json", env=environment)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)[0]["kept"] == "33r"


def test_a_users_file_travels_as_its_source(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(PLUGIN)
    found = find_evaluator(f"{file}:pairs")
    file.write_text("1 / 0")
    assert pickle.loads(pickle.dumps(found))("1133r") == 2
    with pytest.raises(TazlabError, match="cannot load.*ZeroDivisionError"):
        find_evaluator(f"{file}:pairs")


def test_the_taz_commands():
    assert invoke_json("taz", "value", "b1", "23s") == {"b1": 3, "23s": 5}
    assert invoke_json("taz", "rank", "--size", 1, "--worst")[0]["chance"] == 28 / 136
    assert "fails: 1m is worth 34" in invoke("taz", "theorem", "-e", "waits-literal")
    assert "standard error" in invoke("taz", "keep", "1259m", "--draws", 1, "--samples", 50)
    assert "1.000000, exact" in invoke("taz", "compare", "waits", "waits", "--size", 2)


def test_a_sampled_comparison_ignores_the_number_of_workers():
    words = "taz", "compare", "waits", "waits-literal", "--size", 5, "--samples", 990, "--seed", 1
    one, two = (invoke_json(*words, "--workers", workers) for workers in (1, 2))
    assert one == two and one["tazs"] == 1000 and one["low"] < one["correlation"] < one["high"]


def test_the_leaves_commands(tmp_path):
    file = tmp_path / "demo.klv2"
    assert invoke_json("leaves", "convert", "demo", file, "--longest", 1)["leaves"] == 27
    assert invoke_json("leaves", "value", file, "?", "q") == {"?": 24, "q": -3.5}
    assert invoke_json("leaves", "value", "QU", "--synergy")["QU"] == {"value": 9.5, "synergy": 12}
    assert invoke_json("leaves", "exchange", file, "VVS")[0]["kept"] == "S"
