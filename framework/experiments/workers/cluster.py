"""Running chunks of an experiment's trials on a Dask cluster."""

import contextlib
import logging
import math
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from typing import Any

from ...errors import TazlabError, import_extra, quoted
from ..failures import RunFailed
from ..versions import versions
from .chunks import MAX_CHUNK_CELLS, Chunk, Job, Pool
from .pickled_job import PickledJob, abandon, check_versions, pickled_job

CONNECT_SECONDS = 8
CHUNK_SECONDS = 1.0
# Chunks lengthen on a large cluster, so that the scheduler's load does not grow with it.
CHUNKS_A_SECOND = 20
_RECOUNT_SECONDS = 1.0
_PATIENCE_SECONDS = 10
_CLOSE_SECONDS = 0.3


def chunk_seconds(slots: int) -> float:
    return max(CHUNK_SECONDS, slots / CHUNKS_A_SECOND)


class DaskPool(Pool):
    """Workers may come and go: Dask runs a lost chunk again, and it gives the same rows."""

    max_trials = MAX_CHUNK_CELLS

    def __init__(self, experiment: Job, client_or_address: Any) -> None:
        self._job = pickled_job(experiment)
        self._owns_client = isinstance(client_or_address, str)
        self._client = _connect(client_or_address) if self._owns_client else client_or_address
        self._slots, self._counted, self._last_staffed = 0, -math.inf, time.monotonic()
        try:
            with self._failures_explained():
                self._check_versions()
                self._executor = self._client.get_executor(pure=False)
                # A task, not scattered data, so that it outlives the workers that hold it.
                with warnings.catch_warnings(action="ignore"):  # Dask frowns on a large task.
                    self._sent = self._client.submit(_unchanged, self._job, pure=False)
        except BaseException:
            self.close()
            raise

    def slots(self) -> int:
        now = time.monotonic()
        if now - self._counted >= _RECOUNT_SECONDS:
            with self._failures_explained():
                self._slots, self._counted = sum(self._client.nthreads().values()), now
            self.chunk_seconds = chunk_seconds(self._slots)
            if self._slots:
                self._last_staffed = now
            elif now - self._last_staffed > _PATIENCE_SECONDS:
                self._last_staffed = math.inf
                warnings.warn("the scheduler has no workers; waiting for one", stacklevel=1)
        return max(1, self._slots)

    def submit(self, seed: int, trials: range) -> Future[Chunk]:
        with self._failures_explained():
            return self._executor.submit(PickledJob.run, self._sent, seed, trials)

    def collect(self, chunk: Future[Chunk]) -> Chunk:
        try:
            return chunk.result()
        except Exception as error:
            if isinstance(error, CancelledError) or type(error).__module__.startswith(
                "distributed"
            ):
                raise _cluster_failure(error) from None
            raise

    def close(self) -> None:
        def leave() -> None:
            with contextlib.suppress(Exception):
                self._client.run(abandon, self._job.token, on_error="ignore")
            if self._owns_client:
                with contextlib.suppress(Exception):
                    self._client.close()

        # A dead worker or scheduler must not hold up the result, or Ctrl-C.
        leaving = threading.Thread(target=leave, daemon=True)
        leaving.start()
        leaving.join(_CLOSE_SECONDS)

    def _check_versions(self) -> None:
        """Check the workers that are there now. One that joins later checks itself."""
        missing = {"tazlab": "missing or too old"}
        try:
            found = {
                "the scheduler": self._client.run_on_scheduler(versions)
            }  # It unpickles tasks.
        except ImportError:
            found = {"the scheduler": missing}
        for address, theirs in self._client.run(versions, on_error="return").items():
            if isinstance(theirs, dict | ImportError):  # Any other error is a worker leaving.
                found[f"the worker at {address}"] = theirs if isinstance(theirs, dict) else missing
        for who, theirs in found.items():
            check_versions(who, theirs, self._job.versions)

    @contextlib.contextmanager
    def _failures_explained(self) -> Iterator[None]:
        try:
            yield
        except TazlabError:
            raise
        except Exception as error:  # Dask has no one class for a lost connection.
            raise _cluster_failure(error) from None


def _connect(address: str) -> Any:
    if not address.strip():
        raise TazlabError("the scheduler's address is empty; give one like tcp://127.0.0.1:8786")
    distributed = import_extra("distributed", "cluster")
    # What goes wrong is told in one line, where Dask would log a traceback for each attempt.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        cause = f"no answer in {CONNECT_SECONDS} s" if isinstance(error, OSError) else error
        raise TazlabError(
            f"cannot reach a Dask scheduler at {quoted(address, 80)}: {cause}"
        ) from None


def _cluster_failure(error: BaseException) -> RunFailed:
    if type(error).__name__ == "KilledWorker":
        return RunFailed(
            "one chunk of trials was lost with several workers in turn; see their logs"
        )
    return RunFailed(f"lost the Dask scheduler ({type(error).__name__})")


def _unchanged(job: PickledJob) -> PickledJob:
    return job
