"""Plots of results: estimates with error bars, convergence and histograms."""

import math
import textwrap
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..errors import TazlabError
from ..io.figures import label, new_figure, save_figure
from ..io.files import PathLike
from .interval_plot import draw_intervals, finite, has_rare_rates, intervals_height
from .stats.estimates import Estimate, is_rate
from .stats.tally import Tally
from .store.part import Part
from .store.result_file import SavedResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_PANELS, MAX_LINES = 12, 20
_Panel = tuple[float, Callable[["Axes"], None]]
"""A height in inches, and what to draw there."""
Order = Callable[[str, Estimate], Any]
"""A key to sort by, from a name and its estimate."""


class _Bar(NamedTuple):
    quantity: str
    name: str
    estimate: Estimate


def plot_run(part: Part, path: PathLike) -> None:
    """The experiment's own plot, or else the usual one."""
    figure, experiment, tally = new_figure(), part.experiment, part.tally
    experiment.draw(figure, tally, part.saved.confidence)
    if not figure.axes:
        part.refresh()
        spread = [name for name in experiment.plotted_histograms if not is_rate(tally, name)]
        histograms: list[_Panel] = [(2.4, partial(_histogram, tally, name)) for name in spread]
        _stack(figure, _one_run(part.saved) + histograms, _title(part.saved.title, part.saved))
    save_figure(figure, path)


def plot_comparison(
    results: Mapping[str, SavedResult], path: PathLike, order: Order | None = None
) -> None:
    """One panel for each estimate that the named results share, with a bar for each result."""
    figure = new_figure()
    if len(results) == 1:
        ((name, result),) = results.items()
        _stack(figure, _one_run(result, order), _title(name, result))
    else:
        uses = Counter(what for result in results.values() for what in result.estimates)
        bars = [
            _Bar(what, name, estimate)
            if uses[what] > 1
            else _Bar(result.quantity(what), f"{name}: {what}", estimate)
            for name, result in results.items()
            for what, estimate in result.shown_estimates().items()
        ]
        _stack(figure, _by_quantity(bars, order), _level(list(results.values())))
    save_figure(figure, path)


def plot_lines(
    lines: Mapping[str, Mapping[float, Estimate]], setting: str, title: str, path: PathLike
) -> None:
    """Rates with their intervals against a numeric setting, a line for each name."""
    if len(lines) > MAX_LINES:
        raise TazlabError(f"a plot has up to {MAX_LINES} lines, and this would have {len(lines)}")
    figure = new_figure()
    _stack(figure, [(3.6, partial(_lines, lines, setting))], _wrapped(title, 80))
    save_figure(figure, path)


def _lines(lines: Mapping[str, Mapping[float, Estimate]], setting: str, axes: "Axes") -> None:
    drawn = []
    for place, points in enumerate(lines.values()):
        settings = sorted(points)
        values, lows, highs = finite(points[each] for each in settings)
        drawn += axes.plot(settings, values, "o-" if place < 10 else "s--", markersize=4)
        axes.vlines(settings, lows, highs, color=drawn[-1].get_color())
    if has_rare_rates(*finite(each for points in lines.values() for each in points.values())):
        axes.set_yscale("log")
    else:
        axes.yaxis.set_major_formatter(lambda rate, _: f"{100 * rate:zg}%")
    axes.set(xlabel=setting, ylabel="win rate", xticks=sorted(set().union(*lines.values())))
    names = [_wrapped(name, 30) for name in lines]
    axes.legend(drawn, names, fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
    axes.grid(alpha=0.3)


def _one_run(result: SavedResult, order: Order | None = None) -> list[_Panel]:
    """The estimates, if there are several, and the convergence of the first."""
    estimates = result.shown_estimates()
    bars = [_Bar(result.quantity(name), name, estimate) for name, estimate in estimates.items()]
    panels = _by_quantity(bars, order) if len(bars) > 1 else []
    if bars and (result.history or not panels):
        _, name, last = bars[0]
        panels.append((3.0, partial(_convergence, name, {**result.history, result.trials: last})))
    return panels


def _title(name: str, result: SavedResult) -> str:
    facts = f"{result.trials:,} trials, seed {result.seed}, {_level([result])}"
    return f"{_wrapped(name, 80)}\n{facts}"


def _wrapped(name: str, width: int) -> str:
    """A name ends with the rules that tell it from others, so it gets lines, not a cut."""
    return "\n".join(label(line, width) for line in textwrap.wrap(name, width, max_lines=4))


def _level(results: Sequence[SavedResult]) -> str:
    levels = sorted({result.confidence for result in results})
    return f"{' and '.join(f'{100 * level:g}%' for level in levels)} intervals"


def _stack(figure: "Figure", panels: list[_Panel], title: str) -> None:
    if len(panels) > MAX_PANELS:
        title += f" (the first {MAX_PANELS} of {len(panels)} panels)"
    figure.suptitle(title, fontsize="medium")
    if shown := panels[:MAX_PANELS]:
        heights = [height for height, _ in shown]
        figure.set_size_inches(7, sum(heights) + 0.6 * len(shown) + 0.6)
        column = figure.subplots(len(shown), 1, squeeze=False, height_ratios=heights)[:, 0]
        for axes, (_, draw) in zip(column, shown, strict=True):
            axes.spines[["top", "right"]].set_visible(False)
            draw(axes)


def _by_quantity(bars: Sequence[_Bar], order: Order | None) -> list[_Panel]:
    """An axis for each kind of quantity."""
    panels: list[_Panel] = []
    for quantity in dict.fromkeys(bar.quantity for bar in bars):
        rows = [(bar.name, bar.estimate) for bar in bars if bar.quantity == quantity]
        rows.sort(key=lambda row: order(*row) if order else 0)
        rows = [(_wrapped(name, 50), estimate) for name, estimate in rows]
        lines = max(1 + name.count("\n") for name, _ in rows)
        height = intervals_height(len(rows) * lines)
        panels.append((height, partial(draw_intervals, rows, label(quantity))))
    return panels


def _convergence(what: str, history: Mapping[int, Estimate], axes: "Axes") -> None:
    # The wide intervals of the first few trials would hide the part that matters.
    recent = {trials: e for trials, e in history.items() if trials * 300 >= max(history)}
    values, lows, highs = finite(recent.values())
    axes.fill_between(list(recent), lows, highs, alpha=0.25, linewidth=0)
    axes.plot([max(recent)] * 2, [lows[-1], highs[-1]], "_-C0")
    if np.isfinite(values[-1]):
        axes.plot(list(recent), values, "o-C0", markevery=[-1])
    axes.set(xscale="log", xlabel="trials", ylabel=label(what, 36))
    axes.grid(alpha=0.3)


def _histogram(tally: Tally, column: str, axes: "Axes") -> None:
    counts = tally.histogram(column)
    low, high = min(counts), max(counts)
    grid = tally.bin_width(column) or float(all(isinstance(value, int) for value in counts))
    edges: Any = 60
    if grid:  # Each bar must span equally many of the possible values.
        step = grid * math.ceil(((high - low) / grid + 1) / 80)
        start = low if tally.bin_width(column) else low - 0.5
        edges = start + step * np.arange((high - low) // step + 2)
    shares = np.array(list(counts.values())) / tally.count(column)
    axes.hist(list(counts), edges, weights=shares, rwidth=0.9)
    axes.locator_params(axis="x", integer=grid == 1)
    axes.set(xlabel=label(column), ylabel="share of trials")
