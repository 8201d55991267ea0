"""Imports point one way: cli, then evaluators and solitaire, then framework."""

import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

MAY_IMPORT = {
    "framework": set(),
    "evaluators": {"framework"},
    "solitaire": {"framework"},
    "cli": {"framework", "evaluators", "solitaire"},
}


def imported_packages(path):
    folders = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = [*folders[: len(folders) - node.level + 1], *(node.module or "").split(".")]
            yield from ([base[0]] if base[0] else [alias.name for alias in node.names])
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names = [getattr(node, "module", None) or alias.name for alias in node.names]
            # The kernel cache follows relative imports only.
            assert all(name.split(".")[0] != "tazlab" for name in names), path


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_those_below_it(package):
    found = {name for path in (ROOT / package).rglob("*.py") for name in imported_packages(path)}
    assert found - {package} == MAY_IMPORT[package]


@pytest.mark.parametrize("words", [[], ["solitaire"], ["mahjong"], ["taz"], ["leaves"]])
def test_help_loads_nothing_heavy(words):
    script = "from tazlab.cli.main import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", script, *words, "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numba", "scipy", "matplotlib", "textual", "dask"}


def test_a_users_own_modules_do_not_shadow_the_library(tmp_path):
    for name in MAY_IMPORT:
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    script = "from tazlab import solitaire; print(len(solitaire.load_layout('turtle')))"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == [b"144"]
