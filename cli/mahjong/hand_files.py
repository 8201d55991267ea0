"""Files of hands: one a line, or the column `hand` of a table."""

import re
from collections.abc import Callable
from functools import partial
from itertools import dropwhile
from typing import TYPE_CHECKING, NamedTuple

from ...framework.errors import TazlabError
from ...framework.io import tables
from ...framework.io.files import decode

if TYPE_CHECKING:
    from ...evaluators.mahjong.hand_list import HandList

ENCODINGS = ("cp932", "gbk")  # Shift-JIS and GBK.
HEADINGS = ("hand", "hands", "手牌")
_COMMENT = re.compile(r"(^| )#[^\t]*$")

CellOf = Callable[[str], str]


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


def read_lines(
    data: bytes, name: str, parse_all: "Callable[[list[str]], HandList]"
) -> "tuple[HandList, HandFile]":
    """The hands of a file, and where each stands. An error names the first line that is wrong."""
    text = decode(data, ENCODINGS)
    header = tables.find_header(text, _names_hands, partial(_is_hand, parse_all))
    cell_of = _hand_column(header, name) if header else _whole_line
    records = dropwhile(lambda record: header and record[0] <= header.line, tables.records(text))
    file, texts, uneven = HandFile(name, []), [], None
    for number, record in records:
        try:
            text = _text_of(record, cell_of)
        except TazlabError as error:
            uneven = TazlabError(f"{name}, line {number}: {error}")
            break
        if text is not None:
            texts.append(text)
            file.numbers.append(number)
    try:
        hands = parse_all(texts)
    except TazlabError as error:
        raise file.located(error) or error from None
    if uneven or not texts:
        raise uneven or TazlabError(f"{name} holds no hands; put one on each line")
    return hands, file


def _names_hands(names: list[str]) -> bool:
    return sum(name in HEADINGS for name in names) == 1


def _is_hand(parse_all: Callable[[list[str]], object], record: str) -> bool:
    try:
        return (text := _text_of(record, _whole_line)) is not None and bool(parse_all([text]))
    except TazlabError:
        return False


def _text_of(record: str, cell_of: CellOf) -> str | None:
    """The hand in a record, or None if it is a comment or has only empty cells."""
    if cell_of is _whole_line and record.isalnum():  # Most are, and have nothing to take off.
        return record
    line = _COMMENT.sub("", record) if "#" in record else record
    return cell_of(line) if tables.only_cell(line) and not line.startswith("#") else None


def _whole_line(line: str) -> str:
    return tables.only_cell(line).replace('""', '"')


def _hand_column(header: tables.Header, file: str) -> CellOf:
    """What takes the column `hand` from a line."""
    _, delimiter, names = header
    if len(names) == 1:
        return _whole_line
    column = next(column for column, name in enumerate(names) if name in HEADINGS)
    if ignored := {"seen", "melds"} & set(names):
        raise TazlabError(
            f"{file}, line {header.line}: the column {min(ignored)} would be ignored; "
            "put melds in brackets after the hand, and tiles seen in --seen"
        )

    def cell_of(line: str) -> str:
        cells = tables.cells(line, delimiter)
        if len(cells) > len(names) or line.count(delimiter) < column:
            raise TazlabError(f"{len(cells)} cells, but the header has {len(names)}")
        return cells[column] if column < len(cells) else ""

    return cell_of
