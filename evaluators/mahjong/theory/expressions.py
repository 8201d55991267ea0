"""Parsing a shanten formula, such as `8 - 2c - p - t`. The text is never run as code."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import Any

from ....framework.errors import TazlabError, quoted

MAX_LENGTH = 400
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "≠": "!="})
_FULL_WIDTH = {code + 0xFEE0: code for code in range(33, 127)}  # NFKC would read 2² as 22.
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": floor,
    "ceil": ceil,
}


def read_expression(text: str, letters: str = "cptf") -> Callable[..., Any]:
    """A function of the letters. `2c` is a product, and `[x]` is 1 when x holds."""
    if len(text) > MAX_LENGTH:
        raise TazlabError(f"a formula has at most {MAX_LENGTH} characters, not {len(text):,}")
    python = " ".join(text.translate(_FULL_WIDTH | _SIGNS).lower().split())
    python = re.sub(r"(?<![<>!=])=(?!=)", "==", python)
    python = re.sub(
        rf"(?<=[\d)\]]) ?(?=[(\[]|(?:[{letters}]|min|max|abs|floor|ceil)\b)", "*", python
    )
    try:
        tree = ast.parse(python, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise TazlabError(
            f"cannot read the formula {quoted(text)}; write one such as '8 - 2c - p - t'"
        ) from None
    return lambda *counts: _value(tree, dict(zip(letters, counts, strict=True)))


def _value(node: ast.expr, counts: dict[str, int]) -> Any:
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.Constant(float(number)):
            return Fraction(str(number))
        case ast.Name(name) if name in counts:
            return counts[name]
        case ast.List([condition]):
            return int(bool(_value(condition, counts)))
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(operand, counts))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left, counts), _value(right, counts))
        case ast.BoolOp(word, parts):
            join = all if isinstance(word, ast.And) else any
            return join(_value(part, counts) for part in parts)
        case ast.Compare(first, signs, rest) if all(type(sign) in _OPERATORS for sign in signs):
            terms = [_value(term, counts) for term in (first, *rest)]
            return all(_OPERATORS[type(s)](*terms[at : at + 2]) for at, s in enumerate(signs))
        case ast.IfExp(condition, then, otherwise):
            return _value(then if _value(condition, counts) else otherwise, counts)
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_value(argument, counts) for argument in arguments))
    raise TazlabError(
        f"{quoted(ast.unparse(node))} has no meaning in a formula; use {', '.join(counts)}, "
        f"numbers, + - * / // %, comparisons, [condition] and {', '.join(_FUNCTIONS)}"
    )
