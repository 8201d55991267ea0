"""`taz compare`: how well two evaluators agree, and the regret of one against a solved table."""

import math
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...framework.errors import plural
from ...framework.io.display import percent_interval
from ...framework.io.progress import still_working
from ..app import new_app
from ..output import AsJson, print_json, print_table, say
from ..run_options import run_and_show, with_run_flags
from .arguments import (
    NAMES,
    Size,
    Tiles,
    Top,
    Weighting,
    number_text,
    record,
)

if TYPE_CHECKING:
    from ...framework.analysis.comparison import Agreement
    from ...framework.experiments.runner import RunOptions
    from ...framework.play.regret import Regret

app = new_app()


@app.command()
@with_run_flags
def compare(
    first: Annotated[str, typer.Argument(help=f"One of: {NAMES}.")],
    second: Annotated[str, typer.Argument(help="Another.")],
    *,
    size: Size,
    samples: Annotated[int | None, typer.Option(help="Without it, every taz is tried.")] = None,
    weighting: Weighting = "physical",
    tile_set: Tiles = None,
    top: Top = 10,
    games: Annotated[int | None, typer.Option(help="For the regret; 10,000 by default.")] = None,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Measure how well two evaluators agree, and list the tazs on which they differ most.

    If one is a solved table, this gives the other's regret too: the chance of a win that its
    discards lose in a game.

    Example: tazlab taz compare waits shanten --size 13 --samples 20000 --seed 1
    """
    from ...evaluators.registry import find_pair
    from ...framework.analysis.comparison import BLOCK, Agreement, compare
    from ...framework.play.regret import can_judge

    with still_working(f"loading {first} and {second}"):
        pair = find_pair(first, second, tile_set)

    def show(result: "Agreement | Regret") -> None:
        if not isinstance(result, Agreement):  # Stopped during the games.
            print_json({"regret": _regret_record(result)}) if as_json else _show_regret(result)
        elif as_json:
            found = [record(row) for row in result.differences]
            details = {
                "differences": found,
                "regret": result.regret and _regret_record(result.regret),
            }
            print_json({"first": first, "second": second, **vars(result), **details})
        else:
            _show_agreement(result, [evaluator.name for evaluator in pair])
            if result.regret:
                say()
                _show_regret(result.regret)

    start = partial(compare, *pair, size, samples, weighting=weighting, top=top, games=games)  # pyright: ignore
    if samples is None and not any(map(can_judge, pair)):
        show(start(**options))
    else:
        run_and_show(
            start, options, show, "games" if samples is None else f"blocks of {BLOCK} tazs"
        )


def _show_agreement(result: "Agreement", names: list[str]) -> None:
    tazs = f"all {result.tazs:,}" if result.exact else f"{result.tazs:,} sampled"
    say(f"{names[0]} and {names[1]} on {tazs} tazs, {result.weighting} weighting")
    if math.isnan(result.correlation):
        say("rank correlation: undefined, since an evaluator hardly varies on these tazs")
    elif result.confidence is None:
        say(f"rank correlation: {result.correlation:.6f}, exact")
    else:
        interval = f"({result.low:.4f} to {result.high:.4f}), {100 * result.confidence:g}%"
        say(f"rank correlation: {result.correlation:.4f} {interval} confidence")
    if result.seed is not None:
        say(f"seed: {result.seed}")
    if result.differences:
        say()
        rows = [
            (
                taz,
                number_text(first),
                f"{first_rank:.1%}",
                number_text(second),
                f"{second_rank:.1%}",
            )
            for taz, first, second, first_rank, second_rank in result.differences
        ]
        print_table(["differ most", names[0], "rank", names[1], "rank"], rows, "lrrrr")


def _regret_record(regret: "Regret") -> dict[str, Any]:
    return {**vars(regret), "mistakes": [record(mistake) for mistake in regret.mistakes]}


def _show_regret(regret: "Regret") -> None:
    loss = percent_interval(regret.value, regret.low, regret.high).replace("%", "")
    say(f"regret of {regret.evaluator}: {loss} percentage points a game")
    say(f"{regret.game}, discards put back")
    level = f"{100 * regret.confidence:g}%"
    say(f"{plural(regret.games, 'game')}, {level} confidence, seed {regret.seed}")
    if regret.mistakes:
        say()
        rows = [
            (hand, left, discard, f"{chance:.1%}", best, f"{best_chance:.1%}")
            for hand, left, discard, chance, best, best_chance in regret.mistakes
        ]
        print_table(
            ["loses most", "draws left", "discards", "chance", "best", "chance"], rows, "lrlrlr"
        )
