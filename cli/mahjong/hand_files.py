"""Files of mahjong hands: one a line, or the column `hand` of a table."""

import re
from collections.abc import Callable
from functools import partial
from itertools import dropwhile
from typing import TYPE_CHECKING, NamedTuple

from ...framework.errors import TazlabError, quoted
from ...framework.io import tables
from ...framework.io.files import decode

if TYPE_CHECKING:
    from ...evaluators.mahjong.hand_list import HandList

MAX_LINES = 2**20  # As in a spreadsheet.
ENCODINGS = ("cp932", "gbk")  # Shift-JIS and GBK.
HEADINGS = ("hand", "hands", "手牌")
_CHANGES_THE_ANSWER = re.compile(r"\b(melds?|melded|calls?|fuu?ro|seen|wilds?)\b|副露|鳴き")
_LEADING_NUMBER = re.compile(r"(\d++)[\s,]++(.*)")
_TRAILING_NUMBER = re.compile(r"(\D.*\d)[\s,]++(\d++)")
_ONLY_NUMBERS = re.compile(r"(?:\w+ *:)?[\d\s,\[\]()]*+")
_USE_A_HEADER = "put a header above, with `hand` over the column of hands"

ParseAll = Callable[[list[str]], "HandList"]


class HandFile(NamedTuple):
    name: str
    numbers: list[int]
    """The line of each hand."""

    def place(self, row: int) -> str:
        return f"{self.name}, line {self.numbers[row]}"

    def located(self, error: TazlabError) -> TazlabError | None:
        """The error with a line in place of the row that it names, if it names one."""
        named = re.match(r"row (\d+): (.*)", str(error), re.DOTALL)
        return named and TazlabError(f"{self.place(int(named[1]))}: {named[2]}")


def read_lines(data: bytes, name: str, parse_all: ParseAll) -> "tuple[HandList, HandFile]":
    """The hands of a file, and where each stands. An error names its line."""
    from ...evaluators.mahjong.hand_list import FIRST_ROWS
    from ...framework.tiles.notation import MAX_TEXT

    text = decode(data, ENCODINGS)
    if text.count("\n") > MAX_LINES:
        raise TazlabError(f"{name} has more than the limit of {MAX_LINES:,} lines")
    is_hand = partial(_is_hand, parse_all)
    # R's `write.table` parts quoted cells with spaces.
    delimiters = tables.DELIMITERS + (" " if '" "' in text[:200] else "")
    header = tables.find_header(text, _names_hands, is_hand, delimiters)
    is_table = header is not None and len(header.names) > 1
    hand_in = _hand_column(header, name, is_hand) if header and is_table else _whole_line
    header_line = header.line if header else 0
    records = dropwhile(lambda record: record[0] <= header_line, tables.records(text))
    file, texts = HandFile(name, []), []

    def checked() -> "HandList":
        try:
            if not is_table:
                _refuse_numbered_lists(texts)
            hands = parse_all(texts)
            if not is_table:
                _refuse_other_columns(texts, parse_all, has_header=header is not None)
        except TazlabError as error:
            raise file.located(error) or error from None
        return hands

    for number, record in records:
        try:
            if len(record) > MAX_TEXT:
                raise TazlabError(f"it is longer than {MAX_TEXT:,} characters")
            hand = hand_in(record)
        except TazlabError as error:
            raise TazlabError(f"{name}, line {number}: {error}") from None
        if hand is not None:
            texts.append(hand)
            file.numbers.append(number)
            if len(texts) == FIRST_ROWS:  # So a long file that is wrong all over fails at once.
                checked()
    if not texts:
        raise TazlabError(f"{name} holds no hands; put one on each line")
    return checked(), file


def _names_hands(names: list[str]) -> bool:
    return sum(name in HEADINGS for name in names) == 1


def _size(parse_all: ParseAll, text: str) -> int:
    """The tiles in a text, a meld being three; 0 if it is no tiles."""
    try:
        hand = parse_all([text])[0]
    except TazlabError:
        return 0
    return len(hand) + 3 * len(hand.melds)


