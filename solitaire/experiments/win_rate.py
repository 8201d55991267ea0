"""How often a random deal is won."""

import warnings
from typing import TYPE_CHECKING, Unpack

from ...framework.errors import TazlabError
from ...framework.experiments.failures import result_kept
from ...framework.experiments.runner import RunOptions, plot_count, run
from ...framework.experiments.session import checked_options
from ...framework.experiments.store.parts import Parts
from ...framework.experiments.survey import Survey
from ..dealing.rules import DealerSource, Rules
from ..dealing.tiles import TilesSource
from ..layout import Layout
from .sampling import (
    DeadEndExperiment,
    VerifiedWinRateExperiment,
    WinRate,
    WinRateExperiment,
    sampling_experiment,
)

if TYPE_CHECKING:
    from ..players.names import PlayerSource


def win_rate(
    layout: Layout,
    deals: int | None = None,
    *,
    precision: float | None = None,
    player: "PlayerSource | None" = None,
    sees: str | None = None,
    copies: int = 4,
    tiles: TilesSource | None = None,
    dealer: DealerSource = "uniform",
    reshuffles: int = 0,
    effort: int | None = None,
    verify: bool = False,
    rare: bool = False,
    **options: Unpack[RunOptions],
) -> WinRate:
    """Estimate the share of random deals that can be cleared, or that a player clears.

    A player `sees` the faces that are "free", "showing" (the default) or "all". The `dealer` is
    "uniform", "winnable", "forward", "reverse" or your own, and `tiles` a tile set or a taz.
    With `verify`, each verdict is checked by its proof; a false one ends the run and is saved.
    `rare` reaches rates that sampling cannot. `precision` is then a share of the rate, 0.2 unless
    it is given.
    """
    rules = Rules(copies, tiles, dealer, reshuffles)
    if verify and player is not None:
        raise TazlabError("verifying checks the solver's verdicts, so it cannot go with a player")
    solving = VerifiedWinRateExperiment if verify else DeadEndExperiment if rare else None
    experiment = sampling_experiment(
        layout, rules, player, sees, effort, solving or WinRateExperiment
    )
    if rare:
        return _rare(experiment, deals, precision, options)
    if verify:
        return _verified(experiment, deals, precision, options)
    return run(experiment, deals, precision=precision, **options)


def _verified(
    experiment: WinRateExperiment, deals: int | None, precision: float | None, options: RunOptions
) -> WinRate:
    from ..proofs.verification import FalseVerdict

    try:
        return run(experiment, deals, precision=precision, **options)
    except FalseVerdict as failure:
        failure.save()  # Here, since the worker that found it may be another machine.
        raise


def _rare(
    sampling: WinRateExperiment, deals: int | None, precision: float | None, options: RunOptions
) -> WinRate:
    from .measurement import DEFAULT_RELATIVE, Goal, Measurement, allows_rare

    if deals is not None:
        raise TazlabError("the rare method chooses its own trials; give a precision, not deals")
    if not allows_rare(sampling):
        raise TazlabError(
            "the rare method is for perfect play of uniform deals, so it cannot go with a player, "
            "another dealer or verifying"
        )
    goal = Goal.checked(None, DEFAULT_RELATIVE if precision is None else precision)
    question = {**sampling.question(), "experiment": "solitaire winrate rare"}
    parts = Parts(question, options.get("seed"), checked_options(options))
    survey = Survey(parts, options)
    measurement = Measurement(survey, "win rate", sampling)
    with result_kept(measurement.result):
        with survey:
            measurement.take_up(rare_if_planned=True)
            measurement.reach(goal)
        if goal.is_missed_by(result := measurement.result()):
            reached = (result.high - result.low) / 2 / result.rate if result.rate else None
            cause = "a higher --effort narrows it" if result.undecided else "ask for a finer one"
            message = (
                f"the interval is ±{reached:.0%} of the rate, and misses the precision; {cause}"
                if reached
                else "the rare method found no winnable deal; the high end is from sampling"
            )
            warnings.warn(message, stacklevel=3)
        plot_count(measurement.count, options.get("plot"))
    return result
