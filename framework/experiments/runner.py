"""Runs an experiment: plans its trials, counts them in order, and keeps the result."""

import warnings
from typing import TYPE_CHECKING, Any, Unpack, overload

from ..errors import TazlabError, whole_number
from ..io.files import PathLike
from ..rng.seeds import FIRST_PILOT_TRIAL
from .experiment import Experiment, Result, new_tally
from .failures import Interrupted as Interrupted
from .failures import after_the_work, result_kept
from .session import RunOptions as RunOptions
from .session import Session, checked_options
from .stats.estimates import checked_precision, planned_trials
from .store.count import Count
from .store.result_file import UNDECIDED

if TYPE_CHECKING:
    from .function import Outcomes, Summary

PILOT_TRIALS = 2000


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
    confidence = checked_options(options)
    if (trials is None) == (precision is None):
        raise TazlabError("give either a number of trials or a precision")
    if precision is None:
        trials = whole_number(trials, "the number of trials", 1, FIRST_PILOT_TRIAL)
    else:
        precision = checked_precision(precision)
    if not isinstance(experiment, Experiment):
        from .function import FunctionExperiment

        experiment = FunctionExperiment(experiment)
        options.setdefault("progress", True)
    count, plot = Count(experiment, options.get("seed"), confidence), options.get("plot")
    count.keeps_history = plot is not None

    with result_kept(count.result):
        with Session(count, options) as session:
            session.retry(count)
            session.count(count, trials or _planned(session, count, precision or 0))
        if precision is not None:
            _warn_if_missed(count, precision)
        plot_count(count, plot)
    return count.result()


def plot_count(count: Count, path: PathLike | None) -> None:
    if path is not None:
        from .plots import plot_run

        with after_the_work():
            plot_run(count.experiment, count.tally, count.saved, path)


def _planned(session: Session, count: Count, precision: float) -> int:
    """The trials that `precision` needs. Stopping on the interval itself would bias it."""
    saved = count.saved
    asked = {"precision": precision, "confidence": saved.confidence}
    if not (saved.pilot and asked.items() <= saved.pilot.items()):
        pilot = new_tally(count.experiment)
        session.pilot(count.experiment, pilot, PILOT_TRIALS)
        needed = planned_trials(pilot, precision, saved.confidence)
        needed = whole_number(needed, "the trials for this precision", 1, FIRST_PILOT_TRIAL)
        saved.pilot = {**asked, "trials_needed": needed}
    return saved.pilot["trials_needed"]


def _warn_if_missed(count: Count, precision: float) -> None:
    if (headline := count.headline()) is None:
        return
    reached = (headline.high - headline.low) / 2
    if reached <= precision:
        return
    message = f"the interval's half-width is {reached:.3g}, and misses the precision {precision:g}"
    tally = count.tally
    if UNDECIDED in tally.columns and (undecided := tally.sum(UNDECIDED)):
        message += f"; {undecided:,} undecided trials widen it, and a higher --effort decides more"
    else:
        message += f"; the pilot misjudged the spread, so ask for over {tally.trials:,} trials"
    warnings.warn(message, stacklevel=3)
