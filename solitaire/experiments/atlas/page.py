"""A ranking as one self-contained, sortable HTML page."""

import math
import re
from collections.abc import Sequence
from html import escape

from ....framework.errors import printable
from ...layout import Layout, titled
from ...pictures.assets import filled_page
from ...pictures.thumbnail import thumbnail
from .places import RankedLayout, Ranking

_LOG_PART = 30  # Percent of a bar's width.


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
        bend=f"{scale.bend}",
        half=f"{scale.at(0.5):.2f}",
        rows="\n".join(_row(row, layouts[row.index], scale) for row in ranking.layouts),
    )


class _Scale:
    """From rates to percentages of a bar's width.

    It is linear. If some rate is tiny, those under 1% get a part of their own, by logarithms.
    """

    def __init__(self, least: float) -> None:
        self._decades = math.ceil(-math.log10(max(least, 1e-300))) - 2
        self.bend = _LOG_PART if self._decades > 1 else 0

    def at(self, rate: float) -> float:
        if not self.bend or not rate:
            return 100 * rate
        if rate >= 0.01:
            return self.bend + (100 - self.bend) * (rate - 0.01) / 0.99
        return max(0, self.bend * (1 + math.log10(100 * rate) / self._decades))

    def ticks(self) -> list[tuple[float, str]]:
        low = [(0.0, f"10<sup>−{self._decades}</sup>%"), (self.bend, "1%")]
        return [*(low if self.bend else [(0.0, "0%")]), (self.at(0.5), "50%"), (100, "100%")]


def _in_percent(text: str) -> str:
    """Write rates such as 1.61e-08 as percentages too, so that a column has one unit."""
    return re.sub(r"e-0*(\d+)", lambda power: f"×10<sup>−{int(power[1]) - 2}</sup>%", text)


def _row(row: RankedLayout, layout: Layout, scale: _Scale) -> str:
    name = escape(titled(layout, row.name))
    others = "".join(f"<small>{escape(other)}</small>" for other in row.other_names)
    could_be = f"{row.best_place}–{row.worst_place}" if row.best_place < row.worst_place else ""
    # A rate that is known only as a range or a bound has no brackets, and gets no mark.
    rate, interval = _in_percent(row.text).partition(" (")[::2]
    low, high = scale.at(row.low), scale.at(row.high)
    bar = f'<i style="left:{low:.2f}%;width:{high - low:.2f}%"></i>'
    dot = f'<b style="left:{scale.at(row.rate):.2f}%"></b>' if row.rate and interval else ""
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
        _cell(row.trials, f"{row.trials:,}<small>{unit}</small>{undecided}"),
        _cell(row.dead_ends or 0, dead_ends),
        _cell(shape.burial, f"{shape.burial:.2f}"),
        *(_cell(n, n) for n in (shape.deepest, shape.free, shape.longest_row, shape.levels)),
        _cell(shape.tiles, shape.tiles),
    ]
    return f"<tr>{''.join(cells)}</tr>"


def _cell(key: float, content: object) -> str:
    return f'<td data-key="{key:.8g}">{content}</td>'
