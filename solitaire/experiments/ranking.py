"""Many layouts, sorted by how often their deals are winnable."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError, printable
from ...framework.experiments.experiment import Experiment
from ...framework.experiments.runner import RunOptions, run
from ...framework.experiments.stats.estimates import Estimate, proportion
from ...framework.experiments.stats.tally import Tally
from ...framework.figures import label
from ...framework.jit.stop import StopFlag
from ..dealing.rules import DealerSource, Rules
from ..dealing.tiles import TilesSource
from ..layout import Layout, checked_layouts, titled
from ..solver import UNDECIDED, WON, Judge, checked_effort

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_DEALS = 1000
DEFAULT_EFFORT = 10_000
_MOST_NAMES_PLOTTED = 100


@dataclass(frozen=True)
class RankedLayout:
    """One layout's result. `low` counts the undecided deals as lost, and `high` as won.

    Two layouts are separated when their intervals do not overlap. The places from `best_place`
    to `worst_place` are those left to this one by the layouts that it is separated from.
    """

    index: int
    """Where the layout came in the input."""
    name: str
    place: int
    best_place: int
    worst_place: int
    separated_from_next: bool
    successes: int
    trials: int
    undecided: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Ranking:
    """`layouts` run from the easiest to the hardest."""

    layouts: list[RankedLayout]
    trials: int
    effort: int | None
    confidence: float
    seed: int


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names made printable, with a number after any that would repeat."""
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for name in (printable(name) or "layout" for name in names):
        free = name
        while free in taken:
            repeats[name] += 1
            free = f"{name} ({repeats[name] + 1})"
        taken[free] = None
    return list(taken)


class RankExperiment(Experiment[Ranking]):
    """Trial i is deal i on every layout, so a run that is cut short still covers them all."""

    pairs = ()
    least_chunk = 16  # Setting up a layout's solver costs about as much as two deals.

    def __init__(self, layouts: Mapping[str, Layout], rules: Rules, effort: int | None) -> None:
        self.names = distinct_names(layouts)
        self.layouts = checked_layouts(layouts.values())
        for layout in self.layouts:
            rules.tile_set(layout)
        self.rules = rules
        self.effort = effort
        self._limit = checked_effort(effort)
        # A word comes first so that no spreadsheet takes a title for a formula.
        kinds = ("won", "undecided")
        self.columns = tuple(f"{kind}: {name}" for name in self.names for kind in kinds)

    def _title(self) -> str:
        covers = sorted({layout.cover for layout in self.layouts if layout.cover_rules_differ()})
        title = f"{len(self.layouts)} layouts"
        return self.rules.titled(f"{title} (cover {' or '.join(covers)})" if covers else title)

    def question(self) -> dict[str, Any]:
        named = zip(self.names, self.layouts, strict=True)
        return {
            "experiment": "solitaire rank",
            "title": self._title(),
            "layouts": [{"name": name, **layout.describe()} for name, layout in named],
            "copies": self.rules.copies,
            **self.rules.describe(),
            "effort": self.effort,
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        rows = np.zeros((len(trials), len(self.layouts), 2), bool)
        for index, layout in enumerate(self.layouts):
            if stop[0]:
                break
            deals = self.rules.deals(layout, seed, trials, stop)
            found = Judge(layout).verdicts(deals, self._limit, stop)
            rows[:, index] = found[:, None] == (WON, UNDECIDED)
        return rows.reshape(len(trials), -1)

    def _ranked(self, tally: Tally, confidence: float) -> list[RankedLayout]:
        counts = [(tally.sum(f"won: {n}"), tally.sum(f"undecided: {n}")) for n in self.names]
        return ranked(self.names, [(int(a), int(b)) for a, b in counts], tally.trials, confidence)

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        # In the order of the input, so that the headline is the same layout all through a run.
        rows = sorted(self._ranked(tally, confidence), key=lambda row: row.index)
        return {row.name: Estimate(row.rate, row.low, row.high) for row in rows}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Ranking:
        return Ranking(self._ranked(tally, confidence), tally.trials, self.effort, confidence, seed)

    def draw(self, figure: "Figure", tally: Tally, confidence: float) -> None:
        rows = self._ranked(tally, confidence)
        named = len(rows) <= _MOST_NAMES_PLOTTED
        figure.set_size_inches(8, 1.4 + 0.22 * len(rows) if named else 6)
        axes, places = figure.subplots(), range(1, len(rows) + 1)
        axes.hlines(places, [100 * r.low for r in rows], [100 * r.high for r in rows], alpha=0.6)
        axes.plot([100 * row.rate for row in rows], places, "o", markersize=4 if named else 1.5)
        if named:
            names = [titled(self.layouts[row.index], label(row.name, 45)) for row in rows]
            axes.set_yticks(places, names)
        else:
            axes.set_title(self._title())
        axes.set(xlim=(-1, 101), ylim=(len(rows) + 0.7, 0.3), ylabel="" if named else "place")
        axes.set_xlabel(
            f"% winnable of {tally.trials:,} deals, with {100 * confidence:g}% intervals"
        )
        axes.grid(axis="x", alpha=0.3)


def ranked(
    names: list[str], counts: list[tuple[int, int]], trials: int, confidence: float
) -> list[RankedLayout]:
    """Sort by the counts of won and undecided deals. Equal win counts share a place."""
    estimates = [proportion(won, trials, confidence, undecided) for won, undecided in counts]
    rates, lows, highs = np.array(estimates).T
    order = sorted(range(len(names)), key=lambda index: (-rates[index], -highs[index]))
    return [
        RankedLayout(
            index,
            names[index],
            place=1 + int((rates > rates[index]).sum()),
            best_place=1 + int((lows > highs[index]).sum()),
            worst_place=len(names) - int((highs < lows[index]).sum()),
            separated_from_next=following is None or bool(highs[following] < lows[index]),
            successes=counts[index][0],
            trials=trials,
            undecided=counts[index][1],
            rate=estimates[index].value,
            low=estimates[index].low,
            high=estimates[index].high,
        )
        for index, following in zip(order, [*order[1:], None], strict=True)
    ]


def rank_layouts(
    layouts: Sequence[Layout] | Mapping[str, Layout],
    deals: int = DEFAULT_DEALS,
    *,
    copies: int = 4,
    tiles: TilesSource | None = None,
    dealer: DealerSource = "uniform",
    effort: int | None = DEFAULT_EFFORT,
    **options: Unpack[RunOptions],
) -> Ranking:
    """Sort layouts by win rate. Each gets the deals that `win_rate` would give it.

    A mapping gives the layouts names other than their own.
    """
    if not isinstance(layouts, Mapping):
        listed = checked_layouts(layouts)
        layouts = dict(zip(distinct_names(layout.name for layout in listed), listed, strict=True))
    if not layouts:
        raise TazlabError("there is no layout to rank")
    return run(RankExperiment(layouts, Rules(copies, tiles, dealer), effort), deals, **options)
