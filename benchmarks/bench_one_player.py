"""The one-player solver beside `one_player_baseline.c`, on all of four-player mahjong.

Both use every core, one after the other, and are timed by the clock from start to end. The whole
game takes some minutes; `python -m benchmarks.bench_one_player 3` solves three draws.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tazlab.evaluators import find_evaluator, mahjong
from tazlab.framework import sample_tazs

from .timing import build_c, side_by_side


def timed(*command: object) -> tuple[str, float, float]:
    """What a command prints, its seconds, and its peak memory in GB."""
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        printed = process.stdout.read()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss * 1024 / 1e9
    return printed, time.perf_counter() - began, peak


def main(draws: int = 18) -> None:
    hands, chance = sample_tazs("four-player", 13, 100_000, seed=1), find_evaluator("chance")
    own, peer = side_by_side(lambda: chance(hands), lambda: mahjong.acceptance(hands), rounds=5)
    print(f"chance: {own * 10:.2f} µs a hand, {own / peer:.1f} times as long as its acceptance")

    solve = Path(sys.executable).with_name("tazlab"), "taz", "solve", "--json", "--size"
    timed(*solve, 7, "--draws", 1)  # It compiles.
    printed, own, own_peak = timed(*solve, 13, "--draws", draws)
    with tempfile.TemporaryDirectory() as folder:
        baseline = build_c("one_player_baseline.c", Path(folder), "-fopenmp")
        lines, peer, peer_peak = timed(baseline, 3, 9, 7, 13, draws)
    means = [float(line.split()[1]) for line in lines.splitlines()]
    np.testing.assert_allclose(json.loads(printed)["mean"], means, rtol=1e-6)
    print(f"{draws} draws, the same means: tazlab {own:.0f} s and {own_peak:.2f} GB")
    print(f"the baseline {peer:.0f} s and {peer_peak:.2f} GB: {peer / own:.2f} times as fast")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
