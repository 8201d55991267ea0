"""The kernel cache, tried on a tiny package in processes of its own."""

import os
import subprocess
import sys

import pytest

OUTER = """
from tazlab.framework.kernels import kernel
from .middle import scaled

@kernel
def answer(x):
    return scaled(x) + 1
"""
MIDDLE = """
from tazlab.framework.kernels import kernel
from . import constants

@kernel(inner=True)
def scaled(x):
    return x * constants.FACTOR
"""
SCRIPT = """
import logging
logging.basicConfig(level=logging.INFO)
from tiny.outer import answer
print(answer(4))
"""


class Tiny:
    def __init__(self, folder):
        self.folder, self.package = folder, folder / "tiny"
        self.package.mkdir()
        sources = {"__init__": "", "outer": OUTER, "middle": MIDDLE, "constants": "FACTOR = 10"}
        for name, source in sources.items():
            (self.package / f"{name}.py").write_text(source)

    def run(self):
        """The answer, and whether anything was compiled."""
        env = {**os.environ, "NUMBA_CACHE_DIR": str(self.folder / "cache")}
        command = [sys.executable, "-B", "-c", SCRIPT]
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return int(done.stdout), "compiling answer" in done.stderr

    @property
    def entry(self):
        (entry,) = (self.folder / "cache").rglob("*.nbc")
        return entry


@pytest.fixture
def tiny(tmp_path):
    tiny = Tiny(tmp_path)
    assert tiny.run() == (41, True)
    return tiny


def test_an_upgrade_two_imports_away_compiles_again_and_nothing_else_does(tiny):
    assert tiny.run() == (41, False)
    (tiny.package / "constants.py").write_text("FACTOR = 20")
    assert tiny.run() == (81, True)
    assert tiny.run() == (81, False)


def test_a_damaged_entry_only_costs_time(tiny):
    whole = tiny.entry.read_bytes()
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for damaged in (b"", whole[:middle], flipped):
        tiny.entry.write_bytes(damaged)
        assert tiny.run() == (41, True)
    assert tiny.run() == (41, False)


def test_an_entry_that_can_be_neither_read_nor_written_only_costs_time(tiny):
    entry = tiny.entry
    entry.unlink()
    entry.mkdir()
    assert tiny.run() == (41, True)
