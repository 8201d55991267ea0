"""Running the trials of a result file again, and seeing whether they come out the same."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..errors import TazlabError
from ..io.display import Tabular
from .active_run import ActiveRun
from .experiment import Experiment, new_tally
from .options import RunOptions
from .store.part import Part
from .store.question import question_difference
from .store.result_file import SavedResult


@dataclass(frozen=True)
class Reproduction(Tabular):
    """`repeated` of the file's `trials` were run again. Each difference is a sentence."""

    agrees: bool
    repeated: int
    trials: int
    differences: list[str]


def run_again(
    saved: SavedResult,
    rebuild: Callable[[dict[str, Any]], Experiment[Any]],
    share: float,
    options: RunOptions,
) -> Reproduction:
    """Repeat at least a share of each experiment, which `rebuild` makes from its question."""
    if not (isinstance(share, int | float) and 0 < share <= 1):
        raise TazlabError(f"the share must be above 0 and at most 1, not {share!r}")
    parts = {label: saved.parts[key] for label, key in saved.labels.items()} or {"": saved}
    parts = {label: part for label, part in parts.items() if part.trials}
    if not parts:
        raise TazlabError("the file holds no trials")
    experiments = {label: rebuild(part.question) for label, part in parts.items()}
    repeated, differences = 0, []
    for label, part in parts.items():
        experiment, where = experiments[label], f"{label}: " if len(parts) > 1 else ""
        if changed := question_difference(part.question, experiment.question()):
            raise TazlabError(f"this tazlab cannot ask the file's question again: {changed}")
        # Short of the end, the file says how the run stood only at the counts in its history.
        trials = min(
            count for count in (*part.history, part.trials) if count >= share * part.trials
        )
        again: RunOptions = {**options, "seed": saved.seed, "confidence": part.confidence}
        with ActiveRun(part.question, again) as run:
            fresh = run.part(experiment)
            run.extend([fresh], trials)
        stated = (
            {} if label == "" else dict(zip(part.estimates, [saved.estimates[label]], strict=False))
        )
        differences += [where + each for each in _differences(part, fresh, stated)]
        repeated += trials
    trials = sum(part.trials for part in parts.values())
    return Reproduction(not differences, repeated, trials, differences)


def _differences(saved: SavedResult, fresh: Part, headline: dict[str, Any]) -> Iterator[str]:
    varying = fresh.experiment.varying_columns
    columns = [(place, name) for place, name in enumerate(fresh.columns) if name not in varying]
    rows = enumerate(zip(saved.first_trials, fresh.saved.first_trials, strict=False))
    for trial, (old, new) in rows:
        if not all(_same(old[place], new[place]) for place, _ in columns):
            yield f"trial {trial} was {old}, and is now {new}"
            break
    trials, found = fresh.tally.trials, fresh.estimates()
    stated = [(next(iter(found)), saved.history[trials])] if trials < saved.trials else []
    if trials == saved.trials:
        stated, tally = [*saved.estimates.items(), *headline.items()], new_tally(fresh.experiment)
        tally.restore(saved.tally)
        for _, name in columns:
            if not _same(old := tally.sum(name), new := fresh.tally.sum(name)):
                yield f"the total of {name} was {old:,}, and is now {new:,}"
    for name, value in dict.fromkeys((name, estimate.value) for name, estimate in stated):
        if not _same(value, new := found[name].value):
            yield f"after {trials:,} trials, {name} was {value:.10g}, and is now {new:.10g}"


def _same(old: Any, new: Any) -> bool:
    """Counts must be equal. Other numbers may be rounded otherwise by another processor."""
    if not (isinstance(old, float) or isinstance(new, float)) or None in (old, new):
        return old == new
    return math.isclose(old, new, rel_tol=1e-9) or (math.isnan(old) and math.isnan(new))
