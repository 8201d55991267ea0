"""`taz value`, `rank` and `keep`: tazs in the order of an evaluator."""

from typing import Annotated

import typer

from ...framework.io.progress import still_working
from ..app import new_app
from ..output import AsJson, print_json, print_table, say
from .arguments import (
    NAMES,
    Discard,
    Draws,
    DrawSeed,
    EvaluatorName,
    Give,
    Samples,
    Seen,
    Size,
    Tiles,
    Top,
    Unseen,
    after_draws,
    heading,
    load,
    number_text,
    record,
)

app = new_app()


@app.command()
def value(
    tazs: Annotated[list[str], typer.Argument(metavar="TAZ...", help="Such as 23s or 'b2 b3'.")],
    name: EvaluatorName = "waits",
    tile_set: Tiles = None,
    as_json: AsJson = False,
) -> None:
    """Print the value of each taz.

    Example: tazlab taz value 1s 3s 23s --evaluator waits
    """
    evaluator = load(name, tile_set)
    values = {text: float(evaluator(text)) for text in tazs}
    if as_json:
        print_json(values)
    else:
        print_table(["taz", evaluator.name], [(t, number_text(v)) for t, v in values.items()], "lr")


@app.command()
def rank(
    size: Size,
    name: EvaluatorName = "waits",
    tile_set: Tiles = None,
    top: Top = 20,
    worst: Annotated[bool, typer.Option("--worst", help="List the worst first.")] = False,
    each: Annotated[
        bool, typer.Option("--each", help="List tazs that differ only in colour one by one.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Rank all the shapes of one size.

    Example: tazlab taz rank --size 2 --evaluator waits
    """
    from ...framework.analysis.ranking import rank
    from ...framework.tiles.enumeration import count_tazs

    evaluator = load(name, tile_set)
    shapes = rank(evaluator, size, top=top, worst=worst, merge=not each)
    hands = count_tazs(evaluator.tile_set, size, "physical")
    if as_json:
        print_json([{**record(shape), "chance": shape.weight / hands} for shape in shapes])
        return
    say(f"{heading(evaluator)}; {count_tazs(evaluator.tile_set, size):,} tazs of size {size}")
    rows = [(s.taz, number_text(s.value), f"{s.tazs:,}", f"{s.weight / hands:.3g}") for s in shapes]
    print_table(["shape", "value", "tazs", "chance"], rows, "lrrr")


@app.command()
def keep(
    tiles: Annotated[str, typer.Argument(help="A rack or hand of up to 20 tiles.")],
    name: Annotated[
        str | None,
        typer.Option("--evaluator", "-e", help=f"The tile set's own game, or one of: {NAMES}."),
    ] = None,
    give: Give = None,
    draws: Draws = 0,
    discard: Discard = False,
    seen: Seen = None,
    unseen: Unseen = None,
    samples: Samples = None,
    seed: DrawSeed = 0,
    tile_set: Tiles = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """List the best tiles to keep, for an exchange, a pass or a discard.

    Example: tazlab taz keep 1239m2458p337s15z --evaluator efficiency --give 3
    """
    from ...framework.analysis.keep import keep

    evaluator, samples = after_draws(load(name, tile_set), draws, samples, seed, discard)
    with still_working("valuing each choice of tiles"):
        keeps = keep(evaluator, tiles, give, seen=seen, unseen=unseen, top=top)
    if as_json:
        sampling = {"samples": samples, "seed": seed} if samples else {}
        print_json([{**record(row), "exact": not samples, **sampling} for row in keeps])
        return
    sampled = f"; {samples:,} sampled draws, seed {seed}" if samples else ""
    say(heading(evaluator) + sampled)
    shown = 4 if any(row.standard_error for row in keeps) else 3
    rows = [
        (k.kept or "-", k.given or "-", number_text(k.value), f"{k.standard_error:.2g}")
        for k in keeps
    ]
    header = ["keep", "give", "value", "standard error"]
    print_table(header[:shown], [row[:shown] for row in rows], "llrr"[:shown])
