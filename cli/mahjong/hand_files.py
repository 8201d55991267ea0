"""Files of hands: one a line, or the column `hand` of a table."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ...framework.errors import TazlabError
from ...framework.io import tables
from ...framework.io.files import decodings

if TYPE_CHECKING:
    from ...evaluators.mahjong.hand_list import HandList

MAX_TITLE_LINES = 20
HEADINGS = ("hand", "hands", "手牌")
_COMMENT = re.compile(r"(^| )#[^\t]*$")

Records = Iterator[tuple[int, str]]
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
    records, cell_of = _past_the_header(tables.records(_decoded(data)), name, parse_all)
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


def _past_the_header(
    records: Records, name: str, parse_all: Callable[[list[str]], object]
) -> tuple[Records, CellOf]:
    """The records after any header that comes before the first hand, and how to read them."""
    passed, cell_of = [], _whole_line
    for number, record in records:
        if column := _hand_column(_COMMENT.sub("", record), f"{name}, line {number}"):
            passed, cell_of = [], column  # What stood above the header was a title.
            continue
        try:
            if (text := _text_of(record, cell_of)) is not None:
                parse_all([text])
                passed.append((number, record))
                break
        except TazlabError:
            passed.append((number, record))
        if passed and number > MAX_TITLE_LINES:
            break
    return chain(passed, records), cell_of


def _text_of(record: str, cell_of: CellOf) -> str | None:
    """The hand in a record, or None if it is a comment or has only empty cells."""
    if cell_of is _whole_line and record.isalnum():  # Most are, and have nothing to take off.
        return record
    line = _COMMENT.sub("", record) if "#" in record else record
    return cell_of(line) if tables.only_cell(line) and not line.startswith("#") else None


def _whole_line(line: str) -> str:
    return tables.only_cell(line).replace('""', '"')


def _decoded(data: bytes) -> str:
    """The same bytes are often valid in Shift-JIS and in GBK, but only one gives tiles."""
    from ...framework.tiles.dialects import HANZI_SUITS, NUMERALS
    from ...framework.tiles.tile_names import NAMED

    known = "".join([*NAMED, *NUMERALS, *HANZI_SUITS, *HEADINGS, "０１２３４５６７８９"])
    signs = {sign for sign in known if not sign.isascii()}
    texts = list(decodings(data, "cp932", "gb18030"))[::-1]  # A tie goes to Latin-1.
    return max(texts, key=lambda text: sum(map(text.count, signs))) if texts[1:] else texts[0]


def _hand_column(header: str, place: str) -> CellOf | None:
    """If a line is a header with the column `hand`, what takes that column from later lines."""
    if tables.only_cell(header).lower() in HEADINGS:
        return _whole_line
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
        if len(cells) > len(names) or line.count(delimiter) < columns[0]:
            raise TazlabError(f"{len(cells)} cells, but the header has {len(names)}")
        return cells[columns[0]] if columns[0] < len(cells) else ""

    return cell_of
