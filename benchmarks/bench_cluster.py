"""Dask beside threads, memory beside the number of deals, and the cost of a billion deals."""

import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from distributed import Client

from benchmarks.loopback import loopback_cluster
from benchmarks.timing import best_seconds
from tazlab import solitaire
from tazlab.framework.experiments import Tally
from tazlab.framework.experiments.workers.chunks import MAX_CHUNK_CELLS
from tazlab.framework.experiments.workers.cluster import chunk_seconds

BILLION = 10**9
# A child's peak memory starts from its parent's, so the parent must be small.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _timed(deals: int, **options: Any) -> tuple[float, int]:
    turtle, began = solitaire.load_layout("turtle"), time.perf_counter()
    successes = solitaire.win_rate(turtle, deals, seed=1, **options).successes
    return time.perf_counter() - began, successes


def _peak_megabytes(deals: int) -> float:
    program = str(Path(sys.executable).with_name("tazlab"))
    command = [program, "solitaire", "winrate", "turtle", "--deals", str(deals), "--seed", "1"]
    peak = subprocess.check_output([sys.executable, "-c", _LAUNCHER, *command])
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def _deals_counted_a_second() -> float:
    """How fast the client can add up outcomes, which limits a cluster of any size."""
    tally, rows = Tally(("won", "undecided")), np.random.default_rng(1).random((10**5, 2)) < 0.5
    return len(rows) / best_seconds(lambda: tally.add(rows))


def _tasks_done(dask_worker: Any) -> int:
    return dask_worker.state.executed_count


def main(seconds: float = 60) -> None:
    _timed(100)
    deals = int(20_000 * seconds / _timed(20_000, workers=2)[0])
    few, many = (_peak_megabytes(count) for count in (deals // 50, deals // 5))
    print(
        f"peak memory: {few:.0f} MB at {deals // 50:,} deals, {many:.0f} MB at ten times as many: "
        f"{many / few - 1:+.1%} (target: within 10%)"
    )

    threads, expected = _timed(deals, workers=2)
    with (
        loopback_cluster(2) as cluster,
        Client(cluster.address, set_as_default=False) as client,
    ):
        _timed(2000, scheduler=cluster.address)  # The workers load their kernels.
        scheduler = psutil.Process(cluster.scheduler.pid)

        def counters() -> tuple[float, float, int]:
            tasks = sum(client.run(_tasks_done).values())
            return sum(scheduler.cpu_times()[:2]), time.process_time(), tasks

        before = counters()
        dask, successes = _timed(deals, scheduler=cluster.address)
        busy, counting, chunks = (now - then for now, then in zip(counters(), before, strict=True))
    assert successes == expected
    print(f"two threads: {deals:,} deals in {threads:.1f} s")
    print(f"two Dask workers: {dask:.1f} s, {threads / dask:.0%} of two threads (target: 85%)")
    print(
        f"processor time a chunk, idling included, over {chunks} chunks: "
        f"scheduler {1000 * busy / chunks:.1f} ms, client {1000 * counting / chunks:.1f} ms"
    )

    a_core, limit = deals / dask / 2, _deals_counted_a_second()
    print(f"deals a second: {a_core:,.0f} solved by a core, {limit:,.0f} counted by the client")
    print(f"a billion turtle deals take {BILLION / a_core / 3600:.1f} core-hours; extrapolated:")
    for cores in (2, 16, 128, 1024):
        rate = min(cores * a_core, limit)
        chunk = min(a_core * chunk_seconds(cores), MAX_CHUNK_CELLS // 2)
        print(
            f"{cores:6,} cores: {BILLION / rate / 60:7.1f} min, with the scheduler using "
            f"{rate / chunk * busy / chunks:.0%} of a core and the client {rate / limit:.0%}"
        )
