"""The arguments that name a layout or a deal."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ...solitaire import Deal, Layout

LayoutSource = Annotated[str, typer.Argument(metavar="LAYOUT", help="A built-in name, or a file.")]
DealSource = Annotated[str, typer.Argument(metavar="DEAL", help="A deal file or a saved game.")]
Cover = Annotated[
    str | None,
    typer.Option(help="Which levels cover a tile: adjacent (the default) or any higher one."),
]
Format = Annotated[str | None, typer.Option("--format", help="The file's format, if ambiguous.")]
Name = Annotated[str | None, typer.Option(help="Which layout, in a file that holds several.")]
Copies = Annotated[int, typer.Option(help="Tiles of each face: 2, 4, 6 or 8.")]
Effort = Annotated[
    int | None, typer.Option(help="Call a deal undecided after this many dead ends.")
]


def open_layout(source: str, cover: str | None, format: str | None, name: str | None) -> "Layout":
    from ...solitaire import load_layout

    return load_layout(source, cover=cover)


def open_deal(source: str, cover: str | None, format: str | None) -> "Deal":
    from ...solitaire import read_deal

    return read_deal(source, cover=cover)
