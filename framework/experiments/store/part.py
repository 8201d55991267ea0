"""One experiment's share of a run: its totals, its undecided trials, its history and its pilot."""

import math
from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..experiment import Experiment, new_tally
from ..stats.estimates import Estimate
from ..stats.tally import UNDECIDED, Tally
from ..versions import versions
from .question import question_difference
from .result_file import SavedResult
from .trial_rows import as_cells

MAX_LISTED = 20_000
FIRST_TRIALS = 100
# The history holds the headline at these counts, whatever the chunks were.
_MILESTONES = [step * 10**power for power in range(19) for step in (10, 13, 17, 22, 30, 40, 55, 75)]


class Part:
    """Takes the outcomes of an experiment's trials in order."""

    def __init__(
        self, experiment: Experiment[Any], saved: SavedResult, keeps_history: bool
    ) -> None:
        self.experiment, self.saved, self.keeps_history = experiment, saved, keeps_history
        self.columns, self.tally = experiment.columns, new_tally(experiment)
        self.question, self.effort = saved.question, saved.question.get("effort")
        self.pilot: Tally | None = None

    def resume(self, stored: SavedResult) -> str | None:
        """Carry on from a file's part for the same question, or say why that cannot be."""
        had = stored.question.get("effort")
        if had != self.effort and not self._has_more_effort_than(had):
            return question_difference({"effort": had}, {"effort": self.effort})
        try:
            self.tally.restore(stored.tally)
        except KeyError:
            return "it counts other outcomes"
        if stored.pilot and "tally" in stored.pilot:
            pilot = new_tally(self.experiment)
            pilot.restore(stored.pilot["tally"])
            if stored.pilot["effort"] == self.effort or not pilot.undecided():
                self.pilot = pilot
        if stored.confidence != self.saved.confidence:
            stored.history = {
                trials: Estimate(estimate.value, -math.inf, math.inf)
                for trials, estimate in stored.history.items()
            }
        stored.confidence, self.saved = self.saved.confidence, stored
        if not self.must_recount:  # Otherwise the file keeps its old effort until that is done.
            stored.question = self.question
        return None

    @property
    def must_recount(self) -> bool:
        """The effort has risen, but the file does not list the trials that it left undecided."""
        has_risen = self.saved.question.get("effort") != self.effort
        return has_risen and len(self.saved.undecided) < self.tally.undecided()

    def keep_pilot(self, pilot: Tally) -> None:
        self.pilot, self.saved.pilot = pilot, {"effort": self.effort, "tally": pilot.state()}

    def refresh(self) -> None:
        self.saved.trials, self.saved.tally = self.tally.trials, self.tally.state()
        self.saved.estimates = self.estimates()

    def add(self, first: int, rows: NDArray[Any]) -> None:
        """Take the outcomes of the trials from `first` on, but count none twice."""
        rows = rows[self.tally.trials - first :]
        if len(kept := self.saved.first_trials) == self.tally.trials < FIRST_TRIALS:
            kept += map(as_cells, rows[: FIRST_TRIALS - len(kept)])
        if self.experiment.retries_undecided:
            found = np.flatnonzero(rows[:, self.columns.index(UNDECIDED)])
            for place in found[: MAX_LISTED - len(self.saved.undecided)].tolist():
                self.saved.undecided.append(self._entry(self.tally.trials + place, rows[place]))
        while len(rows):
            milestone = _MILESTONES[bisect_right(_MILESTONES, self.tally.trials)]
            cut = milestone - self.tally.trials if self.keeps_history else len(rows)
            self.tally.add(rows[:cut])
            rows = rows[cut:]
            at_milestone = self.keeps_history and self.tally.trials == milestone
            if at_milestone and (headline := self.headline()):
                self.saved.history[milestone] = headline

    def to_retry(self) -> list[int]:
        """The undecided trials that had less effort than is now asked."""
        return [trial for trial, had, *_ in self.saved.undecided if self._has_more_effort_than(had)]

    def replace(self, trial: int, row: NDArray[Any]) -> None:
        """Count a listed trial by its new outcomes."""
        listed, history = self.saved.undecided, self.saved.history
        place = bisect_left(listed, trial, key=lambda entry: entry[0])
        self.tally.add_copies(listed[place][2:], -1)
        self.tally.add_copies(row.tolist(), 1)
        still_undecided = row[self.columns.index(UNDECIDED)]
        listed[place : place + 1] = [self._entry(trial, row)] if still_undecided else []
        if trial < len(self.saved.first_trials):
            self.saved.first_trials[trial] = as_cells(row)
        self.saved.history = {trials: e for trials, e in history.items() if trials <= trial}

    def adopt(self, recount: "Part") -> None:
        """Take the totals of the same trials, counted afresh."""
        self.tally = recount.tally
        for field in ("question", "history", "undecided", "first_trials"):
            setattr(self.saved, field, getattr(recount.saved, field))

    def estimates(self) -> dict[str, Estimate]:
        return (
            self.experiment.estimates(self.tally, self.saved.confidence)
            if self.tally.trials
            else {}
        )

    def headline(self) -> Estimate | None:
        return next(iter(self.estimates().values()), None)

    def result(self) -> Any:
        if not self.tally.trials:
            return None
        return self.experiment.summarize(self.tally, self.saved.seed, self.saved.confidence)

    @property
    def was_run_by_other_versions(self) -> bool:
        return not (self.saved.versions and versions().items() <= self.saved.versions[-1].items())

    def note_versions(self) -> None:
        """Record which code computes the trials to come."""
        if self.was_run_by_other_versions:
            self.saved.versions.append({"first_trial": self.tally.trials, **versions()})

    def note_worker(self, first: int, used: dict[str, str] | None) -> None:
        """Record the versions of another process, which computed the trials from `first` on."""
        if used and self.saved.versions and first >= self.tally.trials:
            known = self.saved.versions[-1].setdefault("workers", [])
            if not any(used.items() <= worker.items() for worker in known):
                known.append({"first_trial": first, **used})

    def _has_more_effort_than(self, effort: int | None) -> bool:
        """None is no limit."""
        return effort is not None and (self.effort is None or self.effort > effort)

    def _entry(self, trial: int, row: NDArray[Any]) -> list[Any]:
        return [trial, self.effort, *as_cells(row)]
