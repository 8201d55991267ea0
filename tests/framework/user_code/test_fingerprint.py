"""What a result file knows of a user's code."""

import importlib
import linecache
import shutil
import sys
from pathlib import Path

import numba
import pytest

from tazlab.framework import Evaluator, TazlabError, compare, evaluator, load_tile_set
from tazlab.framework.experiments import read_result, run
from tazlab.framework.user_code.fingerprint import fingerprint


def weighted(weight):
    return evaluator(lambda counts: counts[0] * weight + counts.max())


@evaluator
def recursive(counts):
    return recursive(0 * counts) + 1 if counts.any() else 0


def test_a_result_file_refuses_an_evaluator_that_encloses_another_value(tmp_path):
    options = {"seed": 1, "out": tmp_path / "result.json"}
    compare(weighted(1), weighted(0), 3, samples=40, **options)
    compare(weighted(1), weighted(0), 3, samples=80, **options)
    with pytest.raises(TazlabError, match="has changed"):
        compare(weighted(2), weighted(0), 3, samples=120, **options)


def test_an_evaluator_may_name_itself():
    assert recursive.describe()["source_sha256"] != weighted(1).describe()["source_sha256"]


def test_compiling_does_not_change_an_evaluators_identity():
    most = evaluator(numba.njit(lambda counts: counts.max()))
    before = most.describe()
    assert most("112m") == 2
    assert most.describe() == before


def test_a_subclass_of_evaluator_is_known_by_its_values():
    class Weighted(Evaluator):
        name, tile_set = "weighted", load_tile_set("four-player")

        def __init__(self, weight):
            self.weight = weight

        def values(self, counts, context):
            return self.weight * counts[:, 0]

    assert Weighted(1).describe() == Weighted(1).describe() != Weighted(2).describe()


@pytest.fixture
def print_of(tmp_path, monkeypatch):
    """The fingerprint of `f` in a script, as a new process would find it."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def found(script, folder="study", **modules):
        home = tmp_path / folder
        for name, text in {"script": script, **modules}.items():
            file = home / f"{name.replace('__', '/')}.py"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        linecache.clearcache()  # A file can change twice within one tick of its clock.
        with monkeypatch.context() as patch:
            patch.syspath_prepend(home)
            try:
                return fingerprint(importlib.import_module("script").f)
            finally:
                for name in ("script", "weights", "mine", "mine.weights"):
                    sys.modules.pop(name, None)

    return found


WAYS_TO_A_WEIGHT = [
    "import weights\ndef f(): return weights.W",
    "from weights import W\ndef f(): return [W for _ in 'ab']",
    "from weights import get\nf = lambda: get()",
    "import mine.weights\ndef f(): return mine.weights.get()",
    "from mine.weights import get as f",
    "def f():\n    from weights import W\n    return W",
    "def f():\n    import mine.weights\n    return mine.weights.W",
    "import weights\ndef f(): return getattr(weights, 'W')",
    "import functools, weights\nf = functools.partial(max, weights.W)",
    "import functools, weights\n@functools.cache\ndef f(): return weights.W",
    "import numba, weights\n@numba.njit\ndef g(): return weights.W\ndef f(): return g()",
    "import numpy, weights\nf = numpy.vectorize(weights.get)",
    "import weights\ndef f(w=weights.W): return w",
    "import weights\ndef f(): return f.w\nf.w = weights.W",
    "import weights\nclass f:\n    _w = weights.W",
    "import weights\nclass f:\n    def __call__(self): return weights.W",
    "import weights\nclass B:\n    @property\n    def w(self): return weights.W\nclass f(B): pass",
    "import weights\nclass f:\n    @staticmethod\n    def w(): return weights.W",
    "import weights\nclass C:\n    __slots__ = ['w']\nf = C()\nf.w = weights.W",
    "from dataclasses import *\nimport weights\n@dataclass\nclass f:\n"
    "    w: int = field(default_factory=weights.get)",
    "import enum, weights\nclass E(enum.Enum):\n    w = weights.W\ndef f(): return E.w",
    "import numpy, weights\nA = numpy.zeros(9999)\nA[500] = weights.W\ndef f(): return A",
    "import pandas, weights\nT = pandas.DataFrame({'w': [0] * 500 + [weights.W] + [0] * 500})\n"
    "def f(): return T",
    "import scipy.sparse, weights\nM = scipy.sparse.csr_array([[weights.W]])\ndef f(): return M",
    "import collections, weights\nD = collections.defaultdict(weights.get)\ndef f(): return D",
    "import weights\nfrom tazlab.evaluators.mahjong import parse\nH = parse(f'{weights.W}m')\n"
    "def f(): return H",
]


@pytest.mark.parametrize("script", WAYS_TO_A_WEIGHT)
def test_a_weight_in_an_imported_module_is_followed(print_of, script):
    def with_weight(weight):
        text = f"W = {weight}\ndef get(): return W"
        return print_of(script, weights=text, mine__weights=text)

    assert with_weight(1) == with_weight(1) != with_weight(2)


def test_what_a_function_does_not_reach_is_left_out(print_of):
    before = "import weights\nmoves = 1000\ndef f(view):\n    return weights.W + len(view.moves)"
    after = (
        "# More deals.\nimport weights\n\nmoves = 50_000\n\ndef f(view):\n"
        "    'My player.'\n    return (weights.W\n + len(view.moves))  # Simple."
    )
    assert print_of(before, weights="W = 1") == print_of(after, "moved", weights="X = 3\nW = 1")


def run_cell(name, text, has_source):
    if has_source:
        linecache.cache[name] = len(text), None, text.splitlines(True), name
    names = {"__name__": "__main__"}
    exec(compile(text, name, "exec"), names)
    return fingerprint(names["f"])


@pytest.mark.parametrize("has_source", [True, False])
@pytest.mark.parametrize(
    "cell", ["def f(view): return 1", "class f:\n    def __call__(self, view): return 1"]
)
def test_a_notebook_cell_may_be_run_again(cell, has_source):
    first = run_cell("<cell 1>", cell, has_source)
    assert run_cell("<cell 2>", f"deals = 5\n{cell}", has_source) == first
    assert run_cell("<cell 3>", cell.replace("1", "2"), has_source) != first


def test_a_file_edited_but_not_loaded_again_does_not_pass_for_the_edit(print_of, tmp_path):
    edited, names = print_of("def f(): return 2"), {}
    exec(compile("def f(): return 1", str(tmp_path / "study" / "script.py"), "exec"), names)
    assert fingerprint(names["f"]) != edited


def test_the_fingerprint_is_the_same_in_every_release_process_and_python(print_of):
    script = "S = {'a', 'b', 2.5}\nclass f:\n    def __call__(self): return S"
    assert print_of(script)[:16] == "f3e166ffda21f14d"


def test_a_file_of_release_0_1_0_opens_but_is_not_resumed_with_a_users_code(tmp_path):
    out = shutil.copy(Path(__file__).with_name("function-0.1.0.json"), tmp_path)
    assert read_result(out).trials == 10

    def outcome(seed, trials):
        return [1] * len(trials)

    with pytest.raises(TazlabError, match="0.1.0 wrote it, and its hash cannot show"):
        run(outcome, 20, out=out)
