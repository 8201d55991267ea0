"""Timing, and building the C peers."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
DATA = HERE.parents[1] / "shared" / "data"


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least processor time that `work` takes, after one call to compile and warm it."""
    work()
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def build_c(source: str, folder: Path) -> Path:
    """Compile a C peer at its best for this machine."""
    program = folder / Path(source).stem
    compiler = os.environ.get("CC", "cc")
    command = [compiler, "-O3", "-march=native", HERE / source, "-o", program, "-lm"]
    subprocess.run(command, check=True)
    return program
