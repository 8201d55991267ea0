"""The kernel cache, tried on a tiny package that is edited and imported again."""

import importlib
import logging
import shutil
import subprocess
import sys
import warnings

import numba
import pytest

from tazlab.framework.jit import cache, intrinsics
from tests.support import ROOT

OUTER = """
from tazlab.framework.jit.kernel import kernel
from .machine import plus
from .middle import scaled
from .parts import Pair

@kernel
def answer(pair):
    return plus(scaled(pair.first), 1)

def describe():
    return "outer text"
"""
MIDDLE = """
from tazlab.framework.jit.kernel import kernel
from . import parts

@kernel
def scaled(x, extra=0):
    return x * parts.FACTOR + parts.TABLE[1000] + parts.Made(0, 100).low + extra
"""
PARTS = """
from collections import namedtuple
import numpy as np

FACTOR = 10
COLOUR = "red"
TABLE = np.zeros(2000, np.int64)
TABLE[1000] = 0
Pair = namedtuple("Pair", "first second")
Made = namedtuple("Made", "low high")
"""
MACHINE = """
from tazlab.framework.jit.intrinsics import intrinsic
from numba import int64

@intrinsic
def plus(_, left, right):
    return int64(int64, int64), lambda context, builder, signature, args: builder.add(*args)
"""


class Tiny:
    def __init__(self, folder, caplog):
        self.folder, self.caplog = folder, caplog
        sources = {"outer": OUTER, "middle": MIDDLE, "parts": PARTS, "machine": MACHINE}
        (folder / "tiny").mkdir()
        for name, source in sources.items():
            (folder / "tiny" / f"{name}.py").write_text(source)

    def edit(self, name, old, new):
        path = self.folder / "tiny" / f"{name}.py"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def run(self):
        """The answer, and whether it was compiled."""
        self.caplog.clear()
        try:
            outer = importlib.import_module("tiny.outer")
            return outer.answer(outer.Pair(4, 5)), "compiling answer" in self.caplog.text
        finally:
            for name in [name for name in sys.modules if name.partition(".")[0] == "tiny"]:
                del sys.modules[name]
                intrinsics.SOURCES.pop(name, None)

    @property
    def entry(self):
        (entry,) = (self.folder / "cache").rglob("*.nbc")
        return entry


@pytest.fixture
def tiny(tmp_path, monkeypatch, caplog):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    caplog.set_level(logging.INFO, "tazlab.compiling")
    tiny = Tiny(tmp_path, caplog)
    assert tiny.run() == (41, True)
    return tiny


@pytest.mark.parametrize(
    ("module", "old", "new", "answer"),
    [
        ("parts", "FACTOR = 10", "FACTOR = 20", 81),
        ("parts", "TABLE[1000] = 0", "TABLE[1000] = 7", 48),
        ("parts", "first second", "second first", 51),
        ("parts", "low high", "high low", 141),
        ("middle", "x * parts", "x + parts", 15),
        ("middle", "extra=0", "extra=2", 43),
        ("machine", "builder.add", "builder.sub", 39),
    ],
)
def test_a_change_that_a_kernel_reaches_compiles_it_again(tiny, module, old, new, answer):
    tiny.edit(module, old, new)
    assert tiny.run() == (answer, True)
    assert tiny.run() == (answer, False)


def test_no_other_change_does(tiny):
    tiny.edit("parts", "red", "blue")
    tiny.edit("outer", "outer text", "other text")
    tiny.edit("middle", "@kernel", "# A comment moves the lines.\n@kernel")
    assert tiny.run() == (41, False)


def test_the_solver_depends_on_its_own_parts_and_not_on_pictures_or_messages(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    for package in ("framework", "solitaire"):
        shutil.copytree(ROOT / package, tmp_path / "copied" / package, ignore=ignored)
    script = (
        "from copied.framework.jit.reach import hash_of_reach, is_jitted\n"
        "from copied.solitaire.solver.four_tile import search\n"
        "print(hash_of_reach(*filter(is_jitted, vars(search).values())))"
    )

    def hash_after(*edits):
        for name, old, new in edits:
            path = tmp_path / "copied" / name
            assert old in (text := path.read_text(encoding="utf-8"))
            path.write_text(text.replace(old, new), encoding="utf-8")
        return subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path)

    before = hash_after()
    colour = "solitaire/pictures/view.py", '"#', '"#0'
    message = "framework/errors.py", "must be", "should be"
    display = "solitaire/layout.py", "def _repr_", "def _repr_no_"
    assert hash_after(colour, message, display) == before
    assert hash_after(("solitaire/solver/four_tile/bits.py", '"xor")', '"or_")')) != before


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


@pytest.mark.parametrize(
    "hook",
    [
        "numba.core.caching.FunctionCache",
        "numba.core.caching.CompileResultCacheImpl.rebuild",
        "numba.core.runtime.nrt.rtsys",
    ],
)
def test_without_numbas_hooks_kernels_warn_once_and_run_uncached(tiny, monkeypatch, hook):
    monkeypatch.setattr(hook, None)
    cache._warn_once.cache_clear()
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        assert tiny.run() == tiny.run() == (41, True)
    assert ["cannot keep compiled code" in str(w.message) for w in warned] == [True]
