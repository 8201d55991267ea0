"""Printing the result of a simulation."""

import math

from ...evaluators.mahjong.practice.bots.simulation import Rates, Simulation
from ...evaluators.mahjong.practice.closed_game.game import WINDS
from ...framework.errors import plural
from ...framework.io.display import percent_interval
from ..output import print_table, say

_ROWS = ("wins", "deals in", "ends ready", "turns to win")


def print_rates(result: Simulation) -> None:
    walls = f" on {plural(result.walls, 'wall')}" if result.against else ""
    draws = plural(result.exhaustive_draws, "exhaustive draw")
    say(f"{plural(result.games, 'game')}{walls}, {draws}")
    seats = (f"{wind} {wins:,}" for wind, wins in zip(WINDS, result.wins, strict=True))
    say(f"wins by seat: {', '.join(seats)}")
    blocks = [rates for rates in (result.bot, result.against) if rates]
    say()
    columns = zip(_ROWS, *map(_cells, blocks), strict=True)
    print_table(("a hand of", *(rates.name for rates in blocks)), columns)
    if result.difference:
        say()
        rows = zip(_ROWS, _cells(result.difference), strict=True)
        print_table(("difference", " minus ".join(rates.name for rates in blocks)), rows)
    say()
    say(f"{100 * result.confidence:g}% confidence; seed: {result.seed}")


def _cells(rates: Rates) -> list[str]:
    value, low, high = rates.turns_to_win
    interval = f"{low:.2f} to {high:.2f}" if math.isfinite(low) else "too few wins"
    turns = "no wins" if math.isnan(value) else f"{value:.2f} ({interval})"
    return [*(percent_interval(*rate) for rate in (rates.win, rates.deal_in, rates.ready)), turns]
