"""The arguments and groups of options that solitaire's commands share."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from ... import solitaire
from ..guard import only_looking, refuse_if_output
from ..output import note

if TYPE_CHECKING:
    from ...solitaire.formats.folders import Harvest
    from ...solitaire.formats.reader import Reading

LayoutSource = Annotated[str, typer.Argument(metavar="LAYOUT", help="A built-in name, or a file.")]
DealSource = Annotated[str, typer.Argument(metavar="DEAL", help="A deal file or a saved game.")]
Effort = Annotated[
    int | None, typer.Option(help="Call a deal undecided after this many dead ends.")
]
Sees = Annotated[
    str | None,
    typer.Option(help="The faces that a player sees: free, showing (the default) or all."),
]


@dataclass(frozen=True)
class DealFlags:
    """The rules that decide a deal. Each field is a keyword of `solitaire.Rules`."""

    copies: Annotated[
        int | None,
        typer.Option(help="Tiles of each face: 2, 4, 6 or 8. By default the layout's own, or 4."),
    ] = None
    tiles: Annotated[
        str | None,
        typer.Option(metavar="SET", help="Deal this tile set: a built-in name, or a TOML file."),
    ] = None
    dealer: Annotated[
        str,
        typer.Option(
            help="uniform, winnable, forward, reverse, an installed dealer, or my_file.py:name."
        ),
    ] = "uniform"

    def rules(self) -> "solitaire.Rules":
        return solitaire.Rules(**vars(self))

    def title(self, layout: "solitaire.Layout") -> str:
        return self.rules().titled(layout)

    def json_keys(self, layout: "solitaire.Layout") -> dict[str, object]:
        """What a result's JSON says of the game. Only a player's result adds `sees`."""
        flags = {name: value for name, value in vars(self).items() if name != "sees"}
        copies = self.copies or layout.copies
        return {"layout": layout.name, **cover_key(layout), **flags, "copies": copies}


@dataclass(frozen=True)
class PlayFlags(DealFlags):
    """All the rules, for the commands in which a player plays."""

    reshuffles: Annotated[
        int, typer.Option(help="How often a stuck player may have the tiles dealt again.")
    ] = 0
    sees: Sees = None


@dataclass(frozen=True)
class Reader:
    """How to read a command's files."""

    cover: Annotated[
        str | None,
        typer.Option(help="Which levels cover a tile: adjacent, or any. By default, the file's."),
    ] = None
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            help="Read the file as xyz, kmahjongg, gnome, kyodai, xmahjongg, mah, pysolfc, json, "
            "deal, gnome-save or kmahjongg-save. By default its content decides.",
        ),
    ] = None

    index = None  # An option only of the commands that take a deal.

    def read(self, source: str) -> "Reading":
        from ...solitaire.formats.reader import read_source

        return read_source(source, self.cover, self.format, self.index)

    def game(self, source: str) -> "solitaire.formats.Game":
        from ...solitaire.formats.reader import read_faces

        reading = read_faces(source, self.cover, self.format, self.index)
        game = reading.game()
        note_reading(reading, game.deal.layout)
        return game

    def deal(self, source: str) -> "solitaire.Deal":
        from ...solitaire.formats.reader import read_faces

        reading = read_faces(source, self.cover, self.format, self.index)
        deal = reading.position()
        note_reading(reading, deal.layout)
        return deal

    def gather(self, sources: list[str], playable: bool) -> "Harvest":
        from ...solitaire.formats.folders import gather

        with only_looking():
            harvest = gather(sources, self.cover, self.format, playable)
        for _, problem in harvest.skipped:
            note(f"skipped: {problem}")
        for found in harvest.found:
            refuse_if_output(found.path)
            if found.assumption:
                note(f"read {found.file} as {found.format}, {found.assumption}")
        return harvest


@dataclass(frozen=True)
class LayoutReader(Reader):
    name: Annotated[
        str | None, typer.Option(help="Which layout, in a file that holds several.")
    ] = None

    def layout(self, source: str) -> "solitaire.Layout":
        """A layout to play on."""
        reading = self.read(source)
        layout = reading.layout(reading.find(self.name), playable=True)
        note_reading(reading, layout)
        return layout


@dataclass(frozen=True)
class DealReader(Reader):
    index: Annotated[  # pyright: ignore[reportIncompatibleVariableOverride]
        int | None, typer.Option(help="Which deal, in a file of JSON lines.")
    ] = None


@dataclass(frozen=True)
class LayoutOrDealReader(LayoutReader, DealReader):
    pass


def note_reading(reading: "Reading", layout: "solitaire.Layout") -> None:
    """Say how a file was read, wherever another reading was possible."""
    from ...solitaire.formats.reader import BUILT_IN_FORMAT

    if reading.format == BUILT_IN_FORMAT and os.path.isfile(reading.source):
        note(f"using the built-in {reading.source}; for the file, write ./{reading.source}")
    details = [draft.assumption for draft in reading.drafts if draft.assumption]
    if layout.cover_rules_differ():
        details.append(f"with --cover {layout.cover}; the other rule is a different game here")
    if details or reading.format not in (BUILT_IN_FORMAT, "deal", "json"):
        note(", ".join([f"read {reading.source} as {reading.format}", *details]))


def cover_key(layout: "solitaire.Layout") -> dict[str, str]:
    """The cover rule as a key of a result's JSON, if the other rule is another game."""
    return {"cover": layout.cover} if layout.cover_rules_differ() else {}
