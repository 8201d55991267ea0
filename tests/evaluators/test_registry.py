import json
import os
import pickle
import subprocess
import sys

import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    TazlabError,
)
from tests.support import tazlab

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


def test_a_misspelt_name_in_a_file_is_named(tmp_path):
    (tmp_path / "mine.py").touch()
    with pytest.raises(TazlabError, match="mine.py:pairs: the file defines no such name"):
        find_evaluator(f"{tmp_path}/mine.py:pairs")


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
