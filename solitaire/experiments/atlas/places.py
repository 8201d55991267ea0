"""Layouts in order of win rate, with the places that each could have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....framework.experiments.stats.estimates import Estimate
from ....framework.io.display import Tabular
from ...rates import rate_text
from ...shape import Shape


@dataclass(frozen=True)
class RankedLayout(Tabular):
    """One layout's result. `low` counts the undecided deals as lost, and `high` as won.

    With the ranking's confidence, every layout's true place lies from its `best_place` to its
    `worst_place`, all at once.
    """

    index: int
    """Where the layout came in the input."""
    name: str
    place: int
    best_place: int
    worst_place: int
    separated_from_next: bool
    successes: int | None
    trials: int
    undecided: int
    rate: float
    low: float
    high: float
    method: str
    """As in `WinRate`."""
    dead_ends: float | None
    """The solver's mean for a random deal, up to the effort limit."""
    shape: Shape
    own_rules: str
    """The layout's own cover rule and copies of a face, where they matter."""
    other_names: list[str]
    """Those of the layouts that were merged with this one."""

    @property
    def text(self) -> str:
        return rate_text(Estimate(self.rate, self.low, self.high), self.undecided)


@dataclass(frozen=True)
class Ranking(Tabular):
    """`layouts` run from the easiest to the hardest. `trials` is the fewest that any has."""

    layouts: list[RankedLayout]
    trials: int
    effort: int | None
    confidence: float
    seed: int

    def _records(self) -> Iterable[object]:
        for layout in self.layouts:
            row = {**vars(layout), **layout.shape._asdict()}
            del row["index"], row["shape"]
            row["other_names"] = row.pop("other_names")  # The longest column goes last.
            yield row


class Place(NamedTuple):
    place: int
    best_place: int
    worst_place: int
    separated_from_next: bool


def joint_confidence(confidence: float, layouts: int) -> float:
    """The level at which so many intervals all hold together, by Bonferroni's bound."""
    return 1 - (1 - confidence) / layouts


def places(estimates: Sequence[Estimate]) -> dict[int, Place]:
    """By index, from the highest rate down. Equal rates share a place."""
    rates, lows, highs = np.array(estimates).T
    order = sorted(range(len(estimates)), key=lambda index: (-rates[index], -highs[index]))
    return {
        index: Place(
            place=1 + int((rates > rates[index]).sum()),
            best_place=1 + int((lows > highs[index]).sum()),
            worst_place=len(estimates) - int((highs < lows[index]).sum()),
            separated_from_next=following is None or bool(highs[following] < lows[index]),
        )
        for index, following in zip(order, [*order[1:], None], strict=True)
    }
