"""Errors for bad input, and the checks that every boundary shares."""

import importlib
import operator
from types import ModuleType
from typing import Any


class TazlabError(ValueError):
    """Bad input. The message says what is wrong, where, and what would be right."""


def printable(text: object) -> str:
    """Escape control characters, so that a user's text cannot steer a terminal."""
    if (whole := str(text)).isprintable():
        return whole
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in whole)


def quoted(text: object, limit: int = 40) -> str:
    """A user's text as it should appear in a message: quoted, escaped and short."""
    whole = str(text)
    return f"'{printable(whole[:limit])}{'…' if len(whole) > limit else ''}'"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def whole_number(value: Any, what: str, low: int = 0, high: int = 2**63 - 1) -> int:
    """Return `value` as an int from `low` to `high`, or say why it is not one."""
    try:
        if isinstance(value, bool):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise TazlabError(f"{what} must be a whole number, not {quoted(value)}") from None
    if number < low:
        raise TazlabError(f"{what} must be at least {low:,}, not {number:,}")
    if number > high:
        raise TazlabError(f"{what} must be at most {high:,}, not {number:,}")
    return number


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or give the line that installs it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise TazlabError(
            f"this needs {module.partition('.')[0]}, which is not installed; "
            f"in the tazlab checkout, run: pip install '.[{extra}]'"
        ) from None
