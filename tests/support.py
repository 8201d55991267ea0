"""What tests of every package share."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
TAZLAB = str(Path(sys.executable).with_name("tazlab"))


def data_path(name):
    """A path under the shared data. Call it inside a test, which is skipped without the data."""
    if not DATA.is_dir():
        pytest.skip("other people's test data is not beside the checkout, in ../shared/data")
    return DATA / name


def data_rows(name):
    with data_path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def tazlab(*words, **options):
    """Run the real command in a process of its own."""
    return subprocess.run([TAZLAB, *map(str, words)], capture_output=True, text=True, **options)


def invoke(*words, input=None):
    """Run a command in this process, which is faster, and return its standard output.

    Bad input raises the TazlabError that the real command would print.
    """
    from typer.testing import CliRunner

    from tazlab.cli.main import build_app

    words = list(map(str, words))
    done = CliRunner().invoke(build_app(*words[:2]), words, input=input, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def invoke_json(*words, input=None):
    return json.loads(invoke(*words, "--json", input=input))


def fake_terminal(monkeypatch, quiet_seconds=0):
    """Make standard error a terminal on which progress shows at once, and return it."""
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("tazlab.framework.io.progress.QUIET_SECONDS", quiet_seconds)
    return screen
