"""What mahjong commands share: the hand, the tile set and the rules."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ...evaluators.mahjong.rules import RuleOptions

HandText = Annotated[
    str, typer.Argument(metavar="HAND", help="Tiles such as 123m406p11z[777z].", show_default=False)
]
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


def rule_options(
    tile_set: str = "four-player",
    forms: str | None = None,
    meld_rule: str | None = None,
    groups: int | None = None,
) -> "RuleOptions":
    """The flags, checked, as keywords for the library."""
    from ...evaluators.mahjong.rules import make_rules

    return make_rules(tile_set, forms, meld_rule, groups).options()
