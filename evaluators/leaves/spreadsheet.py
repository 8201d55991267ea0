"""Leave tables as CSV: the engines' plain form, and what spreadsheets make of it."""

import csv
import io
import itertools
import re
from typing import NamedTuple

import numpy as np

from ...framework import tables
from ...framework.errors import TazlabError, quoted
from ...framework.evaluation.evaluator import Values
from ...framework.tables import Row, column_name
from . import spelling
from .alphabet import Alphabet
from .table import LeaveTable

_LEAVE_NAMES = ("leave", "leaves", "rack", "tiles", "letters")
_VALUE_NAMES = ("value", "leave value", "ev", "equity", "values")
_NAMES = {*_LEAVE_NAMES, *_VALUE_NAMES}
_NUMBER = re.compile(r"[-+−–]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")
_PLAIN = str.maketrans(",−–", ".--")
_ROWS_TO_SURVEY = 60


class _Columns(NamedTuple):
    leave: int
    value: int
    first_line: int
    header: list[str]


def encode(table: LeaveTable) -> str:
    """As MAGPIE orders them, by length and then by id, with digits enough to lose nothing."""
    order = np.argsort(spelling.lengths(table._spelled), kind="stable")
    texts = spelling.to_texts(table._spelled[order], table.tile_set)
    file = io.StringIO()
    rows = zip(texts, table._values[order].tolist(), strict=True)
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()


def decode(text: str, alphabet: Alphabet, name: str, column: str | int | None) -> LeaveTable:
    if "\0" in text:
        raise TazlabError("it is not text; a KLV file's name must end in .klv2, .klv or .klv16")
    delimiter = max("\t;,| ", key=lambda mark: _rows_with_numbers(text[:20_000], mark))
    head = list(itertools.islice(tables.rows(text, delimiter), _ROWS_TO_SURVEY))
    if not head:
        raise TazlabError("it is empty")
    columns = _find_columns(head, alphabet, column)
    lines, leaves, numbers = [], [], []
    width = max(columns.leave, columns.value) + 1
    named = len(columns.header) or width
    for line, cells in tables.rows(text, delimiter):
        if line < columns.first_line or cells == columns.header:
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
        values = _read_numbers(numbers)
        return LeaveTable(alphabet, spelling.from_texts(leaves, alphabet), values, name)
    except spelling.BadLeave as error:
        raise TazlabError(f"line {lines[error.row]}: {error}") from None


def _rows_with_numbers(text: str, delimiter: str) -> int:
    rows = (cells for _, cells in tables.rows(text, delimiter) if len(cells) > 1)
    return sum(any(map(_NUMBER.fullmatch, cells)) for cells in rows)


def _is_leave(cell: str, alphabet: Alphabet) -> bool:
    try:
        return bool(alphabet.read_kinds(cell))
    except TazlabError:
        return False


def _find_columns(head: list[Row], alphabet: Alphabet, column: str | int | None) -> _Columns:
    numeric = [len(cells) > 1 and any(map(_NUMBER.fullmatch, cells)) for _, cells in head]
    known = [not _NAMES.isdisjoint(map(column_name, row)) for _, row in head]
    headers = [n for n, (_, row) in enumerate(head) if known[n] and len(row) > 1 and not numeric[n]]
    after = headers[0] + 1 if headers else 0
    if not any(numeric[after:]):
        raise TazlabError("found no line with a leave and a value, such as QU,-1.5")
    first = numeric.index(True, after)
    above = [cells for _, cells in head[:first] if len(cells) > 1]
    header = next((head[n][1] for n in reversed(headers) if n < first), above[-1] if above else [])
    names, (first_line, cells) = list(map(column_name, header)), head[first]
    words = [n for n, cell in enumerate(cells) if cell and not _NUMBER.fullmatch(cell)]
    leave = next((n for n, name in enumerate(names) if name in _LEAVE_NAMES), min(words, default=0))
    for line, skipped in head[:first]:  # A leave with a bad value must not pass for a title.
        cell = skipped[leave] if leave < len(skipped) else ""
        is_data = len(cell) <= 2 or (cell == cell.upper() and len(cell) < 8 and len(skipped) > 1)
        named = column_name(cell) in _LEAVE_NAMES or skipped is header and headers
        if is_data and not named and _is_leave(cell, alphabet):
            raise TazlabError(
                f"line {line}: {quoted(cell)} lacks a numeric value, or is above the header"
            )
    numbers = [n for n, cell in enumerate(cells) if n != leave and _NUMBER.fullmatch(cell)]
    return _Columns(leave, _value_column(header, numbers, leave, column), first_line, header)


def _value_column(
    header: list[str], numbers: list[int], leave: int, asked: str | int | None
) -> int:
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


def _read_numbers(cells: list[str]) -> Values:
    for row, cell in enumerate(cells):
        if not _NUMBER.fullmatch(cell):
            raise spelling.BadLeave(f"the value {quoted(cell)} is not a number", row)
    joined = " ".join(cells)
    if "," in joined and "." in joined:
        row = max(next(n for n, cell in enumerate(cells) if mark in cell) for mark in ",.")
        message = f"{quoted(cells[row])} is ambiguous, since values use both commas and points"
        raise spelling.BadLeave(message, row)
    return np.array(list(map(float, joined.translate(_PLAIN).split())))
