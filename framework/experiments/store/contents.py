"""What a run has counted: its question, and a part for each experiment in it.

A plain run has one part, whose key is empty. Its file shows that part alone.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..experiment import Experiment
from .part import Part
from .question import names_users_code, question_difference
from .result_file import SavedResult, to_json

Splitter = Callable[[SavedResult], None]
"""Gives `parts` to a saved result that has a single tally."""


def part_key(*own: Any) -> str:
    """Names a part by what tells it from the others. The whole's question holds the rest."""
    return hashlib.sha256(to_json(own, sort_keys=True).encode()).hexdigest()[:16]


def as_one_part(saved: SavedResult) -> None:
    saved.parts = {"": replace(saved, parts={}, versions=list(saved.versions))}


class Contents:
    """The question's `free` keys may change from run to run. A part is never dropped."""

    def __init__(self, asked: SavedResult, free: Sequence[str], split: Splitter) -> None:
        self.saved = asked
        self.shown: dict[str, Part] = {}
        """By label, the part that gives each of the whole's estimates."""
        self.parts: dict[str, Part] = {}
        """By key, those that this run has asked for."""
        self._free, self._split = free, split

    @property
    def is_empty(self) -> bool:
        counted = (part.tally.trials for part in self.parts.values())
        return not (any(counted) or any(part.trials for part in self.saved.parts.values()))

    def resume(self, stored: SavedResult) -> str | None:
        """Carry on from a file's content, or say how its run differs."""
        asked = self.saved
        if difference := question_difference(stored.question, asked.question, self._free):
            writer = stored.versions[-1]["tazlab"] if stored.versions else ""
            if writer.startswith("0.1.0") and names_users_code(asked.question):
                return "release 0.1.0 wrote it, and its hash cannot show that your code is the same"
            return difference
        if stored.tally:
            self._split(stored)
        stored.question, stored.confidence, self.saved = asked.question, asked.confidence, stored
        return None

    def new_part(self, experiment: Experiment[Any], keeps_history: bool) -> Part:
        question = experiment.question() if experiment.part_key else self.saved.question
        saved = SavedResult(question, self.saved.seed, self.saved.confidence)
        return Part(experiment, saved, keeps_history)

    def relabel(self) -> None:
        keys = ((label, part.experiment.part_key) for label, part in self.shown.items())
        labels = {label: key for label, key in keys if key}
        if list(labels.items()) != list(self.saved.labels.items()):
            self.saved.labels, self.saved.csv = labels, None  # Its rows have other columns.

    def to_save(self) -> SavedResult:
        for part in self.parts.values():
            part.refresh()
        if "" in self.parts:
            return replace(self.parts[""].saved, csv=self.saved.csv)
        whole, shown = self.saved, [part.saved for part in self.shown.values()]
        whole.estimates = {
            label: estimate
            for label, part in zip(self.shown, shown, strict=True)
            for estimate in list(part.estimates.values())[:1]
        }
        whole.history = shown[0].history if len(shown) == 1 else {}
        if len({part.planned for part in shown}) == 1:
            whole.trials, whole.planned = min(part.trials for part in shown), shown[0].planned
        else:
            whole.trials = sum(part.trials for part in shown)
            whole.planned = sum(max(1, part.planned) for part in shown)
        for entry in (entry for part in shown for entry in part.versions):
            if all(entry["tazlab"] != known["tazlab"] for known in whole.versions):
                whole.versions.append(entry)
        return whole
