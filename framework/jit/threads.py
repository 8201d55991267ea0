"""How many threads to compute on."""

import os

from ..errors import whole_number

MAX_WORKERS = 1024


def worker_count(workers: int | None) -> int:
    """`workers`, or for None the cores that this process may use."""
    if workers is not None:
        return whole_number(workers, "the number of workers", 1, MAX_WORKERS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
