"""Many experiments in one sitting and one result file."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..jit.stop import StopFlag
from .experiment import Experiment
from .session import RunOptions, Session
from .stats.tally import joined
from .store.count import Count
from .store.parts import Parts
from .store.record import another_run


class Survey(Session):
    def __init__(self, parts: Parts, options: RunOptions) -> None:
        super().__init__(parts, options)
        self.parts = parts

    def part(self, key: str, experiment: Experiment[Any]) -> Count:
        count, difference = self.parts.count(key, experiment)
        if difference:
            raise another_run(self.record.out, difference)
        return count

    def count_together(self, trials: int, written: Sequence[str]) -> None:
        """Bring the parts shown up to so many trials, in step, so that an early end covers all.

        A row of the CSV has each part's outcomes of the names `written`.
        """
        shown = self.parts.shown
        self.parts.relabel()
        # A word comes first so that no spreadsheet takes a label for a formula.
        columns = [f"{name}: {label}" for label in shown for name in written]
        counts = list(dict.fromkeys(shown.values()))
        first = self.first_needed(columns, min(count.tally.trials for count in counts))
        self.plan(counts, trials)
        needs_all = self.record.has_rows
        for stop in sorted({min(trials, count.tally.trials) for count in counts} | {trials}):
            behind = [count for count in counts if needs_all or count.tally.trials < stop]
            if first < stop:
                self._count_range(behind, range(first, stop), shown if needs_all else {}, written)
                first = stop

    def _count_range(
        self, counts: list[Count], trials: range, shown: Mapping[str, Count], written: Sequence[str]
    ) -> None:
        ends = np.cumsum([len(count.columns) for count in counts]).tolist()
        places = {c: range(end - len(c.columns), end) for c, end in zip(counts, ends, strict=True)}
        picked = [places[c][c.columns.index(name)] for c in shown.values() for name in written]
        for first, chunk in self.chunks(_Together([c.experiment for c in counts]), trials):
            with self.record.adding(first, chunk.rows[:, picked]):
                for count, own in places.items():
                    count.note_worker(first, chunk.versions)
                    count.add(first, chunk.rows[:, own])


class _Together:
    """Trial i is trial i of every experiment."""

    least_chunk = 16  # Setting up for each experiment has a cost.

    def __init__(self, experiments: Sequence[Experiment[Any]]) -> None:
        self._experiments = experiments
        self.columns = tuple(name for experiment in experiments for name in experiment.columns)

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        going = (experiment for experiment in self._experiments if not stop[0])
        rows = [experiment.outcomes(seed, trials, stop) for experiment in going]
        return joined(rows, axis=1) if rows else np.empty(0)
