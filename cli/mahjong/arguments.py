"""The options that choose mahjong's rules, shared by the commands for hands and censuses."""

from typing import Annotated

import typer

TileSetName = Annotated[
    str,
    typer.Option(
        "--tile-set", metavar="SET", help="four-player, three-player, one-suit or a TOML file."
    ),
]
Forms = Annotated[
    list[str] | None,
    typer.Option(
        "--forms",
        metavar="FORMS",
        help="Some of standard,seven-pairs,thirteen-orphans; by default all that can apply.",
    ),
]
Groups = Annotated[
    int | None,
    typer.Option(help="Groups in the winning hand, with melds; by default from the hand's size."),
]
