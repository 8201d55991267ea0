"""Imports point one way, among the four packages and among the folders and modules of each."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from graphlib import TopologicalSorter
from os.path import commonprefix

import pytest

from tests.evaluators import layers as evaluators
from tests.framework import layers as framework
from tests.solitaire import layers as solitaire
from tests.support import ROOT

PACKAGES = ("framework", "evaluators", "solitaire", "cli")

# Each folder's parts, from the lowest layer up. A part may import only from the layers before its
# own. A folder that is not listed needs only to be free of cycles.
LAYERS = {
    "": "framework | evaluators solitaire | cli",
    **framework.LAYERS,
    **evaluators.LAYERS,
    **solitaire.LAYERS,
}
MOST_MODULES = 14


def imports_of(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def modules():
    return [
        path
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py*")
        if path.suffix != ".pyc"
    ]


@cache
def arrows():
    """For each folder, which of its parts imports which other."""
    found = defaultdict(set)
    for path in modules():
        source = path.relative_to(ROOT).with_suffix("").parts
        for node in imports_of(path):
            if not getattr(node, "level", 0):
                continue
            home = (*source[: -node.level], *filter(None, (node.module or "").split(".")))
            for target in ((*home, alias.name) for alias in node.names):
                shared = len(commonprefix([source, target]))
                if source[shared] == "__init__":  # A package's front lies above all that it holds.
                    continue
                if ROOT.joinpath(*target[: shared + 1]).stem in parts_of("/".join(source[:shared])):
                    found["/".join(source[:shared])].add((source[shared], target[shared]))
    return found


def parts_of(folder):
    if not folder:
        return set(PACKAGES)
    return {found.name for found in pkgutil.iter_modules([ROOT / folder])}


@pytest.mark.parametrize("folder", LAYERS)
def test_a_part_imports_only_from_the_layers_below_it(folder):
    layers = enumerate(LAYERS[folder].split("|"))
    height = {part: number for number, layer in layers for part in layer.split()}
    assert set(height) == parts_of(folder)
    assert [(user, used) for user, used in arrows()[folder] if height[user] <= height[used]] == []


def test_the_solver_has_one_door():
    outside = [path for path in modules() if ROOT / "solitaire" / "solver" not in path.parents]
    entered = set()
    for path in outside:
        for node in imports_of(path):
            for alias in node.names:
                name = f"{getattr(node, 'module', '')}.{alias.name}"
                entered.update(re.findall(r"\bsolver\.(\w+)", name))
    assert "Judge" in entered
    assert not entered & parts_of("solitaire/solver")


def test_no_folder_has_a_cycle_of_imports():
    for pairs in arrows().values():
        order = TopologicalSorter()
        for user, used in pairs:
            order.add(user, used)
        order.prepare()


def test_the_source_imports_itself_relatively():
    """pyright follows relative imports by path."""
    for path in modules():
        assert not re.search(r"(?m)^ *(from|import) tazlab", path.read_text(encoding="utf-8")), path


def test_only_what_makes_proofs_imports_the_solver():
    files = (ROOT / "solitaire" / "proofs").glob("*.py")
    users = {path.stem for path in files if "solver import" in path.read_text(encoding="utf-8")}
    assert users == {"prover", "verification"}


def test_no_folder_is_crowded():
    sizes = Counter(path.parent for path in modules() if path.stem != "__init__")
    assert [folder for folder, size in sizes.items() if size > MOST_MODULES] == []


def loaded_by(*words):
    script = "from tazlab.cli.main import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", script, *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize("words", [[], ["solitaire"], ["mahjong"], ["melds"], ["taz"], ["leaves"]])
def test_help_loads_nothing_heavy(words):
    loaded = loaded_by(*words, "--help")
    assert "typer" in loaded
    assert not loaded & {"numba", "scipy", "matplotlib", "textual", "dask"}


def test_plain_shanten_needs_no_compiler():
    loaded = loaded_by("mahjong", "shanten", "406p1z[777z]")
    assert "numpy" in loaded and "numba" not in loaded


def test_a_users_own_modules_do_not_shadow_the_library(tmp_path):
    for name in PACKAGES:
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    script = "from tazlab import solitaire; print(len(solitaire.load_layout('turtle')))"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == [b"144"]


def test_every_benchmark_imports():
    """CI runs no benchmark, so a rename could break one unseen."""
    for module in pkgutil.walk_packages([str(ROOT / "benchmarks")], "benchmarks."):
        try:
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
        except ModuleNotFoundError as missing:  # Only a peer may be absent.
            assert not missing.name.startswith(("tazlab", "benchmarks")), module.name
