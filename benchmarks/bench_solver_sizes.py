"""The solver's slowest deals, and its time and memory by size."""

import multiprocessing
import re
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tazlab import solitaire
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire.solver import NO_LIMIT, WON
from tazlab.solitaire.solver.four_tile.proof_log import new_log
from tazlab.solitaire.solver.four_tile.search import decide_rows
from tazlab.solitaire.solver.four_tile.workspace import new_workspace
from tazlab.solitaire.solver.verdict import Findings

SEED = 20261225
BATCH = 1000


def turtles(tiles: int) -> solitaire.Layout:
    """The far half of the turtle, the turtle, or two turtles that share their faces."""
    turtle = solitaire.load_layout("turtle").positions
    if tiles == 72:
        return solitaire.Layout(turtle[np.argsort(turtle[:, 1], kind="stable")[:72]])
    return solitaire.Layout(np.vstack([turtle + (40 * n, 0, 0) for n in range(tiles // 144)]))


def time_each_deal(layout: solitaire.Layout, deals: int) -> Iterator[tuple[float, bool]]:
    work, stop = new_workspace(layout), new_stop_flag()
    found = Findings(np.empty(1, np.int8), np.empty(1, np.int64), np.empty((1, 0), np.int16))
    log, wanted = new_log(work, 0), np.ones(1, np.bool_)
    for first in range(0, deals, BATCH):
        batch = solitaire.random_deals(layout, BATCH, SEED, first=first)
        decide_rows(work, log, batch[:0], wanted, NO_LIMIT, stop, found)
        for faces in batch:
            began = time.process_time()
            decide_rows(work, log, faces[None], wanted, NO_LIMIT, stop, found)
            yield time.process_time() - began, found.verdicts[0] == WON


def report_size(tiles: int, deals: int) -> None:
    layout = turtles(tiles)
    seconds, won = np.fromiter(time_each_deal(layout, deals), (float, 2)).T
    workspace = new_workspace(layout).nbytes
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    mean, median, rare = 1e6 * seconds.mean(), *1e6 * np.quantile(seconds, [0.5, 0.999])
    print(
        f"{tiles} tiles, {deals:,} deals, {won.mean():.1%} winnable: mean {mean:,.0f} µs, "
        f"median {median:,.0f} µs, 99.9% under {rare:,.0f} µs, "
        f"slowest {1e3 * seconds.max():,.1f} ms (index {seconds.argmax()}); "
        f"workspace {workspace / 1e6:.2f} MB, process {int(peak) / 1e3:.0f} MB",
        flush=True,
    )


def main() -> None:
    for tiles, deals in ((72, 100_000), (144, 100_000), (288, 5_000)):
        solitaire.win_rate(turtles(tiles), 1, seed=SEED)  # Compiling would count as memory.
        process = multiprocessing.get_context("spawn").Process(
            target=report_size, args=(tiles, deals)
        )
        process.start()
        process.join()
