"""`run`, which runs an experiment for a number of trials or to a precision."""

import warnings
from typing import TYPE_CHECKING, Any, Unpack, overload

from ..errors import TazlabError, whole_number
from ..rng.seeds import FIRST_PILOT_TRIAL
from .active_run import ActiveRun
from .experiment import Experiment, Result
from .failures import after_the_work, result_kept
from .options import RunOptions as RunOptions
from .planner import reach
from .stats.sample_size import Precision, checked_precision
from .store.part import Part

if TYPE_CHECKING:
    from .function import Outcomes, Summary


@overload
def run(
    experiment: Experiment[Result],
    trials: int | None = None,
    *,
    precision: float | None = None,
    relative: float | None = None,
    **options: Unpack[RunOptions],
) -> Result: ...
@overload
def run(
    experiment: "Outcomes",
    trials: int | None = None,
    *,
    precision: float | None = None,
    relative: float | None = None,
    **options: Unpack[RunOptions],
) -> "Summary": ...
def run(
    experiment: "Experiment[Any] | Outcomes",
    trials: int | None = None,
    *,
    precision: float | None = None,
    relative: float | None = None,
    **options: Unpack[RunOptions],
) -> Any:
    """Run trials 0 to `trials` - 1, or as many as a pilot says that a precision needs.

    `experiment` is an `Experiment`, or a function from a seed and a range of trials to outcomes.
    `precision` is a half-width for the mean of the first outcome, and `relative` one as a share of
    that mean. A miss gives a warning.

    `out` names a result file to keep, resume or extend; `csv` a file with one row a trial; and
    `plot` a picture. Trials run on `workers` threads, unless `scheduler` gives the address of a
    Dask scheduler, or `executor` a Dask client or any `concurrent.futures.Executor`.
    `progress` is True for a bar on a terminal, or a function of the trials done and planned.
    """
    goal = checked_precision(precision, relative)
    if (trials is None) == (goal is None):
        raise TazlabError("give either a number of trials or a precision")
    if goal is None:
        trials = whole_number(trials, "the number of trials", 1, FIRST_PILOT_TRIAL)
    if not isinstance(experiment, Experiment):
        from .function import FunctionExperiment

        experiment = FunctionExperiment(experiment)
        options.setdefault("progress", True)
    free = ["effort"] if experiment.retries_undecided else []
    active = ActiveRun(experiment.question(), options, free)
    shown, label = active.contents.shown, experiment.part_label

    with result_kept(lambda: shown[label].result() if shown else None):
        with active:
            part = active.part(experiment)
            if goal:
                reach(active, part, goal)
            elif trials:
                active.extend([part], trials)
        part = shown[label]  # The pilot may have chosen another method.
        if goal:
            _warn_if_missed(part, goal)
        if plot := options.get("plot"):
            from .plots import plot_run

            with after_the_work():
                plot_run(part, plot)
    return part.result()


def _warn_if_missed(part: Part, goal: Precision) -> None:
    headline, tally = part.headline(), part.tally
    if headline is None or not goal.is_missed_by(headline):
        return
    reached, wanted = (headline.high - headline.low) / 2, goal.half_width(headline.value)
    message = f"the interval's half-width is {reached:.3g}, and misses the precision {wanted:.3g}"
    if undecided := tally.undecided():
        message += f"; {undecided:,} undecided trials widen it, and a higher effort decides more"
    elif wanted:
        message += f"; the pilot misjudged the spread, and {tally.trials:,} trials were too few"
    else:
        message = "no trial succeeded, so the interval is only a bound, and misses the precision"
    warnings.warn(message, stacklevel=3)
