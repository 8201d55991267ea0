"""Mahjong tiles as lists of numbers, in three conventions that overlap."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import TazlabError, quoted
from .tile_names import LABELS


class _Convention(NamedTuple):
    noun: str
    extent: str
    labels: dict[int, str]
    most_repeats: int


LABEL_OF_ID = {n: LABELS[n // 4] for n in range(136)} | {16: "0m", 52: "0p", 88: "0s"}
_CODES = {10 * (kind // 9 + 1) + kind % 9 + 1: label for kind, label in enumerate(LABELS)}
CONVENTIONS = {
    "ids": _Convention("Tenhou id", "0 to 135", LABEL_OF_ID, 1),
    "kinds": _Convention("kind", "0 to 33", dict(enumerate(LABELS)), 4),
    "codes": _Convention(
        "tenhou.net/6 code",
        "11 to 19, 21 to 29, 31 to 39, 41 to 47 and 51 to 53",
        _CODES | {51: "0m", 52: "0p", 53: "0s"},
        4,
    ),
}
# A shorter list that is not ids is likelier a slip than another convention.
_FEWEST_TO_INFER_FROM = 4
_ADVICE = "to name the convention, put ids:, kinds: or codes: before the numbers"


def check_convention(name: str | None) -> None:
    if name not in (None, *CONVENTIONS):
        raise TazlabError(f"numbers are ids, kinds or codes, not {quoted(name)}")


def numbered_labels(numbers: Sequence[int], convention: str | None) -> list[str]:
    """The tiles that numbers stand for. With no convention named, the one that fits is used."""
    if convention is None:
        convention = _inferred(numbers)
    elif fault := _fault(numbers, convention):
        raise TazlabError(fault)
    return [CONVENTIONS[convention].labels[number] for number in numbers]


def _inferred(numbers: Sequence[int]) -> str:
    if max(numbers) <= 9:
        shown = quoted(",".join(map(str, numbers)))
        raise TazlabError(f"{shown} is ambiguous: Tenhou ids, or ranks without a suit; {_ADVICE}")
    fitting = [name for name in CONVENTIONS if not _fault(numbers, name)]
    others = " and ".join(f"{CONVENTIONS[name].noun}s" for name in fitting if name != "ids")
    if "ids" in fitting:
        if others:
            warnings.warn(f"numbers read as Tenhou ids also fit {others}; {_ADVICE}", stacklevel=1)
        return "ids"
    if len(fitting) == 1 and len(numbers) >= _FEWEST_TO_INFER_FROM:
        return fitting[0]
    rest = f"these numbers fit {others}" if others else "nor are these numbers kinds or codes"
    raise TazlabError(f"{_fault(numbers, 'ids')}; {rest}; {_ADVICE}")


def _fault(numbers: Sequence[int], convention: str) -> str | None:
    noun, extent, labels, most_repeats = CONVENTIONS[convention]
    for number, repeats in Counter(numbers).items():
        if number not in labels:
            return f"{number} is no {noun}: they run from {extent}"
        if repeats > most_repeats:
            return f"the {noun} {number} appears {'twice' if repeats == 2 else f'{repeats} times'}"
    return None
