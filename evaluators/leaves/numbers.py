"""A column of numbers, with decimal points or commas, and perhaps thousands marks."""

import re

import numpy as np

from ...framework.errors import quoted
from ...framework.evaluation.evaluator import Values
from .spelling import BadLeave

_SIGN = "[-+−–]?"
_SPACES = " \xa0\u202f'’"
# Possessive, or a long run of digits before a letter would be split in every possible way.
_PLAIN = rf"{_SIGN}(?:[0-9]++[.,]?+[0-9]*+|[.,][0-9]++)(?:[eE][-+]?[0-9]++)?"
_GROUPED = {
    point: rf"{_SIGN}[1-9][0-9]{{0,2}}(?:[{other}{_SPACES}][0-9]{{3}})++(?:[{point}][0-9]*+)?"
    for point, other in (".,", ",.")
}
NUMBER = re.compile("|".join([_PLAIN, *_GROUPED.values()]))


def read_numbers(cells: list[str]) -> Values:
    """One decimal mark serves the whole column. 1.031 has a thousands mark only beside 1.031,5."""
    is_plain, points = re.compile(_PLAIN).fullmatch, set()
    for row, cell in enumerate(cells):
        if not is_plain(cell):
            fitting = {point for point, pattern in _GROUPED.items() if re.fullmatch(pattern, cell)}
            if not fitting:
                raise BadLeave(f"the value {quoted(cell)} is not a number", row)
            if re.search("[.,]", cell):
                points |= fitting
    joined = "\n".join(cells)
    if points:
        point = min(points)
        other = "." if point == "," else ","
        for row, cell in enumerate(cells):
            if other in cell and not re.fullmatch(_GROUPED[point], cell):
                raise _ambiguous(cell, row)
        joined = joined.replace(other, "")
    elif "," in joined and "." in joined:
        row = max(next(n for n, cell in enumerate(cells) if mark in cell) for mark in ",.")
        raise _ambiguous(cells[row], row)
    plain = joined.translate(str.maketrans(",−–", ".--", _SPACES))
    return np.array(list(map(float, plain.split())))


def _ambiguous(cell: str, row: int) -> BadLeave:
    return BadLeave(f"{quoted(cell)} is ambiguous, since values use both commas and points", row)
