"""Many counts in one result file, each with trials of its own."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from ...rng.seeds import checked_seed
from ..experiment import Experiment
from .count import Count
from .question import effort_of, question_difference
from .result_file import SavedResult, to_json

Migration = Callable[[SavedResult], None]
"""Gives `labels` and `parts` to a result from before there were any."""


def part_key(*own: Any) -> str:
    """Names a part by what tells it from the others. The whole's question holds the rest."""
    return hashlib.sha256(to_json(own, sort_keys=True).encode()).hexdigest()[:16]


class Parts:
    """The question's `free` keys may change from run to run. A part is never dropped."""

    def __init__(
        self,
        question: dict[str, Any],
        seed: int | None,
        confidence: float,
        free: Sequence[str] = (),
        migrate: Migration | None = None,
    ) -> None:
        self.saved = SavedResult(question, checked_seed(seed), confidence)
        self.shown: dict[str, Count] = {}
        """By label, the part that gives each of the whole's estimates."""
        self._free, self._migrate = free, migrate
        self._counts: dict[str, Count] = {}

    @property
    def is_empty(self) -> bool:
        stored = (part.trials for part in self.saved.parts.values())
        return not any(stored) and all(count.is_empty for count in self._counts.values())

    def ask(self) -> None:
        return

    def take_up(self, saved: SavedResult) -> str | None:
        asked = self.saved
        rises = effort_of(asked.question) > effort_of(saved.question)
        free = [*self._free, *(["effort"] if rises else [])]
        if difference := question_difference(saved.question, asked.question, free):
            return difference
        if self._migrate and saved.tally:
            self._migrate(saved)
        saved.question, saved.confidence, self.saved = asked.question, asked.confidence, saved
        return None

    def holds(self, key: str) -> bool:
        return key in self.saved.parts

    def count(self, key: str, experiment: Experiment[Any]) -> tuple[Count, str | None]:
        """The part of this key, and how the stored one's run differs, if it does."""
        if key in self._counts:
            return self._counts[key], None
        count = Count(experiment, self.saved.seed, self.saved.confidence)
        count.ask()
        if stored := self.saved.parts.get(key):
            # The whole has been checked, and perhaps warned of, for all but the effort.
            stored.question = {**count.saved.question, "effort": stored.question.get("effort")}
            if difference := count.take_up(stored):
                return count, difference
        self._counts[key], self.saved.parts[key] = count, count.saved
        return count, None

    def labels(self) -> dict[str, str]:
        keys = {count: key for key, count in self._counts.items()}
        return {label: keys[count] for label, count in self.shown.items()}

    def refresh(self) -> None:
        whole, shown = self.saved, [count.saved for count in self.shown.values()]
        for count in self._counts.values():
            count.refresh()
        self.relabel()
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

    def relabel(self) -> None:
        labels = self.labels()
        if list(labels.items()) != list(self.saved.labels.items()):
            self.saved.labels, self.saved.csv = labels, None  # Its rows have other columns.
