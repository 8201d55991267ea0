"""An experiment made from a user's function of a seed and a range of trials."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from ..errors import TazlabError, quoted
from ..io.display import Tabular, keyed
from ..jit.stop import StopFlag
from ..user_code.fingerprint import fingerprint
from .experiment import Experiment
from .stats.estimates import Estimate, is_rate, mean, proportion
from .stats.tally import Tally, is_masked, joined
from .workers.chunks import checked_outcomes

Outcomes = Callable[[int, range], Any]
"""From a seed and a range of trials to one number a trial, or to a dict of such by name."""


@dataclass(frozen=True)
class Summary(Tabular, Mapping[str, Estimate]):
    """Each outcome's estimate by name: a rate if it was only ever 0 or 1, and otherwise a mean."""

    estimates: dict[str, Estimate]
    trials: int
    seed: int
    confidence: float
    tally: Tally

    __eq__ = Mapping.__eq__

    def __getitem__(self, name: str) -> Estimate:
        return self.estimates[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.estimates)

    def __len__(self) -> int:
        return len(self.estimates)

    def __repr__(self) -> str:
        lines = []
        for name, estimate in self.items():
            counted = self.tally.count(name)
            scope = f" in {counted:,} unmasked trials" if counted < self.trials else ""
            lines.append(f"{name}: {estimate}{scope}")
        facts = f"{self.trials:,} trials, seed {self.seed}, {100 * self.confidence:g}% confidence"
        return "\n".join([*lines, facts])

    def _records(self) -> Iterable[object]:
        return keyed("outcome", self.estimates)


class FunctionExperiment(Experiment[Summary]):
    def __init__(self, function: Outcomes) -> None:
        if not callable(function):
            raise TazlabError(f"{quoted(function)} is neither an Experiment nor a function")
        self._function = function
        self._name = getattr(getattr(function, "func", function), "__name__", "outcome")
        # Taken before the first call, which may fill the function's caches.
        self._fingerprint = fingerprint(function)
        first = self._named(0, range(1))
        self.columns, self._has_masks = tuple(first), any(map(is_masked, first.values()))
        if not self.columns:
            raise TazlabError(f"{self._name} must return at least one outcome")
        self.plotted_histograms = self.columns

    def question(self) -> dict[str, Any]:
        function = {"name": self._name, "sha256": self._fingerprint}
        # Result files hold this key, and resume only if it is asked again.
        masks = {"rule for masked trials": "leave out"} if self._has_masks else {}
        return {"experiment": "function", "title": self._name, "function": function, **masks}

    def outcomes(self, seed: int, trials: range, stop: StopFlag | None = None) -> NDArray[Any]:
        named = self._named(seed, trials)
        if set(named) != set(self.columns):
            raise TazlabError(f"{self._name} must return the same outcomes for every range")
        columns = [checked_outcomes(named[name], trials, (name,)) for name in self.columns]
        return joined(columns, axis=1)

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        return {
            name: proportion(tally.sum(name), tally.count(name), confidence)
            if is_rate(tally, name)
            else mean(tally, name, confidence)
            for name in self.columns
        }

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Summary:
        return Summary(self.estimates(tally, confidence), tally.trials, seed, confidence, tally)

    def _named(self, seed: int, trials: range) -> dict[str, Any]:
        returned = self._function(seed, trials)
        if hasattr(returned, "items"):
            return {str(name): values for name, values in returned.items()}
        return {self._name: returned}
