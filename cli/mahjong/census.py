"""Commands that count all hands of a size."""

from typing import Annotated

import typer

from ...framework.io.progress import still_working
from ..app import new_app
from ..output import AsJson, print_json, print_table, say
from .arguments import Forms, Groups, TileSetName
from .hand_text import rules_line, shanten_cell

app = new_app()

Tiles = Annotated[int, typer.Option(help="The size of the hands.")]


@app.command()
def census(
    tiles: Tiles = 14,
    distinct: Annotated[
        bool, typer.Option("--distinct", help="Count multisets: do not tell copies apart.")
    ] = False,
    tile_set: TileSetName = "four-player",
    forms: Forms = None,
    groups: Groups = None,
    as_json: AsJson = False,
) -> None:
    """Count all hands of a size by shanten, exactly.

    Example: tazlab mahjong census --tiles 14
    """
    from ...evaluators import mahjong

    with still_working("counting hands"):
        found = mahjong.census(
            tiles, distinct=distinct, tile_set=tile_set, forms=forms, groups=groups
        )
    counts = {shanten_cell(value): n for value, n in found.counts.items()}
    examples = {shanten_cell(value): str(hand) for value, hand in found.examples.items()}
    mean, total = None if found.mean is None else float(found.mean), found.total
    if as_json:
        summary = {"counts": counts, "total": total, "mean": mean, "rules": found.rules.describe()}
        return print_json({"tiles": tiles, "distinct": distinct, **summary, "examples": examples})
    say(f"{total:,} {'distinct' if distinct else 'physical'} hands of {tiles} tiles")
    rows = [
        (value, f"{n:,}", f"{100 * n / total:#.6g}%", examples.get(value, ""))
        for value, n in counts.items()
    ]
    print_table(["shanten", "hands", "share", "example"], rows, "rrr")
    if mean is not None:
        say(f"mean: {mean:.5f}")
    return say(rules_line(found.rules, melds=False))


@app.command()
def waits(
    tiles: Tiles = 13,
    show: Annotated[
        int | None,
        typer.Option(min=0, metavar="WAITS", help="List the hands with so many waits instead."),
    ] = None,
    tile_set: TileSetName = "one-suit",
    forms: Annotated[
        str,
        typer.Option(
            "--forms", metavar="FORMS", help="Some of standard,seven-pairs,thirteen-orphans."
        ),
    ] = "standard",
    as_json: AsJson = False,
) -> None:
    """Count hands by their number of waits, exactly.

    Example: tazlab mahjong waits --tiles 13 --show 9
    """
    from ...evaluators import mahjong

    with still_working("counting waits"):
        found = mahjong.wait_census(tiles, tile_set=tile_set, forms=forms)
    listed = {} if show is None else {"hands": [str(hand) for hand in found.hands(show)]}
    if as_json:
        summary = {"counts": found.counts, "physical": found.physical, "total": found.total}
        summary["examples"] = {waits: str(hand) for waits, hand in found.examples.items()}
        print_json({"tiles": tiles, **summary, **listed, "rules": found.rules.describe()})
    elif listed:
        for hand in listed["hands"]:
            say(hand)
    else:
        say(f"{found.total:,} distinct hands of {tiles} tiles")
        rows = [
            (n, f"{found.counts[n]:,}", f"{found.physical[n]:,}", hand)
            for n, hand in found.examples.items()
        ]
        print_table(["waits", "distinct", "physical", "example"], rows, "rrr")
        say(rules_line(found.rules, melds=False))
