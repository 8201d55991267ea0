"""`tazlab melds`."""

from typing import Annotated

import typer

from ..framework.io.progress import still_working
from .app import new_app
from .output import AsJson, print_json, print_table, say

Game = Annotated[str, typer.Option("--game", help="gin, rummikub, mahjong or a TOML file.")]

_group = new_app("melds", "Meld games, such as gin rummy and Rummikub: best splits and counts.")
app = new_app()
app.add_typer(_group)


@_group.command()
def best(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="Up to 60 tiles.")],
    game: Game = "gin",
    size: Annotated[
        int | None, typer.Option(help="The size of the complete hand; by default the hand's own.")
    ] = None,
    seen: Annotated[str | None, typer.Option(help="Other tiles that cannot be drawn.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a hand's best split, its deadwood, and how far it is from complete.

    Example: tazlab melds best "1r 2r joker 9k 9b 9y 13b" --game rummikub
    """
    from ..evaluators import melds
    from ..framework.errors import plural

    melding = melds.load_melding(game)
    with still_working("splitting the hand"):
        split = melds.best(" ".join(hand), melding, size=size, seen=seen)
    if as_json:
        tiles = {"hand": str(split.hand), "left": list(split.left), "draws": list(split.draws)}
        return print_json({"game": melding.name, **vars(split), **tiles})
    say(f"{melding.name}, {plural(len(split.hand), 'tile')}: deadwood {split.deadwood}")
    rows = [*((meld.type, meld) for meld in split.melds), ("left over", split.left or "-")]
    print_table(rows[0], rows[1:])
    if split.distance is None:
        return say("no complete hand can be made")
    draws = f", lowered by drawing {split.draws}" if split.distance else " (complete)"
    return say(f"distance {split.distance}{draws}")


@_group.command()
def count(
    size: Annotated[int, typer.Option(help="The number of tiles in a hand, wilds included.")],
    game: Game = "gin",
    wilds: Annotated[int, typer.Option(help="Count the hands with just this many wilds.")] = 0,
    up_to: Annotated[bool, typer.Option("--up-to", help="List every smaller size too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Count the complete hands of a size exactly: distinct, and weighted as they are dealt.

    Example: tazlab melds count --game gin --size 10
    """
    from ..evaluators.melds.counts import counts_up_to
    from ..evaluators.melds.melding import load_melding
    from ..framework.errors import plural

    melding = load_melding(game)
    with still_working("counting the complete hands"):
        counts = counts_up_to(melding, size, wilds)[0 if up_to else -1 :]
    if as_json:
        entries = [{**vars(each), "chance": each.chance} for each in counts]
        return print_json(entries if up_to else entries[0])
    say(melding.name + (f", with {plural(wilds, 'wild')}" if melding.wilds else ""))
    rows = [
        (
            each.size,
            *(
                f"{n:,}"
                for n in (each.complete, each.hands, each.weighted_complete, each.weighted_hands)
            ),
            f"1 in {1 / each.chance:,.{0 if each.chance < 0.01 else 2}f}" if each.complete else "-",
        )
        for each in counts
    ]
    return print_table(["tiles", "complete", "of", "weighted", "of", "dealt"], rows, "rrrrrr")
