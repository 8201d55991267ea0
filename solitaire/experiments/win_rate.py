"""`win_rate`: how often a random solitaire deal can be won, or is won by a player."""

from typing import TYPE_CHECKING, Unpack

from ...framework.errors import TazlabError
from ...framework.experiments.runner import run
from ..deal import Deal
from ..dealing.rules import take_rules
from ..formats.reader import LayoutSource
from ..layout import shape_only
from ..questions import GameOptions
from ..rates import WinRate
from .method_choice import DEFAULT_RELATIVE, SamplingOrRare, key_of
from .sampling import VerifiedWinRateExperiment, WinRateExperiment, sampling_experiment

if TYPE_CHECKING:
    from ..players.names import PlayerSource


def win_rate(
    layout: LayoutSource | Deal,
    deals: int | None = None,
    *,
    precision: float | None = None,
    relative: float | None = None,
    player: "PlayerSource | None" = None,
    effort: int | None = None,
    verify: bool = False,
    rare: bool = False,
    **options: Unpack[GameOptions],
) -> WinRate:
    """Estimate the share of random deals that can be cleared, or that a player clears.

    In place of `deals`, `precision` asks for a half-width, and `relative` for one as a share of
    the rate. `rare` reaches rates that sampling cannot, to a `relative` of 0.2 unless it is given.
    With `verify`, each verdict is checked by its proof; a false one ends the run and is saved.
    For a `Deal`, the rate is its exact verdict, or a player's share of `deals` games on it.
    The options are the `rules`, or any keyword of `Rules`, and those of `run`.
    """
    rules = take_rules(options)
    if isinstance(layout, Deal):
        from .one_deal import OneDealRules, VerdictExperiment

        if rare or verify:
            raise TazlabError(
                "the rare method and verifying are for a layout, and this is one deal"
            )
        rules, layout = OneDealRules(layout, rules), shape_only(layout.layout)
        if player is None:
            return run(
                sampling_experiment(layout, rules, None, effort, VerdictExperiment), 1, **options
            )
    layout = rules.layout(layout)
    if verify and player is not None:
        raise TazlabError("verifying checks the solver's verdicts, so it cannot go with a player")
    if rare and deals is not None:
        raise TazlabError("the rare method chooses its own trials; give a precision, not deals")
    if rare and (verify or player is not None or rules.dealer.name != "uniform"):
        raise TazlabError(
            "the rare method is for perfect play of uniform deals, so it cannot go with a player, "
            "another dealer or verifying"
        )
    solving = VerifiedWinRateExperiment if verify else SamplingOrRare if rare else WinRateExperiment
    experiment = sampling_experiment(layout, rules, player, effort, solving)
    if rare:
        experiment.part_label, experiment.part_key = "win rate", key_of(layout.describe())
        relative = DEFAULT_RELATIVE if relative is None else relative
    if not verify:
        return run(experiment, deals, precision=precision, relative=relative, **options)
    from ..proofs.verification import FalseVerdict

    try:
        return run(experiment, deals, precision=precision, relative=relative, **options)
    except FalseVerdict as failure:
        failure.save()  # Here, since the worker that found it may be another machine.
        raise
