"""A real Dask scheduler and workers on this machine, for the benchmark and the tests."""

import contextlib
import socket
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


class Cluster:
    def __init__(self) -> None:
        port = free_port()
        self.address = f"tcp://{HOST}:{port}"
        self.processes: list[subprocess.Popen[bytes]] = []
        self.scheduler = self._start("scheduler", "--port", str(port))

    def add_worker(self, **options: Any) -> subprocess.Popen[bytes]:
        """One process with one thread."""
        words = self.address, "--nthreads", "1", "--no-nanny", "--worker-port", str(free_port())
        return self._start("worker", *words, **options)

    def _start(self, role: str, *words: str, **options: Any) -> subprocess.Popen[bytes]:
        # Even without a dashboard Dask serves HTTP, by default on every interface.
        local = "--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:{free_port()}"
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *words, *local]
        options.setdefault("cwd", Path(__file__).parents[1])
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        return self.processes[-1]


@contextlib.contextmanager
def loopback_cluster(workers: int) -> Iterator[Cluster]:
    from distributed import Client

    cluster = Cluster()
    try:
        for _ in range(workers):
            cluster.add_worker()
        with Client(cluster.address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()
