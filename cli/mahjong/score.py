"""`tazlab mahjong score`."""

from dataclasses import dataclass
from typing import Annotated

import typer

from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, print_json, say

app = new_app()
SeatWind = Annotated[str, typer.Option(metavar="WIND", help="Your wind: E, S, W or N. E deals.")]
Dora = Annotated[
    str, typer.Option(metavar="TILES", help="The dora indicators.", show_default=False)
]


@dataclass(frozen=True)
class SituationFlags:
    round: Annotated[str, typer.Option(metavar="WIND", help="The round's wind.")] = "E"
    seat: SeatWind = "E"
    riichi: Annotated[bool, typer.Option("--riichi", help="The hand wins in riichi.")] = False
    dora: Dora = ""
    closed_quads: Annotated[
        str, typer.Option(metavar="TILES", help="Which quads among the melds are closed: 2m7z.")
    ] = ""


@app.command()
@with_groups
def score(
    hand: Annotated[
        list[str], typer.Argument(metavar="HAND", help="Tiles such as 123m406p11z789s[777z].")
    ],
    *,
    ron: Annotated[
        str | None,
        typer.Option(metavar="TILE", help="Win on this discard, not on the last tile written."),
    ] = None,
    situation: SituationFlags,
    ura: Annotated[str, typer.Option(metavar="TILES", help="The indicators beneath.")] = "",
    extras: Annotated[
        str,
        typer.Option(
            metavar="WORDS",
            help="Any of double-riichi, ippatsu, haitei, houtei, rinshan, chankan and first-turn, "
            "joined by commas.",
        ),
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Give the yaku, han, fu and payments of a win, or say why it is none.

    Example: tazlab mahjong score 234m406p678s1123s --ron 4s --seat S --riichi --dora 1m
    """
    from ...evaluators import mahjong

    found = mahjong.score(" ".join(hand), ron, ura=ura, extras=extras, **vars(situation))
    if as_json:
        return print_json(found)
    if not found.wins:
        return say(f"no win: {found.reason}")
    say(", ".join(found.yaku))
    say("yakuman" if found.yakuman else f"{found.han} han, {found.fu} fu")
    first, *others = found.payments
    if not others:
        who = "from the discarder"
    elif first == others[0]:
        who = f"{first:,} from each"
    else:
        who = f"{first:,} from the dealer and {others[0]:,} from each other"
    return say(f"{found.points:,} points: {who}")
