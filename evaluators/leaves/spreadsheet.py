"""Leave tables as CSV: the engines' plain form, and what spreadsheets make of it."""

import csv
import io
import itertools
import re
from typing import NamedTuple

import numpy as np

from ...framework.errors import TazlabError, quoted
from ...framework.io import tables
from ...framework.io.tables import Row, column_name
from . import spelling
from .alphabet import Alphabet
from .fit import alphabet_of_texts
from .numbers import NUMBER, read_numbers
from .table import LeaveTable

_LEAVE_NAMES = ("leave", "leaves", "rack", "tiles", "letters")
_VALUE_NAMES = ("value", "leave value", "ev", "equity", "values")
_NAMES = {*_LEAVE_NAMES, *_VALUE_NAMES}
_LEAVE = re.compile(r"(?:[^\W\d_]|[?·\[\]])+")
_FIRST_ROWS = 60

Column = str | int | None


class _Columns(NamedTuple):
    leave: int
    value: int
    first_line: int
    header_line: int
    header: list[str]


def encode(table: LeaveTable) -> str:
    """As MAGPIE orders them, by length and then by id, with digits enough to lose nothing."""
    order = np.argsort(spelling.lengths(table._spelled), kind="stable")
    texts = spelling.to_texts(table._spelled[order], table.tile_set)
    file = io.StringIO()
    rows = zip(texts, table._values[order].tolist(), strict=True)
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()


def decode(text: str, alphabet: Alphabet | None, name: str, column: Column) -> LeaveTable:
    if "\0" in text:
        raise TazlabError("it is not text; a KLV file's name must end in .klv2, .klv or .klv16")
    delimiter = max("\t;,| ", key=lambda mark: _rows_with_numbers(text[:20_000], mark))
    head = list(itertools.islice(tables.rows(text, delimiter), _FIRST_ROWS))
    if not head:
        raise TazlabError("it is empty")
    header = tables.find_header(text, _names_a_column, _is_leave_and_value, delimiter)
    columns = _find_columns(head, header, column)
    lines, leaves, numbers = [], [], []
    width = max(columns.leave, columns.value) + 1
    named = max(len(columns.header), width)
    heading = next((cells for line, cells in head if line == columns.header_line), None)
    for line, cells in tables.rows(text, delimiter):
        if line < columns.first_line or cells == heading:  # Joined files repeat it.
            continue
        if len(cells) < width:
            raise TazlabError(
                f"line {line}: expected a leave and its value, not {quoted(cells[0])}"
            )
        if len(cells) > named and delimiter == "," and not column:
            _refuse_split_number(line, cells[columns.value], cells[columns.value + 1])
        lines.append(line)
        leaves.append(cells[columns.leave])
        numbers.append(cells[columns.value])
    if len(leaves) > 1 and tables.is_summary(leaves[-1]):
        raise TazlabError(
            f"line {lines[-1]}: {quoted(leaves[-1])} looks like a summary; "
            "remove the line or, if it is a leave, write its tiles in another order"
        )
    try:
        values, alphabet = read_numbers(numbers), alphabet or alphabet_of_texts(leaves)
        return LeaveTable(alphabet, spelling.from_texts(leaves, alphabet), values, name)
    except spelling.BadLeave as error:
        raise TazlabError(f"line {lines[error.row]}: {error}") from None


def _rows_with_numbers(text: str, delimiter: str) -> int:
    return sum(_has_number(cells) for _, cells in tables.rows(text, delimiter))


def _has_number(cells: list[str]) -> bool:
    return len(cells) > 1 and any(map(NUMBER.fullmatch, cells))


def _names_a_column(names: list[str]) -> bool:
    return len(names) > 1 and not _NAMES.isdisjoint(names) and not _has_number(names)


def _is_leave_and_value(record: str) -> bool:
    words = re.split(r'[\s,;|"]+', record)
    leaves = (word for word in words if len(word) <= spelling.FULL_RACK and _LEAVE.fullmatch(word))
    return len(words) <= 5 and _has_number(words) and any(w == w.upper() for w in leaves)


def _find_columns(head: list[Row], header: tables.Header | None, column: Column) -> _Columns:
    """The data starts at the first row with a number, below the header if there is one."""
    header_line = header.line if header else 0
    data = [(line, cells) for line, cells in head if line > header_line and _has_number(cells)]
    if not data:
        raise TazlabError("found no line with a leave and a value, such as QU,-1.5")
    first_line, cells = data[0]
    skipped = [(line, row) for line, row in head if line < first_line and line != header_line]
    # Without a heading that we know, the last row of several cells may still name the columns.
    others = [(line, row) for line, row in skipped if len(row) > 1] or [(0, [])]
    header_line, names = (header.line, header.names) if header else others[-1]
    leave = _leave_column(names, cells)
    for line, row in skipped:
        _refuse_lost_leave(line, row[leave:])
    named = cells[: len(names)] if header else cells
    numbers = [n for n, cell in enumerate(named) if n != leave and NUMBER.fullmatch(cell)]
    value = _value_column(names, numbers, leave, column)
    return _Columns(leave, value, first_line, header_line, names)


def _leave_column(header: list[str], cells: list[str]) -> int:
    named = [n for n, cell in enumerate(header) if column_name(cell) in _LEAVE_NAMES]
    words = [n for n, cell in enumerate(cells) if cell and not NUMBER.fullmatch(cell)]
    return (named or words or [0])[0]


def _refuse_lost_leave(line: int, cells: list[str]) -> None:
    """A leave with a bad value, or with another delimiter, must not pass for a title."""
    word, *rest = re.split(r"[\s,;|:=]+", " ".join(cells).strip())
    if len(word) > spelling.FULL_RACK or not _LEAVE.fullmatch(word) or column_name(word) in _NAMES:
        return
    has_number = len(rest) <= 2 and bool(rest) and all(re.match(r"[-+−–.]?\d", r) for r in rest)
    stands_alone = word == cells[0]
    if stands_alone:
        is_leave = len(word) <= 2 or word == word.upper() or (word.islower() and has_number)
    else:
        is_leave = has_number and (word == word.upper() or word.islower())
    if is_leave:
        raise TazlabError(
            f"line {line}: {quoted(' '.join(cells))} starts with a leave, but has no number in "
            "the column of the values, or stands above the header; mend it or remove it"
        )


def _value_column(header: list[str], numbers: list[int], leave: int, asked: Column) -> int:
    names, listed = list(map(column_name, header)), ", ".join(filter(None, header)) or "unnamed"
    if asked is not None and str(asked).isdecimal() and int(asked) > 0:
        return int(asked) - 1
    for name in _VALUE_NAMES if asked is None else [column_name(str(asked))]:
        if names.count(name) > 1:
            raise TazlabError(f"two columns are called {quoted(name)}; choose one by its number")
        if name in names:
            return names.index(name)
    if asked is not None:
        raise TazlabError(f"no column {quoted(asked)}; the columns are {listed[:200]}")
    if len(numbers) > 1 and (header or numbers[0] < leave):
        raise TazlabError(f"which column holds the value? Choose with --column: {listed[:200]}")
    return numbers[0] if numbers else leave + 1


def _refuse_split_number(line: int, whole: str, fraction: str) -> None:
    if fraction.isdecimal() and re.fullmatch(r"[-+−]?[0-9]+", whole):
        raise TazlabError(
            f"line {line}: {quoted(f'{whole},{fraction}')} may be one number or two; "
            "use a decimal point or semicolons, or choose a column with --column"
        )
