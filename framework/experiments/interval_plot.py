"""A forest plot: named estimates with their confidence intervals, one a row."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .stats.estimates import TINY_RATE, Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROOMY_ROWS = 100
_MOST_NAMES = 2000  # More would not fit in a PNG.


def intervals_height(rows: int) -> float:
    """In inches."""
    return 0.2 + (0.24 if rows <= _ROOMY_ROWS else 0.14) * min(rows, _MOST_NAMES)


def finite(estimates: Iterable[Estimate]) -> Any:
    """Rows of values, lows and highs, with NaN, which is not drawn, for what is unknown."""
    numbers = np.array(list(estimates), float).T
    return np.where(np.isfinite(numbers), numbers, np.nan)


def has_rare_rates(values: Any, lows: Any, highs: Any) -> bool:
    """Whether these are rates, and some too small to tell from 0 without a log scale."""
    are_rates = not ((lows < 0) | (values < 0) | (highs > 1)).any()
    return are_rates and bool(((highs > 0) & (highs < TINY_RATE)).any())


def draw_intervals(
    rows: Sequence[tuple[str, Estimate]], what: str, axes: "Axes", linear: bool = False
) -> None:
    values, lows, highs = finite(estimate for _, estimate in rows)
    places, is_long = np.arange(len(rows)), len(rows) > _ROOMY_ROWS
    if not linear and has_rare_rates(values, lows, highs):
        ends = np.concatenate((lows, highs))
        left = ends[ends > 0].min() / 3
        axes.set(xscale="log", xlim=(left, np.nanmax(highs) * 2))
        axes.locator_params(axis="x", numticks=7)
        # 0 has no place on this scale, so its interval runs out at the edge, under an arrow.
        open_ended = places[lows == 0]
        axes.plot(np.full(len(open_ended), left), open_ended, "<C0", clip_on=False, in_layout=False)
        lows, values = np.maximum(lows, left), np.where(values > 0, values, np.nan)
    axes.hlines(places, lows, highs)
    axes.plot(np.concatenate((lows, highs)), np.tile(places, 2), "|C0", ms=4 if is_long else 6)
    axes.plot(values, places, "oC0", ms=3 if is_long else 5)
    for place in places[np.isfinite(values) & np.isnan(highs - lows)]:
        axes.axhline(place, linestyle=":")  # A bare dot would look exact.
    step = -(-len(rows) // _MOST_NAMES)
    names = [name for name, _ in rows[::step]]
    axes.set_yticks(places[::step], names, fontsize=7 if is_long else None)
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=what)
    axes.tick_params(axis="x", top=is_long, labeltop=is_long)
    axes.grid(axis="both" if is_long else "x", alpha=0.3)
