"""What one experiment has counted so far."""

import math
import warnings
from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rng.seeds import checked_seed
from ..experiment import Experiment, new_tally
from ..stats.estimates import Estimate
from .question import effort_of, question_difference
from .result_file import UNDECIDED, SavedResult

MAX_LISTED = 20_000
# The history holds the headline at these counts, whatever the chunks were.
_MILESTONES = [step * 10**power for power in range(19) for step in (10, 13, 17, 22, 30, 40, 55, 75)]


class Count:
    """Takes the outcomes of trials in order."""

    def __init__(self, experiment: Experiment[Any], seed: int | None, confidence: float) -> None:
        self.experiment = experiment
        self.tally = new_tally(experiment)
        self.saved = SavedResult({}, checked_seed(seed), confidence)
        self.keeps_history = False
        self.must_recount = False
        """The effort has risen, but the file does not list the trials that it left undecided."""

    @property
    def is_empty(self) -> bool:
        return not self.tally.trials

    @property
    def columns(self) -> tuple[str, ...]:
        return self.experiment.columns

    def ask(self) -> None:
        self.saved.question, self.keeps_history = self.experiment.question(), True

    def take_up(self, saved: SavedResult) -> str | None:
        asked = self.saved
        rises = effort_of(asked.question) > effort_of(saved.question)
        free = ["effort"] if rises and self.experiment.retries_undecided else []
        if difference := question_difference(saved.question, asked.question, free):
            return difference
        try:
            self.tally.restore(saved.tally)
        except KeyError:
            return "it counts other outcomes"
        if saved.confidence != asked.confidence:
            saved.history = {
                trials: Estimate(estimate.value, -math.inf, math.inf)
                for trials, estimate in saved.history.items()
            }
        self.must_recount = bool(free) and len(saved.undecided) < self.tally.sum(UNDECIDED)
        if not self.must_recount:  # Otherwise the file keeps its old effort until that is done.
            saved.question = asked.question
        saved.confidence, self.saved = asked.confidence, saved
        return None

    def refresh(self) -> None:
        self.saved.trials, self.saved.tally = self.tally.trials, self.tally.state()
        self.saved.estimates = self.estimates()

    def add(self, first: int, rows: NDArray[Any]) -> None:
        """Take the outcomes of the trials from `first` on, but count none twice."""
        rows = rows[self.tally.trials - first :]
        if self.experiment.retries_undecided and self.saved.question:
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
        now = effort_of(self.saved.question)
        return [trial for trial, had, *_ in self.saved.undecided if had is not None and had < now]

    def replace(self, trial: int, row: NDArray[Any]) -> None:
        """Count a listed trial by its new outcomes."""
        listed, history = self.saved.undecided, self.saved.history
        place = bisect_left(listed, trial, key=lambda entry: entry[0])
        self.tally.add_copies(listed[place][2:], -1)
        self.tally.add_copies(row.tolist(), 1)
        still_undecided = row[self.columns.index(UNDECIDED)]
        listed[place : place + 1] = [self._entry(trial, row)] if still_undecided else []
        self.saved.history = {trials: e for trials, e in history.items() if trials <= trial}

    def afresh(self) -> "Count":
        """An empty count of the same trials, for `adopt` once it has caught up."""
        fresh = Count(self.experiment, self.saved.seed, self.saved.confidence)
        fresh.ask()
        fresh.keeps_history = self.keeps_history
        return fresh

    def adopt(self, fresh: "Count") -> None:
        self.tally, self.must_recount = fresh.tally, False
        for field in ("question", "history", "undecided"):
            setattr(self.saved, field, getattr(fresh.saved, field))

    def estimates(self) -> dict[str, Estimate]:
        return {} if self.is_empty else self.experiment.estimates(self.tally, self.saved.confidence)

    def headline(self) -> Estimate | None:
        return next(iter(self.estimates().values()), None)

    def result(self) -> Any:
        if self.is_empty:
            return None
        return self.experiment.summarize(self.tally, self.saved.seed, self.saved.confidence)

    def note_versions(self, out: object) -> None:
        """Record which code computes the trials to come."""
        from ..versions import versions

        now, earlier = versions(), self.saved.versions
        if earlier and earlier[-1]["tazlab"] != now["tazlab"]:
            message = f"{out} was last run with tazlab {earlier[-1]['tazlab']}"
            warnings.warn(f"{message}, and goes on with {now['tazlab']}", stacklevel=1)
        if not earlier or not now.items() <= earlier[-1].items():
            earlier.append({"first_trial": self.tally.trials, **now})

    def note_worker(self, first: int, versions: dict[str, str] | None) -> None:
        """Record the versions of another process, which computed the trials from `first` on."""
        if versions and self.saved.versions and first >= self.tally.trials:
            known = self.saved.versions[-1].setdefault("workers", [])
            if not any(versions.items() <= worker.items() for worker in known):
                known.append({"first_trial": first, **versions})

    def _entry(self, trial: int, row: NDArray[Any]) -> list[Any]:
        return [trial, self.saved.question.get("effort"), *(row + 0).tolist()]
