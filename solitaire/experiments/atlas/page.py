"""A ranking as one self-contained, sortable HTML page."""

import math
from collections.abc import Sequence
from html import escape

from ....framework.errors import printable
from ....framework.io.display import percent_interval
from ...layout import Layout, titled
from ...pictures.assets import filled_page
from ...pictures.thumbnail import thumbnail
from .places import RankedLayout, Ranking

_MOST_TICKS = 5


def atlas_page(ranking: Ranking, layouts: Sequence[Layout], title: str) -> str:
    scale = _Scale(min(row.low or row.high for row in ranking.layouts))
    facts = f"Intervals at {100 * ranking.confidence:g}% confidence. Seed {ranking.seed}."
    if ranking.effort is not None:
        facts += f" A deal is undecided after {ranking.effort:,} dead ends."
    return filled_page(
        __package__ or "",
        title=escape(f"Win rates of {printable(title)}"),
        facts=facts,
        axis="".join(f'<span style="left:{at:.1f}%">{text}</span>' for at, text in scale.ticks()),
        step=f"{scale.ticks()[0][0] - scale.ticks()[1][0]:.3f}",
        rows="\n".join(_row(row, layouts[row.index], scale) for row in ranking.layouts),
    )


class _Scale:
    """From rates to percentages of a bar's width: by logarithms, if any rate is small."""

    def __init__(self, least: float) -> None:
        needed = math.ceil(-math.log10(least))
        self._step = math.ceil(needed / _MOST_TICKS)
        self._decades = self._step * math.ceil(needed / self._step) if needed > 3 else 0

    def at(self, rate: float) -> float:
        if not self._decades or not rate:
            return 100 * rate
        return max(0, 100 * (1 + math.log10(rate) / self._decades))

    def ticks(self) -> list[tuple[float, str]]:
        """From the right."""
        if not self._decades:
            return [(share, f"{share}%") for share in range(100, -1, -25)]
        powers = range(0, -self._decades - 1, -self._step)
        return [(self.at(10.0**p), f"10<sup>−{-p}</sup>" if p else "1") for p in powers]


def _row(row: RankedLayout, layout: Layout, scale: _Scale) -> str:
    name = escape(titled(layout, row.name))
    others = "".join(f"<small>{escape(other)}</small>" for other in row.other_names)
    could_be = f"{row.best_place}–{row.worst_place}" if row.best_place < row.worst_place else ""
    rate, interval = percent_interval(row.rate, row.low, row.high).split(" ", 1)
    low, high = scale.at(row.low), scale.at(row.high)
    bar = f'<i style="left:{low:.2f}%;width:{high - low:.2f}%"></i>'
    dot = f'<b style="left:{scale.at(row.rate):.2f}%"></b>' if row.rate else ""
    unit = "replicates" if row.method == "rare" else "deals"
    undecided = f"<mark>{row.undecided:,} undecided</mark>" if row.undecided else ""
    dead_ends = "" if row.dead_ends is None else f"{row.dead_ends:,.1f}"
    shape = row.shape
    cells = [
        _cell(row.place, f"{row.place}<small>{could_be}</small>"),
        f"<td>{thumbnail(layout)}</td>",
        f'<th scope="row" data-key="{name}">{name}{others}</th>',
        _cell(row.rate, f"{rate}<small>{interval.strip('()')}</small>"),
        f'<td><div class="bar">{bar}{dot}</div></td>',
        _cell(row.undecided / row.trials, f"{row.trials:,}<small>{unit}</small>{undecided}"),
        _cell(row.dead_ends or 0, dead_ends),
        _cell(shape.burial, f"{shape.burial:.2f}"),
        *(_cell(n, n) for n in (shape.deepest, shape.free, shape.longest_row, shape.levels)),
        _cell(shape.tiles, shape.tiles),
    ]
    return f"<tr>{''.join(cells)}</tr>"


def _cell(key: float, content: object) -> str:
    return f'<td data-key="{key:.8g}">{content}</td>'
