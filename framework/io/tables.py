"""The one reader of tables, as spreadsheets and people save them.

Text becomes records, a record becomes cells, and a header names them. What the columns mean is the
caller's business.
"""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ..errors import TazlabError

Row = tuple[int, list[str]]
"""The number of a row's first line, and its cells."""

DELIMITERS = "\t;,|"
MAX_TITLE_LINES = 20
# A quote that nothing closes is plain text, so that it cannot swallow the rest of the file.
_CELL = rf'(?: *+"(?:[^"]|""){{0,10000}}+"(?![^{DELIMITERS}\n])|[^{DELIMITERS}\n]*+)'
_RECORD = re.compile(rf"(#.*|{_CELL}(?:[{DELIMITERS}]{_CELL})*+)(?:\n|\Z)")
_SUMMARIES = ("total", "totals", "sum", "mean", "average", "grand total", "subtotal")


class Header(NamedTuple):
    line: int
    """The number of its line. Whatever stands above it is a title."""
    delimiter: str
    names: list[str]
    """Each column's heading, as `column_name` spells it."""


def records(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. A quoted cell may span lines."""
    # Joined files have byte order marks inside, and DOS marks the end of a file.
    text = text.replace("\ufeff", "").replace("\x1a", "")
    number = 1
    for record in (m[1] for m in _RECORD.finditer(text)) if '"' in text else text.split("\n"):
        is_excel_hint = len(record) == 5 and record.startswith("sep=")
        if record.strip() and not is_excel_hint:
            yield number, record
        number += record.count("\n") + 1


def cells(record: str, delimiter: str) -> list[str]:
    """A record's cells, without quotes, spaces round them, or empty cells at the end."""
    if delimiter == " " or '"' in record:
        try:
            (raw,) = csv.reader([record], delimiter=delimiter, skipinitialspace=True)
        except csv.Error:
            raise TazlabError("a cell is too long, or its quotes do not match") from None
    else:
        raw = record.split(delimiter)  # Much faster, and leave tables have millions of rows.
    found = list(map(str.strip, raw))
    while found and not found[-1]:
        found.pop()
    return found


def rows(text: str, delimiter: str) -> Iterator[Row]:
    """The cells of each record that is neither empty nor a comment."""
    for number, record in records(text):
        try:
            found = cells(record, delimiter)
        except TazlabError as error:
            raise TazlabError(f"line {number}: {error}") from None
        if found and not found[0].startswith("# "):
            yield number, found


def find_header(
    text: str,
    is_header: Callable[[list[str]], bool],
    is_data: Callable[[str], bool],
    delimiters: str = DELIMITERS,
) -> Header | None:
    """The last record before the data whose column names satisfy `is_header`."""
    head, header = list(islice(records(text[:100_000]), 2 * MAX_TITLE_LINES)), None
    for number, record in head[:MAX_TITLE_LINES]:
        delimiter = delimiter_of(record, delimiters)
        names = list(map(column_name, cells(record, delimiter)))
        if not record.startswith("# ") and is_header(names):
            header = Header(number, delimiter, names)
        elif is_data(record):
            break
    if header and _has_row_names(header, [record for line, record in head if line > header.line]):
        return header._replace(names=["", *header.names])
    return header


def _has_row_names(header: Header, below: list[str]) -> bool:
    """R's `write.table` numbers the rows in a first column, and gives that no heading."""
    for number, record in enumerate(below, 1):
        name, *rest = cells(record, header.delimiter) or [""]
        is_row_name = name == str(number) or (name.isdecimal() and record.startswith('"'))
        if not is_row_name or len(rest) != len(header.names):
            return False
    return bool(below)


def delimiter_of(record: str, delimiters: str = DELIMITERS) -> str:
    """The commonest in the record. A space counts only where there is no other."""
    return max(delimiters, key=lambda mark: 0.5 if mark == " " else record.count(mark))


def only_cell(record: str) -> str:
    """A whole record as one cell, without the quotes and empty cells that spreadsheets add."""
    cell = record.strip().strip(",; \t")
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def column_name(cell: str) -> str:
    """A heading without its case, its punctuation, or a unit in brackets."""
    bare = re.sub(r"\(.*\)|\[.*\]", "", cell[:200])
    return " ".join(re.findall(r"[^\W_]+", bare.casefold()))


def is_summary(cell: str) -> bool:
    """Whether a row that starts with this cell sums up the rows above it."""
    return cell.casefold().rstrip(":") in _SUMMARIES
