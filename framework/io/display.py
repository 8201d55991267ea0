"""Results as tables: in a notebook, as a data frame, or as CSV."""

import csv
import dataclasses
import io
import math
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import import_extra, printable

if TYPE_CHECKING:
    from pandas import DataFrame

Item = TypeVar("Item")
Row = dict[str, Any]

MAX_SHOWN_ROWS = 300


def to_frame(result: Any) -> "DataFrame":
    """The result's table as a pandas data frame. Its other facts are in `attrs`."""
    frame = import_extra("pandas", "frames").DataFrame(list(_rows(result)))
    frame.attrs.update(_facts(result))
    return frame


def to_html(result: Any) -> str:
    rows = list(islice(_rows(result), MAX_SHOWN_ROWS + 1))
    notes = [f"{name}: {_text(value)}" for name, value in _facts(result).items()]
    if len(rows) > MAX_SHOWN_ROWS:
        notes.append(f"the first {MAX_SHOWN_ROWS} rows; to_frame() has all")
    columns = _columns(rows)
    head = "".join(f"<th>{escape(printable(name))}</th>" for name in columns)
    cells = ([escape(_text(row.get(name))) for name in columns] for row in rows[:MAX_SHOWN_ROWS])
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in cells)
    # The classes keep a notebook from reading a name with dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        f"<small>{escape('; '.join(notes))}</small></div>"
    )


def to_csv(result: Any) -> str:
    rows, text = list(_rows(result)), io.StringIO()
    writer = csv.DictWriter(text, _columns(rows), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow({name: _stored(value) for name, value in row.items()})
    return text.getvalue()


def percent_interval(value: float, low: float, high: float) -> str:
    """A rate and its interval, with the digits that its width can bear. A tiny one has no %."""
    if 0 < high < 1e-5:
        return f"{value:.3g} ({low:.3g} to {high:.3g})"
    width = 100 * (high - low)
    digits = max(1, 1 - math.floor(math.log10(width))) if 0 < width < math.inf else 1
    return f"{value:.{digits}%} ({low:.{digits}%} to {high:.{digits}%})"


def spreadsheet_text(text: str) -> str:
    """A spreadsheet would run a cell that looks like a formula."""
    text = printable(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


class Tabular:
    """A result that shows as a table: one row of its fields, unless it has `_records`.

    A named tuple cannot inherit, so it takes `to_frame` and `to_html` as its own attributes.
    """

    to_frame = to_frame
    _repr_html_ = to_html

    def _records(self) -> Iterable[Any]:
        """For each row, a mapping or an object with fields."""
        return [self]


class Results(list[Item], Tabular):
    """A list of results, which shows as a table with a row for each."""

    def _records(self) -> Iterable[Any]:
        return self


def keyed(name: str, records: Mapping[Any, Any]) -> Iterator[Row]:
    """Records by their keys, which go in a first column of this name."""
    return ({name: key, **fields_of(record)} for key, record in records.items())


def fields_of(record: Any) -> Mapping[Any, Any]:
    """Empty for what is neither a mapping, a dataclass nor a named tuple."""
    if isinstance(record, Mapping):
        return record
    if dataclasses.is_dataclass(record):
        names = [field.name for field in dataclasses.fields(record) if field.repr]
    else:
        names = getattr(record, "_fields", ())
    return {name: getattr(record, name) for name in names}


def _rows(result: Any) -> Iterator[Row]:
    records = result._records() if isinstance(result, Tabular) else [result]
    return (dict(_cells(fields_of(record))) for record in records)


def _facts(result: Any) -> Row:
    """The single values that the table leaves out."""
    first = next(_rows(result), {})
    fields = vars(result) if isinstance(result, Tabular) else {}
    return {
        name: value
        for name, value in fields.items()
        if isinstance(value, Real | str) and name not in first
    }


def _cells(fields: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A field with fields of its own gives a column for each. Text stands for anything else."""
    for key, value in fields.items():
        name = prefix.rstrip("_") if prefix and key == "value" else f"{prefix}{key}"
        if isinstance(value, str | int | float | None):
            yield name, value
        elif key == "rules":
            continue
        elif not isinstance(value, Mapping) and (inner := fields_of(value)):
            yield from _cells(inner, f"{name}_")
        elif isinstance(value, Mapping):
            yield name, "; ".join(f"{part}: {item}" for part, item in value.items())
        elif isinstance(value, list | tuple):
            yield name, "; ".join(map(str, value))
        else:
            yield name, value.item() if getattr(value, "ndim", None) == 0 else str(value)


def _columns(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _text(value: Any) -> str:
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else printable(value)


def _stored(value: Any) -> str:
    return spreadsheet_text(value) if isinstance(value, str) else _text(value)
