"""Rules of thumb for shanten: the built-in ones, and finding a user's own."""

import re
from collections.abc import Callable
from numbers import Real
from types import MappingProxyType
from typing import Any

from ....framework.errors import TazlabError, quoted, whole_number
from ....framework.user_code.plugins import find_plugin
from .expressions import read_expression
from .graph import Composition, composition_graph

Formula = str | Callable[[int, int, int, int], Any]
"""A built-in name, an expression, `my_file.py:name`, or a function of c, p, t and f."""

RULES_OF_THUMB = MappingProxyType(
    {
        "common": "8 - 2c - (p + t - [p = 0 and c + t > 4])",
        "runk": "8 - 2c - (p + t + c)",
        "capped": "8 - 2c - min(p + t, 4 - c) - [p > 0 and c + p + t > 4]",
    }
)
LARGEST_VALUE = 1000


def formula_values(formula: Formula) -> dict[Composition, int]:
    """What a formula says of every node of the graph."""
    function = _function(formula)
    values = {}
    for node in composition_graph().nodes:
        try:
            value = function(*node)
            if isinstance(value, bool) or isinstance(value, Real) and value % 1 == 0:
                value = int(float(value))
        except TazlabError:
            raise
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            cause = "it divides by zero" if isinstance(error, ZeroDivisionError) else cause
            raise TazlabError(f"the formula fails at {node}: {cause}") from error
        what = f"the formula's value at {node}"
        values[node] = whole_number(value, what, -LARGEST_VALUE, LARGEST_VALUE)
    return values


def _function(formula: Formula) -> Callable[[int, int, int, int], Any]:
    if callable(formula):
        return formula
    if not isinstance(formula, str):
        raise TazlabError(f"a formula is text or a function, not {quoted(formula)}")
    if re.search(r"\.py(:\w*)?$", formula):
        return find_plugin(formula, "tazlab.formulas", RULES_OF_THUMB).load()
    name = formula.strip().lower()
    if len(name) > 1 and name.isalpha() and name not in RULES_OF_THUMB:
        raise TazlabError(
            f"{quoted(formula)} is not one of {', '.join(RULES_OF_THUMB)}, "
            "an expression in c, p, t and f, or a my_file.py:name"
        )
    return read_expression(RULES_OF_THUMB.get(name, formula))
