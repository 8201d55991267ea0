"""Runs an experiment: plans its trials, counts them in order, and keeps the result."""

import contextlib
import os
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from ..errors import TazlabError, whole_number
from ..figures import check_plot_path
from ..files import PathLike
from ..progress import Progress, progress_bar
from ..rng.seeds import FIRST_PILOT_TRIAL
from .experiment import Experiment, Result, new_tally
from .failures import Interrupted as Interrupted
from .failures import RunFailed
from .stats.estimates import DEFAULT_CONFIDENCE, checked_fraction, checked_precision, planned_trials
from .store.record import Record
from .store.result_file import UNDECIDED
from .workers.chunks import Chunk, Pool, outcomes_in_order
from .workers.pools import open_pool
from .workers.pools import worker_count as worker_count

if TYPE_CHECKING:
    from .function import Outcomes, Summary

PILOT_TRIALS = 2000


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


@overload
def run(
    experiment: Experiment[Result],
    trials: int | None = None,
    *,
    precision: float | None = None,
    **options: Unpack[RunOptions],
) -> Result: ...
@overload
def run(
    experiment: "Outcomes",
    trials: int | None = None,
    *,
    precision: float | None = None,
    **options: Unpack[RunOptions],
) -> "Summary": ...
def run(
    experiment: "Experiment[Any] | Outcomes",
    trials: int | None = None,
    *,
    precision: float | None = None,
    **options: Unpack[RunOptions],
) -> Any:
    """Run trials 0 to `trials` - 1, or as many as a pilot says that `precision` needs.

    `experiment` is an `Experiment`, or a function from a seed and a range of trials to outcomes.
    `precision` is a half-width for the mean of the first outcome; a miss gives a warning.

    `out` names a result file to keep, resume or extend; `csv` a file with one row a trial; and
    `plot` a picture. Trials run on `workers` threads, unless `scheduler` gives the address of a
    Dask scheduler, or `executor` a Dask client or any `concurrent.futures.Executor`.
    `progress` is True for a bar on a terminal, or a function of the trials done and planned.
    """
    _check_options(options)
    if (trials is None) == (precision is None):
        raise TazlabError("give either a number of trials or a precision")
    if precision is None:
        trials = whole_number(trials, "the number of trials", 1, FIRST_PILOT_TRIAL)
    else:
        precision = checked_precision(precision)
    confidence = checked_fraction(options.get("confidence", DEFAULT_CONFIDENCE), "the confidence")
    if not isinstance(experiment, Experiment):
        from .function import FunctionExperiment

        experiment = FunctionExperiment(experiment)
        options.setdefault("progress", True)
    record, plot = Record(experiment, options.get("seed"), confidence), options.get("plot")
    record.keeps_history = plot is not None

    try:
        with record.kept_in(options.get("out"), options.get("csv")), _Run(record, options) as going:
            going.count(trials or going.plan(precision or 0))
        if precision is not None:
            _warn_if_missed(record, precision)
        if plot is not None:
            _plot(record, plot)
    except KeyboardInterrupt:
        raise Interrupted(_result(record)) from None
    except RunFailed as failure:
        failure.result = _result(record)
        raise
    return _result(record)


def _check_options(options: RunOptions) -> None:
    if unknown := options.keys() - RunOptions.__optional_keys__:
        raise TypeError(f"run() got an unexpected keyword argument {min(unknown)!r}")
    worker_count(options.get("workers"))
    paths = [path for name in ("out", "csv", "plot") if (path := options.get(name)) is not None]
    if not all(map(os.fspath, paths)):
        raise TazlabError("the name of a file to write is empty")
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise TazlabError("the result, the rows and the plot each need a file of their own")
    if (plot := options.get("plot")) is not None:
        check_plot_path(plot)


def _warn_if_missed(record: Record, precision: float) -> None:
    if (headline := record.headline()) is None:
        return
    reached = (headline.high - headline.low) / 2
    if reached <= precision:
        return
    message = f"the interval's half-width is {reached:.3g}, and misses the precision {precision:g}"
    tally = record.tally
    if UNDECIDED in tally.columns and (undecided := tally.sum(UNDECIDED)):
        message += f"; {undecided:,} undecided trials widen it, and a higher --effort decides more"
    else:
        message += f"; the pilot misjudged the spread, so ask for over {tally.trials:,} trials"
    warnings.warn(message, stacklevel=3)


def _result(record: Record) -> Any:
    if not record.tally.trials:
        return None
    return record.experiment.summarize(record.tally, record.saved.seed, record.saved.confidence)


def _plot(record: Record, path: PathLike) -> None:
    from .plots import plot_run

    try:
        plot_run(record.experiment, record.tally, record.saved, path)
    except TazlabError as error:
        raise RunFailed(str(error)) from None


class _Run(contextlib.ExitStack):
    """Holds the workers and the progress bar, which start only if there are trials to run."""

    def __init__(self, record: Record, options: RunOptions) -> None:
        super().__init__()
        self._record, self._options = record, options
        self._pool: Pool | None = None
        self._progress: Progress | None = None

    def plan(self, precision: float) -> int:
        """The trials that `precision` needs. Stopping on the interval itself would bias it."""
        record, saved = self._record, self._record.saved
        asked = {"precision": precision, "confidence": saved.confidence}
        if not (saved.pilot and asked.items() <= saved.pilot.items()):
            record.save()
            pilot = new_tally(record.experiment)
            for _, chunk in self._outcomes(range(PILOT_TRIALS), FIRST_PILOT_TRIAL):
                pilot.add(chunk.rows)
            needed = planned_trials(pilot, precision, saved.confidence)
            needed = whole_number(needed, "the trials for this precision", 1, FIRST_PILOT_TRIAL)
            saved.pilot = {**asked, "trials_needed": needed}
        return saved.pilot["trials_needed"]

    def count(self, trials: int) -> None:
        record = self._record
        if (held := record.tally.trials) > trials:
            out = self._options.get("out")
            warnings.warn(f"{out} already holds {held:,} trials; all are reported", stacklevel=1)
        record.saved.planned = max(trials, held)
        record.note_versions()
        record.save()
        for first, chunk in self._outcomes(range(record.first_needed, record.saved.planned)):
            record.note_worker(first, chunk.versions)
            record.add(first, chunk.rows)

    def _outcomes(self, trials: range, offset: int = 0) -> Iterator[tuple[int, Chunk]]:
        """Each chunk with its first trial, with saving and progress in between."""
        if not trials:
            return
        record, done = self._record, trials.start
        numbers = range(offset + trials.start, offset + trials.stop)
        chunks = outcomes_in_order(record.experiment, self._started(), record.saved.seed, numbers)
        self.callback(chunks.close)
        self._report(done, trials.stop)
        for chunk in chunks:
            if chunk is not None:
                yield done, chunk
                done += len(chunk.rows)
            record.save_when_due()
            self._report(done, trials.stop)

    def _report(self, done: int, planned: int) -> None:
        if self._progress:
            self._progress(done, planned)

    def _started(self) -> Pool:
        if self._pool is None:
            get = self._options.get
            self._pool = open_pool(
                self._record.experiment, get("workers"), get("scheduler"), get("executor")
            )
            self.callback(self._pool.close)
            progress = get("progress") or None
            self._progress = (
                self.enter_context(progress_bar("trials")) if progress is True else progress
            )
        return self._pool
