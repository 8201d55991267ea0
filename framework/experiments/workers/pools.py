"""Running chunks of an experiment's trials on threads, or on a `concurrent.futures` executor."""

from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from typing import Any

from ...errors import TazlabError
from ...jit.stop import new_stop_flag
from ...jit.threads import worker_count
from ..failures import RunFailed
from .chunks import MAX_CHUNK_CELLS, Chunk, Job, Pool, run_chunk


def open_pool(experiment: Job, workers: int | None, scheduler: str | None, executor: Any) -> Pool:
    if scheduler is not None and executor is not None:
        raise TazlabError("give a scheduler or an executor, not both")
    slots = worker_count(workers)
    if scheduler is not None or hasattr(executor, "get_executor"):
        from .cluster import DaskPool

        return DaskPool(experiment, executor or scheduler)
    if executor is None:
        return ThreadPool(experiment, slots, None)
    if not hasattr(executor, "submit"):
        raise TazlabError("the executor must be a concurrent.futures.Executor or a Dask client")
    if workers is None:
        slots = getattr(executor, "_max_workers", slots)
    if isinstance(executor, ThreadPoolExecutor):
        return ThreadPool(experiment, slots, executor)
    return ExecutorPool(experiment, slots, executor)


class ThreadPool(Pool):
    def __init__(self, experiment: Job, slots: int, lent: Executor | None) -> None:
        self._experiment, self._slots, self._lent = experiment, slots, lent
        self._threads = lent or ThreadPoolExecutor(slots)
        self._stop = new_stop_flag()

    def slots(self) -> int:
        return self._slots

    def submit(self, seed: int, trials: range) -> Future[Chunk]:
        return self._threads.submit(run_chunk, self._experiment, seed, trials, self._stop)

    def close(self) -> None:
        self._stop[0] = 1
        if not self._lent:
            self._threads.shutdown(wait=False, cancel_futures=True)


class ExecutorPool(Pool):
    """Other processes, of which nothing is known: each chunk carries the experiment."""

    chunk_seconds = 0.5
    max_trials = MAX_CHUNK_CELLS

    def __init__(self, experiment: Job, slots: int, executor: Executor) -> None:
        from .pickled_job import pickled_job

        self._job, self._slots, self._executor = pickled_job(experiment), slots, executor

    def slots(self) -> int:
        return self._slots

    def submit(self, seed: int, trials: range) -> Future[Chunk]:
        try:
            return self._executor.submit(self._job.run, seed, trials)
        except BrokenExecutor as error:
            raise RunFailed(f"the executor stopped: {error}") from None

    def close(self) -> None:
        """The executor is the caller's, and its running chunks cannot be reached."""
