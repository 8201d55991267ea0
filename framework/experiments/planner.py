"""Reaching a precision: a separate pilot chooses the method and fixes the number of trials.

Stopping when the interval itself looks narrow enough would bias it.
"""

from ..errors import whole_number
from ..rng.seeds import FIRST_PILOT_TRIAL
from .active_run import ActiveRun
from .stats.sample_size import Precision
from .store.part import Part


def reach(run: ActiveRun, part: Part, precision: Precision) -> None:
    pilot = part.pilot or run.pilot(part)
    part.keep_pilot(pilot)
    if (chosen := chosen_method(run, part)) is not part:
        return reach(run, chosen, precision)
    needed = part.experiment.trials_needed(pilot, precision, part.saved.confidence)
    needed = whole_number(needed, "the trials for this precision", 1, FIRST_PILOT_TRIAL)
    return run.extend([part], max(needed, part.tally.trials))


def chosen_method(run: ActiveRun, part: Part) -> Part:
    """The part of the better method, if this part has a pilot that calls for one."""
    better = part.pilot and part.experiment.better_method(part.pilot, part.saved.confidence)
    return chosen_method(run, run.part(better)) if better else part
