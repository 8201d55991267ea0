"""The arguments that name a layout or a deal."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from ...framework.errors import TazlabError
from ...framework.files import PathLike
from ..output import note

if TYPE_CHECKING:
    from ...solitaire import Deal, Layout
    from ...solitaire.formats import Game
    from ...solitaire.formats.reader import Reading

LayoutSource = Annotated[str, typer.Argument(metavar="LAYOUT", help="A built-in name, or a file.")]
DealSource = Annotated[str, typer.Argument(metavar="DEAL", help="A deal file or a saved game.")]
Cover = Annotated[
    str | None,
    typer.Option(help="Which levels cover a tile: adjacent (the default) or any higher one."),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        help="Read the file as xyz, kmahjongg, gnome, kyodai, xmahjongg, mah, pysolfc, deal, "
        "gnome-save or kmahjongg-save. By default its content decides.",
    ),
]
Name = Annotated[str | None, typer.Option(help="Which layout, in a file that holds several.")]
Copies = Annotated[int, typer.Option(help="Tiles of each face: 2, 4, 6 or 8.")]
Effort = Annotated[
    int | None, typer.Option(help="Call a deal undecided after this many dead ends.")
]


def note_reading(reading: "Reading", layout: "Layout") -> None:
    """Say how a file was read, wherever another reading was possible."""
    from ...solitaire.formats.reader import BUILT_IN_FORMAT

    if reading.format == BUILT_IN_FORMAT and os.path.isfile(reading.source):
        note(f"using the built-in {reading.source}; for the file, write ./{reading.source}")
    if reading.format in (BUILT_IN_FORMAT, "deal"):
        return
    details = [f"read {reading.source} as {reading.format}"]
    if reading.saved and reading.saved.assumption:
        details.append(reading.saved.assumption)
    if layout.cover_rules_differ():
        details.append(f"with --cover {layout.cover}; the other rule is a different game here")
    note(", ".join(details))


def open_layout(source: str, cover: str | None, format: str | None, name: str | None) -> "Layout":
    """A layout to play on."""
    from ...solitaire.formats.reader import read_source

    reading = read_source(source, cover, format)
    layout = reading.layout(reading.find(name), playable=True)
    note_reading(reading, layout)
    return layout


def open_game(source: str, cover: str | None, format: str | None) -> "Game":
    from ...solitaire.formats.reader import read_faces

    reading = read_faces(source, cover, format)
    game = reading.game()
    note_reading(reading, game.deal.layout)
    return game


def open_deal(source: str, cover: str | None, format: str | None) -> "Deal":
    from ...solitaire.formats.reader import read_faces

    reading = read_faces(source, cover, format)
    deal = reading.position()
    note_reading(reading, deal.layout)
    return deal


def refuse_to_replace(source: str, target: PathLike | None) -> None:
    """A command's output holds less than its input, so it must not take the input's place."""
    if target and all(map(os.path.isfile, (source, target))) and os.path.samefile(source, target):
        raise TazlabError(f"{target} is the file that is being read; write to another")
