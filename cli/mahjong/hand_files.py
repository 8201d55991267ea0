"""Files of hands: one a line, or the column `hand` of a table."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...framework import tables
from ...framework.errors import TazlabError
from ...framework.files import decodings
from ...framework.progress import counted

if TYPE_CHECKING:
    from ...evaluators.mahjong.hand import Hand

MAX_TITLE_LINES = 20
HEADINGS = ("hand", "hands", "手牌")
_COMMENT = re.compile(r"(^| )#[^\t]*$")


def read_lines(data: bytes, name: str, parse: "Callable[[str], Hand]") -> "dict[str, Hand]":
    """The hands of a file, by the name of each one's line."""
    hands, cell_of = {}, _whole_line
    unread: TazlabError | None = None
    for number, record in counted(list(tables.records(_decoded(data))), "lines"):
        line = _COMMENT.sub("", record) if "#" in record else record
        place = f"{name}, line {number}"
        if not hands and (column := _hand_column(line, place)):
            cell_of, unread = column, None  # What stood above the header was a title.
            continue
        try:
            if tables.only_cell(line) and not line.startswith("#"):
                hands[place] = parse(cell_of(line))
        except TazlabError as error:
            unread = unread or TazlabError(f"{place}: {error}")
        if unread and (hands or number > MAX_TITLE_LINES):
            break
    if unread or not hands:
        raise unread or TazlabError(f"{name} holds no hands; put one on each line")
    return hands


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


def _hand_column(header: str, place: str) -> Callable[[str], str] | None:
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
        if len(cells) <= columns[0] or any(cells[len(names) :]):
            raise TazlabError(f"{len(cells)} cells, but the header has {len(names)}")
        return cells[columns[0]]

    return cell_of
