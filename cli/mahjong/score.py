"""`tazlab mahjong score`."""

from dataclasses import dataclass
from typing import Annotated, Any

import typer

from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, print_json, say

app = new_app()
SeatWind = Annotated[str, typer.Option(metavar="WIND", help="Your wind: E, S, W or N. E deals.")]
Dora = Annotated[list[str] | None, typer.Option(metavar="TILES", help="The dora indicators.")]


@dataclass(frozen=True)
class SituationFlags:
    round: Annotated[str, typer.Option(metavar="WIND", help="The round's wind.")] = "E"
    seat: SeatWind = "E"
    riichi: Annotated[bool, typer.Option("--riichi", help="The hand wins in riichi.")] = False
    dora: Dora = None
    closed_quads: Annotated[
        list[str] | None,
        typer.Option(metavar="TILES", help="Which quads among the melds are closed: 2m7z."),
    ] = None

    def __str__(self) -> str:
        parts = [f"round {self.round}", f"seat {self.seat}", *["riichi"] * self.riichi]
        for what, tiles in (("dora indicators", self.dora), ("closed quads", self.closed_quads)):
            parts += [f"{what} {' '.join(tiles)}"] if tiles else []
        return ", ".join(parts)

    def keywords(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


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
    ura: Annotated[
        list[str] | None, typer.Option(metavar="TILES", help="The indicators beneath.")
    ] = None,
    extras: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WORDS",
            help="Any of double-riichi, ippatsu, haitei, houtei, rinshan, chankan and first-turn, "
            "joined by commas.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Give the yaku, han, fu and payments of a win, or say why it is none.

    Example: tazlab mahjong score 234m406p678s1123s --ron 4s --seat S --riichi --dora 1m
    """
    from ...evaluators import mahjong

    found = mahjong.score(
        " ".join(hand), ron, ura=ura or "", extras=extras or (), **situation.keywords()
    )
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
