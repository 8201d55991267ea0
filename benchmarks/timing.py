"""Timing, and building the C peers."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
DATA = HERE.parents[1] / "shared" / "data"


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least processor time that `work` takes, after one call to compile and warm it."""
    work()
    return min(seconds(work) for _ in range(repeats))


def side_by_side(*works: Callable[[], object], rounds: int = 25) -> list[float]:
    """Each one's median processor time. They take turns, since a shared machine's speed drifts."""
    times = [[seconds(work) for work in works] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def build_c(source: str, folder: Path, *flags: str) -> Path:
    """Compile a C peer at its best for this machine."""
    program = folder / Path(source).stem
    compiler = os.environ.get("CC", "cc")
    command = [compiler, "-O3", "-march=native", *flags, HERE / source, "-o", program, "-lm"]
    subprocess.run(command, check=True)
    return program
