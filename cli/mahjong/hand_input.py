"""The hands that a command is given, with the options that say how to value and write them."""

import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

import typer

from ...framework.errors import TazlabError
from ...framework.io.files import MEGABYTE, read_bytes
from ...framework.io.progress import counted, progress_bar, still_working
from ..option_groups import with_groups
from .arguments import Forms, Groups, TileSetName
from .hand_files import HandFile, read_lines
from .hand_text import Writer

if TYPE_CHECKING:
    from ...evaluators.mahjong.hand import Hand
    from ...evaluators.mahjong.hand_list import HandList
    from ...evaluators.mahjong.rules import Rules

MAX_FILE = 32 * MEGABYTE
Answer = TypeVar("Answer")

_HAND = "Tiles such as 123m406p11z[777z]; or a file with one hand a line, or - for stdin."
_SEEN = "Tiles seen elsewhere, which cannot be drawn."
_MELD_RULE = "concealed-only, or melds-counted: melded copies cannot be waited on."
_NUMBERS = "What numbers for tiles mean: ids (0-135), kinds (0-33) or codes (11-53)."
_STYLE = "Write tiles as mpsz, unicode or b3."


class GivenHands(NamedTuple):
    hands: "HandList"
    file: HandFile | None
    """None for a hand on the command line."""
    seen: str | None
    rules: "Rules"
    write: Writer
    wilds: int

    def each(self, answer: "Callable[[Hand], Answer]") -> list[Answer]:
        if len(self.hands) == 1:
            with still_working("working on the hand"), self.blaming(0):
                return [answer(self.hands[0])]
        answers = []
        for row in counted(range(len(self.hands)), "hands"):
            with self.blaming(row):
                answers.append(answer(self.hands[row]))
        return answers

    def batches(
        self, answer: "Callable[[Hand | HandList], Answer]", size: int
    ) -> "Iterator[tuple[HandList, Answer]]":
        """Some hands at a time, each time with the answer for all of them."""
        if len(self.hands) == 1:
            yield self.hands, self.each(answer)[0]
            return
        with progress_bar("hands") as advance:
            for start in range(0, len(self.hands), size):
                hands = self.hands.part(start, size)
                try:
                    found = answer(hands)
                except TazlabError:
                    for row, hand in enumerate(hands, start):  # The first wrong line is named.
                        with self.blaming(row):
                            answer(hand)
                    raise
                yield hands, found
                if advance:
                    advance(start + len(hands), len(self.hands))

    def recorded(self) -> dict[str, Any]:
        """What every entry in JSON says of the question."""
        seen = None if self.seen is None else self.write.text(self.seen)
        wilds = {"wilds": self.wilds} if self.wilds else {}
        return {"seen": seen, **wilds, "rules": self.rules.describe()}

    @contextlib.contextmanager
    def blaming(self, row: int | None = None) -> Iterator[None]:
        """Make an error name the line of a hand: of `row`, or of the row that it names."""
        try:
            yield
        except TazlabError as error:
            if self.file and (located := self.file.located(error)):
                raise located from None
            if self.file and row is not None:
                raise TazlabError(f"{self.file.place(row)}: {error}") from None
            raise


def _given_hands(
    source: Annotated[
        list[str] | None, typer.Argument(metavar="HAND", help=_HAND, show_default=False)
    ] = None,
    seen: Annotated[list[str] | None, typer.Option(metavar="TILES", help=_SEEN)] = None,
    wilds: Annotated[int, typer.Option(metavar="N", help="Add N wild tiles to the hand.")] = 0,
    tile_set: TileSetName = "four-player",
    forms: Forms = None,
    meld_rule: Annotated[str, typer.Option(metavar="RULE", help=_MELD_RULE)] = "concealed-only",
    groups: Groups = None,
    numbers: Annotated[str | None, typer.Option(metavar="CONVENTION", help=_NUMBERS)] = None,
    style: Annotated[str, typer.Option("--style", metavar="STYLE", help=_STYLE)] = "mpsz",
) -> GivenHands:
    from ...evaluators.mahjong.hand import Hand, parse
    from ...evaluators.mahjong.hand_list import HandList, parse_all
    from ...evaluators.mahjong.rules import make_rules

    rules = make_rules(tile_set, forms, meld_rule, groups)
    write = Writer(rules.tile_set, style)
    read = partial(parse, tile_set=rules.tile_set, numbers=numbers)
    read("")  # Refuses a bad convention before any line of a file is blamed for it.
    try:
        gone = str(read(seen)) if seen else None
    except TazlabError as error:
        raise TazlabError(f"the tiles seen: {error}") from None
    found = _read(" ".join(source) if source else None, read)
    if isinstance(found, Hand):
        hands, file = HandList(rules.tile_set, found.counts[None], {0: found}), None
    else:
        read_all = partial(parse_all, tile_set=rules.tile_set, numbers=numbers)
        hands, file = read_lines(*found, read_all)
    return GivenHands(hands, file, gone, rules, write, wilds)


def with_hands(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's parameter `given` with the hands' argument and options."""
    return with_groups(command, given=_given_hands)


def _read(source: str | None, parse: "Callable[[str], Hand]") -> "Hand | tuple[bytes, str]":
    """A hand, or a file's content and name. Words that read as a hand name no file."""
    if source is None and (sys.stdin is None or sys.stdin.isatty()):
        raise TazlabError("give a hand, such as 123m456p789s1122z, or a file of hands")
    if source is None or source == "-":
        data = sys.stdin.buffer.read(MAX_FILE + 1)
        if len(data) > MAX_FILE:
            raise TazlabError(f"the input is larger than the limit of {MAX_FILE // MEGABYTE} MB")
        return data, "standard input"
    try:
        return parse(source)
    except TazlabError:
        if not os.path.exists(source) and not re.search(r"\.[A-Za-z]{3}$", source):
            raise
    return read_bytes(source, MAX_FILE), source
