"""Plots of results: estimates with error bars, convergence and histograms."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ..io.figures import label, new_figure, save_figure
from ..io.files import PathLike
from .experiment import Experiment
from .interval_plot import draw_intervals, finite, intervals_height
from .stats.estimates import Estimate, is_rate
from .stats.tally import Tally
from .store.result_file import SavedResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_PANELS = 12
_Panel = tuple[float, Callable[["Axes"], None]]
"""A height in inches, and what to draw there."""
Order = Callable[[str, Estimate], Any]
"""A key to sort by, from a name and its estimate."""


def plot_run(experiment: Experiment[Any], tally: Tally, saved: SavedResult, path: PathLike) -> None:
    """The experiment's own plot, or else the usual one."""
    figure = new_figure()
    experiment.draw(figure, tally, saved.confidence)
    if not figure.axes:
        estimates = experiment.estimates(tally, saved.confidence)
        panels = _one_run(estimates, saved.history, tally.trials)
        spread = [name for name in experiment.plotted_histograms if not is_rate(tally, name)]
        panels += [(2.4, partial(_histogram, tally, name)) for name in spread]
        title = label(experiment.question().get("title", ""))
        facts = f"{tally.trials:,} trials, seed {saved.seed}, {_level([saved])}"
        _stack(figure, panels, f"{title}\n{facts}")
    save_figure(figure, path)


def plot_comparison(
    results: Mapping[str, SavedResult], path: PathLike, order: Order | None = None
) -> None:
    """One panel for each estimate that the named results share, with a bar for each result."""

    def ordered(estimates: dict[str, Estimate]) -> dict[str, Estimate]:
        return dict(sorted(estimates.items(), key=lambda item: order(*item) if order else 0))

    by_label: dict[str, dict[str, Estimate]] = {}
    for name, result in results.items():
        for what, estimate in result.estimates.items():
            by_label.setdefault(what, {})[name] = estimate
    panels = [_bars_panel(ordered(bars), what) for what, bars in by_label.items() if len(bars) > 1]
    unshared = {
        f"{name}: {what}" if len(results) > 1 else what: estimate
        for what, bars in by_label.items()
        for name, estimate in bars.items()
        if len(bars) == 1
    }
    title = _level(list(results.values()))
    if len(results) > 1:
        panels += _by_scale(ordered(unshared))
    else:
        ((name, result),) = results.items()
        title = f"{label(name)}\n{result.trials:,} trials, seed {result.seed}, {title}"
        panels = _one_run(unshared, result.history, result.trials, ordered(unshared))
    figure = new_figure()
    _stack(figure, panels, title)
    save_figure(figure, path)


def _one_run(
    estimates: Mapping[str, Estimate],
    history: Mapping[int, Estimate],
    trials: int,
    in_order: Mapping[str, Estimate] | None = None,
) -> list[_Panel]:
    """The estimates, if there are several, and the convergence of the first."""
    panels = _by_scale(in_order or estimates) if len(estimates) > 1 else []
    if estimates and (history or not panels):
        name = next(iter(estimates))
        panels.append((3.0, partial(_convergence, name, {**history, trials: estimates[name]})))
    return panels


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


def _by_scale(estimates: Mapping[str, Estimate]) -> list[_Panel]:
    """Rates, counts and scores get separate axes, or the largest would flatten the rest."""
    groups: dict[int, dict[str, Estimate]] = {}
    for name, estimate in estimates.items():
        scale = sum(abs(estimate.value) > step for step in (1, 200))
        groups.setdefault(scale, {})[name] = estimate
    return [_bars_panel(group, "") for group in groups.values()]


def _bars_panel(estimates: Mapping[str, Estimate], what: str) -> _Panel:
    rows = [(label(name, 50), estimate) for name, estimate in estimates.items()]
    return intervals_height(len(rows)), partial(draw_intervals, rows, label(what))


def _convergence(what: str, history: Mapping[int, Estimate], axes: "Axes") -> None:
    # The wide intervals of the first few trials would hide the part that matters.
    recent = {trials: e for trials, e in history.items() if trials * 300 >= max(history)}
    values, lows, highs = finite(recent.values())
    axes.fill_between(list(recent), lows, highs, alpha=0.25, linewidth=0)
    axes.plot(list(recent), values, color="C0")
    margins = np.abs([values[-1:] - lows[-1:], highs[-1:] - values[-1:]])
    axes.errorbar([max(recent)], values[-1:], yerr=margins, fmt="o", color="C0", capsize=3)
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
