"""The sizes of the decision trees of many random deals, as quantiles on a log scale."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.experiments.experiment import Experiment
from ...framework.experiments.runner import run
from ...framework.experiments.stats.estimates import Estimate, quantile
from ...framework.experiments.stats.tally import Tally
from ...framework.io.display import Tabular
from ...framework.io.figures import label
from ...framework.jit.stop import StopFlag
from ...framework.rng.seeds import SAMPLE_STREAM
from ...framework.rng.streams import new_stream
from ..dealing.rules import Rules, take_rules
from ..dealing.tiles import box_of
from ..formats.reader import LayoutSource
from ..layout import Layout, titled
from ..questions import GameOptions, game_question
from .nodes import count_pairings
from .sweeps import Sweeper, checked_particles

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_PARTICLES = 100
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_NONE = -1.0
"""Stands for the logarithm of the winning pairings of an unwinnable deal."""
_NAMES = {"log10_nodes": "nodes", "log10_winning_pairings": "winning pairings"}


@dataclass(frozen=True)
class TreeSizes(Tabular):
    """Quantiles by share, each with an interval. The winning pairings are of winnable deals."""

    trials: int
    winnable: int
    pairings: int
    log10_nodes: dict[float, Estimate]
    log10_winning_pairings: dict[float, Estimate]
    confidence: float
    seed: int

    def _records(self) -> Iterable[object]:
        for share, nodes in self.log10_nodes.items():
            winning = self.log10_winning_pairings.get(share)
            yield {"quantile": share, "log10_nodes": nodes, "log10_winning_pairings": winning}


class TreeSizesExperiment(Experiment[TreeSizes]):
    """A trial is one deal, with one sweep for each count."""

    columns = tuple(_NAMES)

    def __init__(self, layout: Layout, rules: Rules, particles: int) -> None:
        self.layout, self.rules = layout, rules
        self.pairings = count_pairings(box_of(rules.tile_set(layout)))
        self.particles = checked_particles(particles)

    def question(self) -> dict[str, Any]:
        return {**game_question("trees", self.layout, self.rules), "particles": self.particles}

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        rows, deals = [], self.rules.deals(self.layout, seed, trials, stop)
        for trial, faces in zip(trials, deals, strict=True):
            sweeper = Sweeper(self.layout, faces, stop)
            stream = new_stream(seed, SAMPLE_STREAM, trial)
            nodes = sweeper.estimate_nodes(self.particles, stream)
            winning = sweeper.estimate_winning(self.particles, stream)
            rows.append([_logarithm(nodes), _logarithm(winning)])
        return np.array(rows)

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        return {
            f"log10 of {name}, {share:.0%} quantile": estimate
            for column, name in _NAMES.items()
            for share, estimate in sorted(
                _quantiles(tally, column, confidence).items(), key=lambda item: item[0] != 0.5
            )
        }

    def summarize(self, tally: Tally, seed: int, confidence: float) -> TreeSizes:
        nodes, winning = (_quantiles(tally, column, confidence) for column in self.columns)
        winnable = sum(_histogram(tally, self.columns[1]).values())
        return TreeSizes(tally.trials, winnable, self.pairings, nodes, winning, confidence, seed)

    def draw(self, figure: "Figure", tally: Tally, confidence: float) -> None:
        axes = figure.subplots()
        for (column, name), deals in zip(_NAMES.items(), ("all", "winnable"), strict=True):
            histogram = _histogram(tally, column)
            if not histogram:
                continue
            values = list(histogram)
            below = 100 * np.cumsum([0, *histogram.values()]) / sum(histogram.values())
            title = f"{name}, of {deals} deals"
            (line,) = axes.step([values[0], *values], below, where="post", label=title)
            for share, (_, low, high) in _quantiles(tally, column, confidence).items():
                if math.isfinite(high - low):
                    axes.plot((low, high), (100 * share,) * 2, "|-", color=line.get_color(), lw=1)
        axes.xaxis.get_major_locator().set_params(integer=True)  # pyright: ignore
        axes.xaxis.set_major_formatter(lambda power, _: f"1e{power:g}")
        axes.set_xlabel(f"estimated count (bars: {100 * confidence:g}% intervals of quantiles)")
        axes.set_ylabel("deals with at most this many (%)")
        title = label(self.rules.titled(titled(self.layout, label(self.layout.name))), 200)
        axes.set_title(f"Decision trees of {tally.trials:,} deals on {title}", wrap=True)
        axes.grid(alpha=0.3)
        axes.legend(loc="upper left")


def _logarithm(count: float) -> float:
    """Two decimals are finer than a sweep can tell, and keep the histogram exact."""
    return round(math.log10(max(count, 1)), 2) if count else _NONE


def _histogram(tally: Tally, column: str) -> dict[float, int]:
    return {value: count for value, count in tally.histogram(column).items() if value >= 0}


def _quantiles(tally: Tally, column: str, confidence: float) -> dict[float, Estimate]:
    histogram, width = _histogram(tally, column), tally.bin_width(column)
    shares = SHARES if histogram else ()
    return {share: quantile(histogram, share, confidence, width) for share in shares}


def tree_sizes(
    layout: LayoutSource,
    deals: int,
    *,
    particles: int = DEFAULT_PARTICLES,
    **options: Unpack[GameOptions],
) -> TreeSizes:
    """Estimate the tree of each of the deals that `win_rate` plays, and give the quantiles."""
    rules = take_rules(options)
    if rules.reshuffles or rules.sees not in (None, "all"):
        raise TazlabError("a tree is of one deal with every face known, so there is no reshuffle")
    return run(TreeSizesExperiment(rules.layout(layout), rules, particles), deals, **options)
