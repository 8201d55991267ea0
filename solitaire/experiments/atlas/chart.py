"""A plot of a ranking: each layout's win rate with its interval."""

import math
from collections.abc import Sequence

from ....framework.experiments.interval_plot import (
    draw_intervals,
    finite,
    has_rare_rates,
    intervals_height,
)
from ....framework.experiments.stats.estimates import Estimate, is_only_a_range
from ....framework.io.figures import label, new_figure, save_figure
from ....framework.io.files import PathLike
from ...layout import Layout, titled
from .places import RankedLayout, Ranking


def _shown(row: RankedLayout) -> Estimate:
    """A rate that is known only as a range gets no dot."""
    found = Estimate(row.rate, row.low, row.high)
    return found._replace(value=math.nan) if is_only_a_range(found, row.undecided) else found


def plot_ranking(ranking: Ranking, layouts: Sequence[Layout], title: str, path: PathLike) -> None:
    rows = [
        (titled(layouts[row.index], label(row.name, 50)), _shown(row)) for row in ranking.layouts
    ]
    values, lows, highs = finite(estimate for _, estimate in rows)
    # A log scale crowds the common rates together, so they get a panel of their own beside it.
    has_both = has_rare_rates(values, lows, highs) and highs.max() > 0.1
    figure = new_figure(10 if has_both else 8, 1.2 + intervals_height(len(rows)))
    panels = figure.subplots(1, 2 if has_both else 1, sharey=True, squeeze=False)[0]
    what = f"win rate, with {100 * ranking.confidence:g}% intervals"
    for number, axes in enumerate(panels):
        draw_intervals(rows, what, axes, linear=number == 1)
    panels[0].set_title(f"{label(title)}, seed {ranking.seed}", fontsize="medium")
    save_figure(figure, path)
