"""The hands that a command is given: one on the command line, or one a line in a file."""

import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from ...framework import tables
from ...framework.errors import TazlabError
from ...framework.files import MEGABYTE, decode, read_text

if TYPE_CHECKING:
    from ...evaluators.mahjong.hand import Hand
    from ...framework.tiles.tile_set import TileSet

MAX_FILE = 64 * MEGABYTE
MAX_TITLE_LINES = 20
HEADINGS = ("hand", "hands")

HandSource = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="HAND",
        help="Tiles such as 123m406p11z[777z]; or a file with one hand a line, or - for stdin.",
        show_default=False,
    ),
]


class Hands(NamedTuple):
    hands: "list[Hand]"
    places: list[str] | None
    """The file and line of each hand; None for a hand on the command line."""

    @contextlib.contextmanager
    def blaming(self, row: int | None = None) -> Iterator[None]:
        """Make an error name the line of a hand: of `row`, or of the row that it names."""
        try:
            yield
        except TazlabError as error:
            named = re.match(r"row (\d+): ", str(error))
            if self.places is not None and named:
                message = str(error)[named.end() :]
                raise TazlabError(f"{self.places[int(named[1])]}: {message}") from None
            if self.places is not None and row is not None:
                raise TazlabError(f"{self.places[row]}: {error}") from None
            raise


def read_hands(words: list[str] | None, tile_set: "TileSet") -> Hands:
    """Words that read as a hand are one, even if a file has that name."""
    from ...evaluators.mahjong.hand import parse

    if not words and (sys.stdin is None or sys.stdin.isatty()):
        raise TazlabError("give a hand, such as 123m456p789s1122z, or a file of hands")
    if not words or words == ["-"]:
        data = sys.stdin.buffer.read(MAX_FILE + 1)
        if len(data) > MAX_FILE:
            raise TazlabError(f"the input is larger than the limit of {MAX_FILE // MEGABYTE} MB")
        return _read_lines(decode(data), "standard input", tile_set)
    source = " ".join(words)
    try:
        return Hands([parse(source, tile_set)], None)
    except TazlabError:
        if not os.path.exists(source) and not re.search(r"\.[A-Za-z]{3}$", source):
            raise
    return _read_lines(read_text(source, MAX_FILE), source, tile_set)


def _read_lines(text: str, name: str, tile_set: "TileSet") -> Hands:
    from ...evaluators.mahjong.hand import parse

    hands, places, cell_of = [], [], tables.only_cell
    unread: TazlabError | None = None
    for number, record in tables.records(text):
        line, place = re.sub(r"(^| )#[^\t]*$", "", record), f"{name}, line {number}"
        if not hands and (column := _hand_column(line, place)):
            cell_of, unread = column, None  # What stood above the header was a title.
            continue
        try:
            if tables.only_cell(line) and not line.startswith("#"):
                hands.append(parse(cell_of(line), tile_set))
                places.append(place)
        except TazlabError as error:
            unread = unread or TazlabError(f"{place}: {error}")
        if unread and (hands or number > MAX_TITLE_LINES):
            break
    if unread or not hands:
        raise unread or TazlabError(f"{name} holds no hands; put one on each line")
    return Hands(hands, places)


def _hand_column(header: str, place: str) -> Callable[[str], str] | None:
    """If a line is a header with the column `hand`, what takes that column from later lines."""
    if tables.only_cell(header).lower() in HEADINGS:
        return tables.only_cell
    delimiter = tables.delimiter_of(header)
    names = [cell.lower() for cell in tables.cells(header, delimiter)]
    columns = [column for column, name in enumerate(names) if name in HEADINGS]
    if len(columns) != 1:
        return None
    if ignored := {"seen", "melds"} & set(names):
        raise TazlabError(
            f"{place}: the column {min(ignored)} would be ignored; "
            "put melds in brackets after the hand, and tiles seen in --seen"
        )

    def cell_of(line: str) -> str:
        cells = tables.cells(line, delimiter)
        if len(cells) <= columns[0] or any(cells[len(names) :]):
            raise TazlabError(f"{len(cells)} cells, but the header has {len(names)}")
        return cells[columns[0]]

    return cell_of
