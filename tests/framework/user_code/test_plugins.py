"""Plug-in files, and the files beside them."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from tazlab.framework import TazlabError
from tazlab.framework.user_code.plugins import Plugin, find_plugin
from tests.support import invoke_json


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(**files):
    for name, text in files.items():
        file = Path(f"{name.replace('__', '/').replace('INIT', '__init__')}.py")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)


def find(name):
    return find_plugin(name, "tazlab.players", [])


@pytest.mark.parametrize(
    "text",
    [
        "import weights\nf = lambda: weights.W",
        "from . import weights\nf = lambda: weights.W",
        "def f():\n    from weights import W\n    return W",
        "import loose.weights\nf = lambda: loose.weights.W",
        "from package import W\nf = lambda: W",
    ],
)
def test_two_plug_ins_each_get_their_own_siblings(text):
    for folder, weight in (("old", 1), ("new", 2)):
        files = dict.fromkeys(["weights", "loose__weights", "package__inner"], f"W = {weight}")
        files |= {"player": text, "package__INIT": "from .inner import W"}
        write(**{f"{folder}__{name}": code for name, code in files.items()})
    old, new = find("old/player.py:f"), find("new/player.py:f")
    assert (old.load()(), new.load()()) == (1, 2)
    assert old.describe() != new.describe()


def test_a_sibling_does_not_hide_a_library():
    write(mine="import numpy, random\nf = numpy.pi, random.Random", numpy="1 / 0", random="1 / 0")
    assert find("mine.py:f").load()[0] == pytest.approx(3.14159, abs=1e-5)


def test_siblings_travel_to_another_process():
    write(mine="from weights import W", weights="W = 7")
    plugin = find("mine.py:W")
    Path("weights.py").unlink()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(Plugin.load, plugin).result() == 7


def test_what_an_earlier_run_left_in_a_plug_in_is_no_change():
    write(mine="memo = {}\ndef f(n):\n    return memo.setdefault(n, n)")
    before = find("mine.py:f").describe()
    find("mine.py:f").load()(3)
    assert find("mine.py:f").describe() == before


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (
            "solitaire winrate turtle --player mine.py:f --deals",
            "def f(view): return weights.W % len(view.moves)",
        ),
        (
            "mahjong simulate --bot mine.py:f --games",
            "from tazlab.framework import evaluator\n"
            "f = evaluator(batch=True)(lambda counts: counts[:, weights.W])",
        ),
    ],
)
def test_a_run_resumes_until_the_weights_change(command, code):
    def run(trials):
        return invoke_json(*command.split(), trials, "--seed", 1, "--out", "result.json")

    write(mine=f"import weights\n{code}", weights="W = 0")
    run(4)
    write(mine=f"import weights\nunused = 5\n{code}")
    run(8)
    write(weights="W = 1")
    with pytest.raises(TazlabError, match="holds another run"):
        run(12)
