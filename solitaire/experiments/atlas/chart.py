"""A ranking as a plot."""

from collections.abc import Sequence

from ....framework.experiments.intervals import draw_intervals, intervals_height
from ....framework.experiments.stats.estimates import Estimate
from ....framework.figures import label, new_figure, save_figure
from ....framework.files import PathLike
from ...layout import Layout, titled
from .places import Ranking


def plot_ranking(ranking: Ranking, layouts: Sequence[Layout], title: str, path: PathLike) -> None:
    rows = [
        (titled(layouts[row.index], label(row.name, 50)), Estimate(row.rate, row.low, row.high))
        for row in ranking.layouts
    ]
    figure = new_figure(8, 1.2 + intervals_height(len(rows)))
    axes = figure.subplots()
    draw_intervals(rows, f"win rate, with {100 * ranking.confidence:g}% intervals", axes)
    axes.set_title(f"{label(title)}, seed {ranking.seed}", fontsize="medium")
    save_figure(figure, path)
