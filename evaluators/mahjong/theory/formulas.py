"""Rules of thumb for shanten: the built-in ones, and finding a user's own."""

import re
from collections.abc import Callable, Mapping
from numbers import Real
from types import MappingProxyType
from typing import Any

from ....framework.errors import TazlabError, quoted, whole_number
from ....framework.user_code.plugins import find_plugin
from ..rules import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS
from .expressions import read_expression
from .graph import Composition, composition_graph

Formula = str | Callable[[int, int, int, int], Any]
"""A built-in name, an expression, `my_file.py:name`, or a function of the form's four letters."""

RULES_OF_THUMB = MappingProxyType(
    {
        "common": "8 - 2c - (p + t - [p = 0 and c + t > 4])",
        "runk": "8 - 2c - (p + t + c)",
        "capped": "8 - 2c - min(p + t, 4 - c) - [p > 0 and c + p + t > 4]",
    }
)
RULES_BY_FORM: dict[str, Mapping[str, str]] = {
    STANDARD: RULES_OF_THUMB,
    SEVEN_PAIRS: {
        "common": "6 - p",
        "notebook": "6 - p + [p = 6 and k = 6 and t = 1]",
        "exact": "6 - p + max(0, 7 - k)",
    },
    THIRTEEN_ORPHANS: {
        "notebook": "13 - k - max(p, 1)",
        "notebook-code": "13 - k - max(p - t - q, 1)",
        "exact": "13 - k - min(p, 1)",
    },
}
LARGEST_VALUE = 1000


def formula_values(formula: Formula) -> dict[Composition, int]:
    """What a formula says of every node of the graph."""
    function = find_formula(formula, STANDARD)
    return {node: checked_value(function, node) for node in composition_graph().nodes}


def checked_value(function: Callable[..., Any], counts: tuple[int, ...]) -> int:
    try:
        value = function(*counts)
        if isinstance(value, bool) or isinstance(value, Real) and value % 1 == 0:
            value = int(float(value))
    except TazlabError:
        raise
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        cause = "it divides by zero" if isinstance(error, ZeroDivisionError) else cause
        raise TazlabError(f"the formula fails at {counts}: {cause}") from error
    return whole_number(value, f"the formula's value at {counts}", -LARGEST_VALUE, LARGEST_VALUE)


def find_formula(formula: Formula, form: str) -> Callable[..., Any]:
    if callable(formula):
        return formula
    if not isinstance(formula, str):
        raise TazlabError(f"a formula is text or a function, not {quoted(formula)}")
    built_in, letters = RULES_BY_FORM[form], "cptf" if form == STANDARD else "kptq"
    if re.search(r"\.py(:\w*)?$", formula):
        return find_plugin(formula, "tazlab.formulas", built_in).load()
    name = formula.strip().lower()
    if len(name) > 1 and name.isalpha() and name not in built_in:
        raise TazlabError(
            f"{quoted(formula)} is not one of {', '.join(built_in)}, an expression in "
            f"{', '.join(letters[:3])} and {letters[3]}, or a my_file.py:name"
        )
    return read_expression(built_in.get(name, formula), letters)
