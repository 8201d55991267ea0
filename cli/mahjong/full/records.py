"""Printing the result of simulated matches."""

import math

from ....evaluators.mahjong.full_game.simulation import Matches, Record
from ....framework.errors import plural
from ....framework.experiments.stats.estimates import Estimate
from ....framework.io.display import percent_interval
from ...output import print_table, say

_ROWS = ("points a match", "place", "hands won", "dealt in", "with a call", "in riichi")


def print_records(result: Matches) -> None:
    counts = (result.games, "game"), (result.hands, "hand"), (sum(result.wins), "win")
    say(", ".join(plural(*count) for count in (*counts, (result.calls, "call"))))
    records = result._records()
    rows = list(zip(_ROWS, *map(_cells, records), strict=True))
    # Among four of one bot, the points and places can only even out.
    print_table(("", *(each.name for each in records)), rows if result.against else rows[2:])
    say(f"{100 * result.confidence:g}% confidence; seed: {result.seed}")


def _cells(record: Record) -> list[str]:
    rates = record.win, record.deal_in, record.call, record.riichi
    means = _mean(record.points, "+,.0f"), _mean(record.place, ".2f")
    return [*means, *(percent_interval(*rate) for rate in rates)]


def _mean(estimate: Estimate, form: str) -> str:
    value, low, high = estimate
    interval = f"{low:{form}} to {high:{form}}" if math.isfinite(low) else "too few games"
    return f"{value:{form}} ({interval})"
