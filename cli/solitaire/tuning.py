"""`tazlab solitaire tune`: fits the weights of a player's rules of thumb."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ... import solitaire
from ..app import new_app
from ..output import AsJson, print_json, say
from ..run_options import run_and_show, with_run_flags
from .arguments import Effort, LayoutReader, LayoutSource, PlayFlags
from .win_rates import print_comparison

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
    flags: PlayFlags,
    effort: Effort = 10_000,
    reader: LayoutReader,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Fit the weights of the rules of thumb to a layout and dealer, and test them on new deals.

    Example: tazlab solitaire tune meadow --dealer forward --seed 1
    """
    layout, rules = reader.layout(source), flags.rules()

    def show(tuning: "solitaire.players.Tuning") -> None:
        if as_json:
            fit = {"player": tuning.player, "weights": tuning.weights, "games": tuning.games}
            return print_json({**flags.json_keys(layout), **fit, **vars(tuning.comparison)})
        say(f"fitted on {tuning.games:,} games; to play with these weights, give")
        say(f"--player {tuning.player}")
        say()
        return print_comparison(rules.titled(layout), tuning.comparison)

    start = partial(solitaire.players.tune, layout, games, deals, rules=rules, effort=effort)
    run_and_show(start, options, show, "games")
