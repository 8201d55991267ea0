"""One sitting at a result: its options, its files, its workers and its progress bar."""

import contextlib
import os
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, Self, TypedDict

from numpy.typing import NDArray

from ..errors import TazlabError
from ..io.figures import check_plot_path
from ..io.files import PathLike
from ..io.progress import Progress, in_notebook, progress_bar
from ..jit.stop import StopFlag
from ..rng.seeds import FIRST_PILOT_TRIAL
from .experiment import Experiment
from .stats.estimates import DEFAULT_CONFIDENCE, checked_fraction
from .stats.tally import Tally, joined
from .store.count import Count
from .store.record import Content, Record, ctrl_c_held
from .workers.chunks import Chunk, Job, Pool, checked_outcomes, outcomes_in_order
from .workers.pools import open_pool, worker_count


class RunOptions(TypedDict, total=False):
    """How to run. Every experiment's function passes these on to `run`."""

    seed: int | None
    workers: int | None
    confidence: float
    progress: Progress | bool | None
    out: PathLike | None
    csv: PathLike | None
    plot: PathLike | None
    scheduler: str | None
    executor: Any


def checked_options(options: RunOptions, *other_files: PathLike | None) -> float:
    """Refuse bad options before any work, and return the confidence."""
    if unknown := options.keys() - RunOptions.__optional_keys__:
        raise TypeError(f"run() got an unexpected keyword argument {min(unknown)!r}")
    worker_count(options.get("workers"))
    files = *map(options.get, ("out", "csv", "plot")), *other_files
    paths: list[Any] = [path for path in files if path is not None]
    if not all(map(os.fspath, paths)):
        raise TazlabError("the name of a file to write is empty")
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise TazlabError("the result, the rows and the plot each need a file of their own")
    if (plot := options.get("plot")) is not None:
        check_plot_path(plot)
    return checked_fraction(options.get("confidence", DEFAULT_CONFIDENCE), "the confidence")


def wanted_progress(options: RunOptions) -> Progress | bool:
    """A notebook gets a bar unless it declines one."""
    progress = options.get("progress")
    return in_notebook() if progress is None else progress


class Session(contextlib.ExitStack):
    """The workers and the progress bar start only if there are trials to run."""

    def __init__(self, content: Content, options: RunOptions) -> None:
        super().__init__()
        self.record, self._options = Record(content, options.get("seed") is not None), options
        self._pool: tuple[Job, Pool] | None = None
        self._progress: Progress | bool | None = wanted_progress(options)

    def __enter__(self) -> Self:
        self.enter_context(self.record.kept_in(self._options.get("out")))
        self.callback(self._close_pool)
        return self

    def pilot(self, experiment: Experiment[Any], tally: Tally, trials: int) -> None:
        """Bring a tally up to so many trials, which no result will count."""
        self.record.begin()
        for _, chunk in self.chunks(experiment, range(tally.trials, trials), FIRST_PILOT_TRIAL):
            tally.add(chunk.rows)

    def count(self, count: Count, trials: int, quietly: bool = False) -> None:
        """Bring a count up to so many trials."""
        held = count.tally.trials
        first = self.first_needed(count.columns, held)
        self.plan([count], trials, quietly)
        for start, chunk in self.chunks(count.experiment, range(first, count.saved.planned)):
            count.note_worker(start, chunk.versions)
            with self.record.adding(start, chunk.rows):
                count.add(start, chunk.rows)

    def first_needed(self, columns: Sequence[str], held: int) -> int:
        """Trials that the CSV lacks are run again, though they are counted only once."""
        csv = self._options.get("csv")
        return held if csv is None else min(held, self.record.open_rows(csv, columns, held))

    def plan(self, counts: Sequence[Count], trials: int, quietly: bool = False) -> None:
        held, out = max(count.tally.trials for count in counts), self.record.out
        if held > trials and not quietly:
            warnings.warn(f"{out} already holds {held:,} trials; all are reported", stacklevel=1)
        for count in counts:
            count.saved.planned = max(trials, count.tally.trials)
            if out is not None and count.tally.trials < trials:
                count.note_versions(out)
        self.record.begin()

    def retry(self, count: Count) -> None:
        """After a rise in effort, run again the trials that were left undecided."""
        listed = count.to_retry()
        if not (listed or count.must_recount):
            return
        count.note_versions(self.record.out)
        self.record.content.saved.csv = None  # Some of its rows will be wrong.
        self.record.begin()
        if count.must_recount:
            # Another version of the solver leaves other trials undecided, so none can be trusted
            # to be among those counted, and the count starts again.
            message = f"{self.record.out} does not list its undecided trials, so all are run again"
            warnings.warn(message, stacklevel=1)
            fresh = count.afresh()
            for first, chunk in self.chunks(count.experiment, range(count.tally.trials)):
                fresh.add(first, chunk.rows)
            with ctrl_c_held():
                count.adopt(fresh)
            return
        for first, chunk in self.chunks(_Listed(count.experiment, listed), range(len(listed))):
            with ctrl_c_held():
                for trial, row in zip(listed[first:], chunk.rows, strict=False):
                    count.replace(trial, row)

    def chunks(self, job: Job, trials: range, offset: int = 0) -> Iterator[tuple[int, Chunk]]:
        """Each chunk with its first trial, with saving and progress in between."""
        if not trials:
            return
        done, numbers = trials.start, range(offset + trials.start, offset + trials.stop)
        chunks = outcomes_in_order(
            job, self._pool_for(job), self.record.content.saved.seed, numbers
        )
        self.callback(chunks.close)
        self._report(done, trials.stop)
        for chunk in chunks:
            if chunk is not None:
                yield done, chunk
                done += len(chunk.rows)
            self.record.save_when_due()
            self._report(done, trials.stop)

    def _report(self, done: int, planned: int) -> None:
        if self._progress is True:
            self._progress = self.enter_context(progress_bar("trials"))
        if self._progress:
            self._progress(done, planned)

    def _pool_for(self, job: Job) -> Pool:
        if self._pool is None or self._pool[0] is not job:
            self._close_pool()
            get = self._options.get
            self._pool = job, open_pool(job, get("workers"), get("scheduler"), get("executor"))
        return self._pool[1]

    def _close_pool(self) -> None:
        if self._pool:
            self._pool[1].close()
        self._pool = None


class _Listed:
    """Some of an experiment's trials, numbered afresh."""

    least_chunk = 1

    def __init__(self, experiment: Experiment[Any], trials: list[int]) -> None:
        self.columns, self._experiment, self._trials = experiment.columns, experiment, trials

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        alone = [range(trial, trial + 1) for trial in self._trials[trials.start : trials.stop]]
        rows = (self._experiment.outcomes(seed, one, stop) for one in alone)
        return joined([checked_outcomes(row, alone[0], self.columns) for row in rows])
