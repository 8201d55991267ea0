"""The hands that a command is given: one on the command line, or one a line in a file."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from ...framework.errors import TazlabError
from ...framework.files import MEGABYTE, decode, read_text

if TYPE_CHECKING:
    from ...evaluators.mahjong.hand import Hand
    from ...framework.tile_set import TileSet

MAX_FILE = 64 * MEGABYTE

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
    from ...evaluators.mahjong.notation import parse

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
    from ...evaluators.mahjong.notation import parse

    hands, places = [], []
    for number, line in enumerate(text.split("\n"), 1):
        # Spreadsheets add quotes and empty cells; joined files keep their byte order marks.
        cell = re.sub(r"(^|\s)#.*", "", line.strip("\ufeff\x1a")).strip().strip(",; \t")
        if len(cell) > 1 and cell[0] == cell[-1] == '"':
            cell = cell[1:-1].strip()
        if not cell or (not hands and cell.lower() in ("hand", "hands")):
            continue
        places.append(f"{name}, line {number}")
        try:
            hands.append(parse(cell, tile_set))
        except TazlabError as error:
            raise TazlabError(f"{places[-1]}: {error}") from None
    if not hands:
        raise TazlabError(f"{name} holds no hands; put one on each line")
    return Hands(hands, places)
