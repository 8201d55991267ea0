"""The command that fits a player."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ... import solitaire
from ..app import new_app
from ..output import AsJson, print_json, say
from ..run_options import run_and_show, with_run_flags
from .arguments import Effort, LayoutReader, LayoutSource, PlayedRules
from .win_rates import SEES, print_comparison

if TYPE_CHECKING:
    from ...framework.experiments.runner import RunOptions

app = new_app()


@app.command()
@with_run_flags
def tune(
    source: LayoutSource,
    *,
    games: Annotated[int, typer.Option(help="How many to fit on.")] = 300_000,
    deals: Annotated[int, typer.Option(help="How many other deals to report on.")] = 20_000,
    sees: Annotated[str, typer.Option(help=SEES, show_default=False)] = "showing",
    rules: PlayedRules,
    effort: Effort = 10_000,
    reader: LayoutReader,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Fit the weights of the rules of thumb to a layout and dealer, and test them on new deals.

    Example: tazlab solitaire tune meadow --dealer forward --seed 1
    """
    layout = reader.layout(source)

    def show(tuning: "solitaire.players.Tuning") -> None:
        if as_json:
            fit = {"player": tuning.player, "weights": tuning.weights, "games": tuning.games}
            return print_json({**rules.json_keys(layout), **fit, **vars(tuning.comparison)})
        say(f"fitted on {tuning.games:,} games; to play with these weights, give")
        say(f"--player {tuning.player}")
        say()
        return print_comparison(rules.title(layout), tuning.comparison)

    start = partial(solitaire.players.tune, layout, games, deals, sees=sees, effort=effort)
    run_and_show(partial(start, **vars(rules)), options, show, "games")
