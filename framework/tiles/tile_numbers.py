"""Mahjong tiles as lists of numbers, in three conventions that overlap."""

import re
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
_LIST = re.compile(
    rf"(?:(?P<convention>{'|'.join(CONVENTIONS)})\s*:\s*)?"
    r"(?P<bracket>[\[(])?\s*+[0-9][0-9\s,]*+(?(bracket)[\])])"
)
# A shorter list that is not ids is likelier a slip than another convention.
_FEWEST_TO_INFER_FROM = 4
_ADVICE = "to name the convention, put ids:, kinds: or codes: before the numbers"


def check_convention(name: str | None) -> None:
    if name not in (None, *CONVENTIONS):
        raise TazlabError(f"numbers are ids, kinds or codes, not {quoted(name)}")


def numbered_labels(numbers: Sequence[int], convention: str | None) -> list[str]:
    """The tiles that numbers stand for. With no convention named, only one may fit."""
    if convention is None:
        convention = _inferred(numbers)
    elif fault := _fault(numbers, convention):
        raise TazlabError(fault)
    return [CONVENTIONS[convention].labels[number] for number in numbers]


def listed_numbers(text: str) -> tuple[list[int], str | None] | None:
    """The numbers of a text that is only a list of them, and the convention if it names one."""
    if listed := _LIST.fullmatch(text):
        return [int(digits[:9]) for digits in re.findall(r"0*([0-9]+)", text)], listed["convention"]
    return None


def conventions_that_fit(numbers: Sequence[int]) -> list[str]:
    return [name for name in CONVENTIONS if not _fault(numbers, name)]


def _inferred(numbers: Sequence[int]) -> str:
    shown = quoted(",".join(map(str, numbers)))
    if max(numbers) <= 9:
        raise TazlabError(f"{shown} is ambiguous: Tenhou ids, or ranks without a suit; {_ADVICE}")
    fitting = conventions_that_fit(numbers)
    nouns = " and ".join(f"{CONVENTIONS[name].noun}s" for name in fitting)
    if len(fitting) > 1:
        raise TazlabError(f"{shown} is ambiguous: these numbers fit {nouns}; {_ADVICE}")
    if fitting == ["ids"] or (fitting and len(numbers) >= _FEWEST_TO_INFER_FROM):
        return fitting[0]
    rest = f"these numbers fit {nouns}" if fitting else "nor are these numbers kinds or codes"
    raise TazlabError(f"{_fault(numbers, 'ids')}; {rest}; {_ADVICE}")


def _fault(numbers: Sequence[int], convention: str) -> str | None:
    noun, extent, labels, most_repeats = CONVENTIONS[convention]
    for number, repeats in Counter(numbers).items():
        if number not in labels:
            return f"{number} is no {noun}: they run from {extent}"
        if repeats > most_repeats:
            return f"the {noun} {number} appears {'twice' if repeats == 2 else f'{repeats} times'}"
    return None
