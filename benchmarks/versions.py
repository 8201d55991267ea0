"""The checkout and the last release, each in a Python of its own, timed by processor time."""

import hashlib
import os
import pickle
import resource
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from .timing import HERE

RELEASE = "9bd2bbcc6ba678d6c7c236dbdeed62190ba9321b"
VARIABLE = "TAZLAB_RELEASE_PYTHON"


class Unavailable(Exception):
    """Something that a measurement needs is missing."""


class Timed(NamedTuple):
    seconds: float
    answer: object


class Version:
    """An installed tazlab. Its calls share one process, which compiles only once."""

    def __init__(self, python: Path) -> None:
        self._tazlab = python.with_name("tazlab")
        self._process = subprocess.Popen(
            [python, "-P", HERE / "timed_calls.py"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def call(self, name: str, *arguments: Any) -> Timed:
        """Time a function of `timed_calls.py`."""
        pickle.dump((name, arguments), self._process.stdin)
        self._process.stdin.flush()
        return Timed(*pickle.load(self._process.stdout))

    def command(self, *words: object, **environment: str) -> Timed:
        """Time a command, start-up included. Its answer is what it prints."""
        before = _seconds_of_children()
        command = [self._tazlab, *map(str, words)]
        done = subprocess.run(
            command, env=os.environ | environment, check=True, stdout=subprocess.PIPE
        )
        return Timed(_seconds_of_children() - before, done.stdout)

    def close(self) -> None:
        self._process.communicate()


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def release_python() -> Path:
    """The Python that `VARIABLE` names, or else that of an install in `build/`."""
    if named := os.environ.get(VARIABLE):
        if not Path(named).with_name("tazlab").exists():
            raise SystemExit(f"{VARIABLE} names {named}, which has no tazlab command beside it")
        return Path(named).absolute()
    # Both versions get the same compiler and scorer, so that the ratios are tazlab's own.
    pins = [f"{name}=={version(name)}" for name in ("numpy", "numba", "riichienv")]
    key = hashlib.sha256(f"{sys.version} {pins}".encode()).hexdigest()[:8]
    folder = HERE.parent / "build" / f"release-{RELEASE[:7]}-{key}"
    if not (folder / "installed").exists():
        _install(folder, pins)
    return folder / "bin" / "python"


def _install(folder: Path, pins: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "tazlab.tar.gz")
        archive = ["git", "-C", HERE.parent, "archive", "--prefix=tazlab/", "-o", source, RELEASE]
        if not shutil.which("git") or subprocess.run(archive, capture_output=True).returncode:
            raise Unavailable(
                f"git finds no commit {RELEASE[:7]} here; fetch the whole history, "
                f"or set {VARIABLE} to the Python of an install of it"
            )
        print(f"installing release {RELEASE[:7]} in {folder}", flush=True)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        pip = [folder / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, f"{source}[riichi]", *pins], check=True)
    (folder / "installed").touch()
