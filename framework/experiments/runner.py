"""Runs an experiment's trials in chunks, and counts them in order."""

import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, TypedDict, Unpack

from numpy.typing import NDArray

from ..errors import TazlabError, whole_number
from ..stopping import StopFlag, new_stop_flag
from .definition import Experiment, Result
from .seeds import FIRST_PILOT_TRIAL, checked_seed
from .statistics import DEFAULT_CONFIDENCE, checked_fraction, trials_for_precision
from .tally import Tally

CHUNK_SECONDS = 0.1
MAX_CHUNK = 8192
MAX_WORKERS = 1024
PILOT_TRIALS = 2000


class RunOptions(TypedDict, total=False):
    """How to run. Every experiment's function passes these on to `run`."""

    seed: int | None
    workers: int | None
    confidence: float
    progress: Callable[[int, int], None] | None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `result` covers an unbroken run of trials from the first, or is None."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


def worker_count(workers: int | None) -> int:
    """`workers`, or for None the cores that this process may use."""
    if workers is not None:
        return whole_number(workers, "the number of workers", 1, MAX_WORKERS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(
    experiment: Experiment[Result],
    trials: int | None = None,
    *,
    precision: float | None = None,
    **options: Unpack[RunOptions],
) -> Result:
    """Run trials 0 to `trials` - 1, or as many as a pilot says that `precision` needs.

    `precision` is a half-width for the rate of the first column.
    """
    if (trials is None) == (precision is None):
        raise TazlabError("give either a number of trials or a precision")
    seed = checked_seed(options.get("seed"))
    confidence = checked_fraction(options.get("confidence", DEFAULT_CONFIDENCE), "the confidence")
    tally = Tally(experiment.columns, experiment.pairs, experiment.joint)
    try:
        if precision is not None:
            checked_fraction(precision, "the precision")
            pilot = Tally(experiment.columns, experiment.pairs, experiment.joint)
            numbers = range(FIRST_PILOT_TRIAL, FIRST_PILOT_TRIAL + PILOT_TRIALS)
            _count(experiment, seed, numbers, pilot, options)
            successes = pilot.sum(experiment.columns[0])
            trials = trials_for_precision(successes, pilot.trials, precision, confidence)
        trials = whole_number(trials, "the number of trials", 1, FIRST_PILOT_TRIAL)
        _count(experiment, seed, range(trials), tally, options)
    except KeyboardInterrupt:
        so_far = experiment.summarize(tally, seed, confidence) if tally.trials else None
        raise Interrupted(so_far) from None
    return experiment.summarize(tally, seed, confidence)


def _timed(
    experiment: Experiment[Any], seed: int, chunk: range, stop: StopFlag
) -> tuple[NDArray[Any], float]:
    began = time.perf_counter()
    return experiment.outcomes(seed, chunk, stop), time.perf_counter() - began


def _count(
    experiment: Experiment[Any], seed: int, trials: range, tally: Tally, options: RunOptions
) -> None:
    workers, progress = worker_count(options.get("workers")), options.get("progress")
    stop, pool = new_stop_flag(), ThreadPoolExecutor(workers)
    chunks: deque[Future[tuple[NDArray[Any], float]]] = deque()
    unsent, size = trials, 1
    try:
        while unsent or chunks:
            running = [chunk for chunk in chunks if not chunk.done()]
            while unsent and len(running) < 2 * workers and len(chunks) < 64 * workers:
                cut = max(1, min(size, len(unsent) // (2 * workers)))
                chunks.append(pool.submit(_timed, experiment, seed, unsent[:cut], stop))
                running.append(chunks[-1])
                unsent = unsent[cut:]
            wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
            while chunks and chunks[0].done():
                rows, seconds = chunks.popleft().result()
                tally.add(rows)
                fitting = int(len(rows) * CHUNK_SECONDS / max(seconds, 1e-9))
                size = max(1, min(fitting, 4 * size, MAX_CHUNK))
            if progress:
                progress(tally.trials, len(trials))
    finally:
        stop[0] = 1
        pool.shutdown(wait=False, cancel_futures=True)
