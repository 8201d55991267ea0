"""Commands that play many deals."""

import dataclasses
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ...framework.errors import TazlabError
from ..output import AsJson, new_app, percent_interval, print_json, say
from ..running import run_and_show, with_run_flags
from .arguments import Copies, Cover, Effort, Format, LayoutSource, Name, open_layout

if TYPE_CHECKING:
    from ...framework.experiments.runner import RunOptions

DEFAULT_DEALS = 20_000

app = new_app()


@app.command()
@with_run_flags
def winrate(
    source: LayoutSource,
    *,
    deals: Annotated[int | None, typer.Option(help="How many; 20,000 by default.")] = None,
    precision: Annotated[
        float | None, typer.Option(help="In place of --deals, a half-width such as 0.001.")
    ] = None,
    copies: Copies = 4,
    effort: Effort = None,
    cover: Cover = None,
    format: Format = None,
    name: Name = None,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Estimate how often a random deal is winnable.

    Example: tazlab solitaire winrate turtle --deals 20000 --seed 1
    """
    if deals is not None and precision is not None:
        raise TazlabError("give --deals or --precision, not both")
    if deals is None and precision is None:
        deals = DEFAULT_DEALS
    layout = open_layout(source, cover, format, name)
    from ...solitaire import WinRate, win_rate

    def show(result: WinRate) -> None:
        if as_json:
            return print_json({"layout": layout.name, **dataclasses.asdict(result)})
        say(f"{layout.name}: {result.successes:,} of {result.trials:,} deals are winnable")
        if result.undecided:
            say(f"undecided: {result.undecided:,}, counted lost at the low end and won at the high")
        interval = percent_interval(result.rate, result.low, result.high)
        say(f"win rate: {interval}, {100 * result.confidence:g}% confidence")
        return say(f"seed: {result.seed}")

    start = partial(win_rate, layout, deals, precision=precision, copies=copies, effort=effort)
    run_and_show(start, options, show, "deals")