def _is_hand(parse_all: ParseAll, record: str) -> bool:
    return _size(parse_all, _whole_line(record) or "") > 0


def _whole_line(record: str) -> str | None:
    """The hand on a line, or None if that is a comment or has only empty cells."""
    if record.isalnum():  # Most are, and have nothing to take off.
        return record
    cell = tables.only_cell(_uncommented(record)).replace('""', '"')
    return cell if cell and not cell.startswith("#") else None


def _uncommented(text: str) -> str:
    start = text.find(" #", max(text.rfind("\t"), 0))
    return text if start < 0 else text[:start]


def _hand_column(
    header: tables.Header, file: str, is_hand: Callable[[str], bool]
) -> Callable[[str], str | None]:
    """What takes the column `hand` from a record, or None from a comment."""
    _, delimiter, names = header
    column = next(column for column, name in enumerate(names) if name in HEADINGS)
    if ignored := next(filter(_CHANGES_THE_ANSWER.search, names), None):
        raise TazlabError(
            f"{file}, line {header.line}: the column {ignored} would be ignored; "
            "put melds in brackets after the hand, and use the options for tiles seen and wilds"
        )

    def hand_in(record: str) -> str | None:
        cells = tables.cells(record, delimiter)
        cell = cells[column] if column < len(cells) else ""
        if not cells or (column == 0 and record.startswith("#")):
            return None
        # An id may start with # too.
        if record.startswith("#") and not (is_hand(cell) if record[1:2] == " " else cell):
            return None
        if len(cells) > len(names):
            cells = tables.cells(_uncommented(record), delimiter)
        if len(cells) > len(names) or record.count(delimiter) < column:
            raise TazlabError(f"{len(cells)} cells, but the header has {len(names)}")
        return _uncommented(cell)

    return hand_in


def _refuse_numbered_lists(texts: list[str]) -> None:
    """Among tiles as numbers, the numbers of rows and columns show only by counting up."""
    if len(texts) < 2 or not all(map(_ONLY_NUMBERS.fullmatch, texts[:20])):
        return
    rows = [re.split(r"[\s,]+", text[:1000]) for text in texts[:20]]
    for what, numbers in (("columns", rows[0]), ("rows", [row[0] for row in rows])):
        counts_up = ([str(n + first) for n in range(len(numbers))] for first in (0, 1))
        if len(numbers) > 1 and numbers in counts_up:
            raise TazlabError(
                f"row 0: {', '.join(numbers[:3])} may be tiles, or number the {what}; "
                "leave such numbers out, or put ids:, kinds: or codes: before each hand"
            )


def _refuse_other_columns(texts: list[str], parse_all: ParseAll, has_header: bool) -> None:
    """Spaces and commas within a hand are ignored, so a row's number could join it as a tile."""
    for row, text in enumerate(texts):
        if text.isalnum() or _ONLY_NUMBERS.fullmatch(text):
            continue
        ways = []
        if leading := _LEADING_NUMBER.fullmatch(text):
            if not has_header or leading[1] in (str(row), str(row + 1)):
                ways.append((leading[1], leading[2], 1))
        elif not has_header and (trailing := _TRAILING_NUMBER.fullmatch(text)):
            ways.append((trailing[2], trailing[1], 1))
        if not has_header and len(cells := re.split("[\t,]", text)) > 1:
            longest = max(cells, key=len)
            ways.append((text.replace(longest, "", 1).strip("\t, "), longest, 13))
        for extra, rest, least in ways:
            size = _size(parse_all, rest) if len(rest) >= least else 0
            if size >= least and size % 3 and size != _size(parse_all, text):
                raise TazlabError(
                    f"row {row}: {quoted(extra)} may be part of the hand, or a column of its own "
                    f"such as the row's number; {_USE_A_HEADER}"
                )
