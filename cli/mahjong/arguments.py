"""What mahjong commands share: the tiles seen, the tile set and the rules."""

from typing import Annotated

import typer

Seen = Annotated[
    str | None, typer.Option(metavar="TILES", help="Tiles seen elsewhere, which cannot be drawn.")
]
TileSetName = Annotated[
    str,
    typer.Option(
        "--tile-set", metavar="SET", help="four-player, three-player, one-suit or a TOML file."
    ),
]
Forms = Annotated[
    str | None,
    typer.Option(
        "--forms",
        metavar="FORMS",
        help="Some of standard,seven-pairs,thirteen-orphans; by default all that can apply.",
    ),
]
MeldRule = Annotated[
    str,
    typer.Option(
        metavar="RULE", help="concealed-only, or melds-counted: melded copies cannot be waited on."
    ),
]
Groups = Annotated[
    int | None,
    typer.Option(help="Groups in the winning hand, with melds; by default from the hand's size."),
]
