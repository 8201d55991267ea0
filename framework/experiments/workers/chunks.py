"""Cutting trials into chunks, and collecting their outcomes in order, a bounded few at a time."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ...errors import TazlabError, quoted
from ...jit.stop import StopFlag
from ..failures import RunFailed
from ..stats.tally import MAX_OUTCOME, is_masked, joined

MAX_CALL_TRIALS = 8192
MAX_CHUNK_CELLS = 1 << 18
# While one slow chunk holds up the count, the others may run this far ahead of it.
MAX_CHUNKS_A_SLOT = 256
MAX_CELLS_IN_FLIGHT = 1 << 26


class Job(Protocol):
    """What workers need of an experiment."""

    @property
    def columns(self) -> tuple[str, ...]: ...
    @property
    def least_chunk(self) -> int: ...

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]: ...


class Chunk(NamedTuple):
    rows: NDArray[Any]
    """The outcomes of some trials."""
    seconds: float
    versions: dict[str, str] | None = None
    """Those of the worker, if it is another process."""


class Pool(ABC):
    """Somewhere to run one experiment's chunks."""

    chunk_seconds = 0.1
    max_trials = MAX_CALL_TRIALS

    @abstractmethod
    def slots(self) -> int:
        """How many chunks can run at once, just now."""

    @abstractmethod
    def submit(self, seed: int, trials: range) -> Future[Chunk]: ...

    @abstractmethod
    def close(self) -> None:
        """Abandon what is running, promptly."""

    def collect(self, chunk: Future[Chunk]) -> Chunk:
        try:
            return chunk.result()
        except (BrokenExecutor, CancelledError) as error:
            raise RunFailed(
                f"the executor stopped: {str(error) or 'a chunk was cancelled'}"
            ) from None


def run_chunk(experiment: Job, seed: int, trials: range, stop: StopFlag) -> Chunk:
    began, parts = time.perf_counter(), []
    for start in range(0, len(trials), MAX_CALL_TRIALS):
        part = trials[start : start + MAX_CALL_TRIALS]
        rows = experiment.outcomes(seed, part, stop)
        if stop[0]:
            raise CancelledError
        parts.append(checked_outcomes(rows, part, experiment.columns))
    return Chunk(joined(parts), time.perf_counter() - began)


def checked_outcomes(outcomes: Any, trials: range, columns: tuple[str, ...]) -> NDArray[Any]:
    if is_masked(outcomes):  # What lies under a mask is no outcome, and may be anything.
        rows = checked_outcomes(outcomes.filled(0), trials, columns)
        mask = np.ma.getmaskarray(outcomes).reshape(rows.shape)
        return np.ma.array(rows, mask=mask) if mask.any() else rows
    rows = np.asarray(outcomes)
    rows = rows[:, None] if rows.ndim == 1 else rows
    if rows.shape != (len(trials), len(columns)):
        expected = len(trials), len(columns)
        raise TazlabError(f"outcomes need one row a trial: shape {expected}, not {rows.shape}")
    if rows.dtype.kind not in "biuf":
        raise TazlabError(f"outcomes must be numbers or truth values, not {rows.dtype.name}")
    if rows.dtype.kind == "f":
        rows = rows.astype(np.float64, copy=False)
    if rows.itemsize == 8 and not (sound := (rows <= MAX_OUTCOME) & (rows >= -MAX_OUTCOME)).all():
        row, column = np.argwhere(~sound)[0]
        raise TazlabError(
            f"outcome {quoted(columns[column])} of trial {trials[row]} is {rows[row, column]}; "
            "it must be a finite number, at most 2**53 in size, or be masked in a numpy.ma array"
        )
    return rows


def outcomes_in_order(
    experiment: Job, pool: Pool, seed: int, trials: range
) -> Generator[Chunk | None, None, None]:
    """Each chunk in trial order, with None ten times a second while there are none.

    Counting in order keeps a stopped run fair: a slow trial is never passed over for quick ones.
    """
    sent: deque[Future[Chunk]] = deque()
    running: set[Future[Chunk]] = set()
    unsent, size, in_flight = trials, 1, 0
    columns, least = len(experiment.columns), max(1, experiment.least_chunk)
    largest = min(pool.max_trials, MAX_CHUNK_CELLS // columns)
    try:
        while unsent or sent:
            slots = pool.slots()
            while unsent and len(running) < 2 * slots and len(sent) < MAX_CHUNKS_A_SLOT * slots:
                if in_flight * columns > MAX_CELLS_IN_FLIGHT and len(sent) >= 2 * slots:
                    break
                # Chunks shrink towards the end, so that all workers finish together.
                cut = max(1, min(size, len(unsent) // (2 * slots)))
                sent.append(pool.submit(seed, unsent[:cut]))
                running.add(sent[-1])
                unsent, in_flight = unsent[cut:], in_flight + cut
            finished, running = wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
            for chunk in finished:
                if not chunk.cancelled() and chunk.exception() is None:
                    rows, seconds, _ = chunk.result()
                    fitting = int(len(rows) * pool.chunk_seconds / max(seconds, 1e-9))
                    size = max(least, min(fitting, max(size, 8 * len(rows)), largest))
            if not (sent and sent[0].done()):
                yield None
            while sent and sent[0].done():
                oldest = pool.collect(sent.popleft())
                in_flight -= len(oldest.rows)
                yield oldest
    finally:
        for chunk in sent:
            chunk.cancel()
