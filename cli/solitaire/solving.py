"""Commands about one deal."""

from pathlib import Path
from typing import Annotated

import typer

from ...framework.files import write_whole
from ..output import AsJson, new_app, print_json, print_table, say
from .arguments import (
    Copies,
    Cover,
    DealSource,
    Effort,
    Format,
    LayoutSource,
    Name,
    open_deal,
    open_layout,
)

app = new_app()


@app.command()
def solve(
    source: DealSource,
    effort: Effort = None,
    cover: Cover = None,
    format: Format = None,
    as_json: AsJson = False,
) -> None:
    """Decide whether a deal can be cleared, and print the moves.

    Example: tazlab solitaire solve deal.txt
    """
    from ... import solitaire

    dealt = open_deal(source, cover, format)
    solution = solitaire.solve(dealt, effort=effort)
    won = solution.winnable if solution.decided else None
    if as_json:
        print_json({"winnable": won, "moves": solution.moves, "tiles_left": 0 if won else None})
    elif won:
        say(f"winnable in {len(solution.moves)} moves")
        places = [str(tuple(position)) for position in dealt.layout.positions.tolist()]
        rows = [
            (number, dealt.faces[first], places[first], places[second])
            for number, (first, second) in enumerate(solution.moves, start=1)
        ]
        print_table(("move", "face", "tile (x, y, z)", "with"), rows, "r")
    else:
        say("unwinnable" if solution.decided else "undecided within the effort limit")


@app.command()
def deal(
    source: LayoutSource,
    seed: Annotated[int | None, typer.Option(help="Without it, one is drawn and printed.")] = None,
    index: Annotated[int, typer.Option(help="Which deal of the seed, from 0.")] = 0,
    out: Annotated[Path | None, typer.Option(help="Write to this file.")] = None,
    copies: Copies = 4,
    cover: Cover = None,
    format: Format = None,
    name: Name = None,
    as_json: AsJson = False,
) -> None:
    """Write out one of the deals that winrate plays.

    Example: tazlab solitaire deal turtle --seed 1 --index 7 --out deal.txt
    """
    from ...framework.experiments.seeds import checked_seed
    from ...solitaire import random_deal
    from ...solitaire.formats.xyz import format_deal

    layout, seed = open_layout(source, cover, format, name), checked_seed(seed)
    dealt = random_deal(layout, seed, index, copies=copies)
    text = f"# seed {seed}, index {index}\n{format_deal(dealt)}"
    if out:
        write_whole(out, text)
    if as_json:
        print_json(
            {"seed": seed, "index": index, "positions": layout.positions, "faces": dealt.faces}
        )
    elif out:
        say(f"wrote deal {index} of seed {seed} to {out}")
    else:
        print(text, end="")
