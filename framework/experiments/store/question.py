"""Whether a result file answers the question that is being asked."""

import json
import math
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from ...errors import quoted
from ...user_code.fingerprint import Fingerprint
from .result_file import to_json


def question_difference(saved: Any, asked: Any, free: Sequence[str] = ()) -> str | None:
    """In words, the first way in which two questions differ, apart from titles and `free` keys."""
    saved, doubts = json.loads(to_json(saved)), []
    for _, _, now in _fingerprints(saved, asked):
        doubts += [f"tazlab cannot see inside a {kind}" for kind in now.opaque]
    asked = json.loads(to_json(asked))
    blank = dict.fromkeys(("title", *free))
    difference = _difference({**saved, **blank}, {**asked, **blank}, ())
    if doubts and difference is None:
        message = f"the result file is resumed as if your code were unchanged, though {doubts[0]}"
        warnings.warn(message, stacklevel=1)
    return difference


def effort_of(question: dict[str, Any]) -> float:
    return math.inf if question.get("effort") is None else question["effort"]


def _fingerprints(saved: Any, asked: Any) -> Iterator[tuple[dict[str, Any], str, Fingerprint]]:
    """Each fingerprint in the question asked, with its place in the saved one."""
    if isinstance(saved, dict) and isinstance(asked, dict):
        for key, value in asked.items():
            if isinstance(value, Fingerprint):
                yield saved, key, value
            else:
                yield from _fingerprints(saved.get(key), value)
    elif isinstance(saved, list) and isinstance(asked, list | tuple):
        for old, new in zip(saved, asked, strict=False):
            yield from _fingerprints(old, new)


def _difference(saved: Any, asked: Any, keys: tuple[str, ...]) -> str | None:
    if saved == asked:
        return None
    if isinstance(saved, dict) and isinstance(asked, dict):
        # A key that a later release adds, with None for the old behaviour, changes nothing.
        found = (_difference(saved.get(k), asked.get(k), (*keys, k)) for k in {**asked, **saved})
        return next(filter(None, found), None)
    if isinstance(saved, list) and isinstance(asked, list) and len(saved) == len(asked):
        old, new = next(pair for pair in zip(saved, asked, strict=True) if pair[0] != pair[1])
        if isinstance(old, dict):
            return _difference(old, new, keys)
    if keys[-1].endswith("sha256") and saved and asked:
        return f"its {' '.join(keys).removesuffix('sha256').rstrip(' _')} has changed"
    there, here = (quoted("none" if value is None else value) for value in (saved, asked))
    name = " ".join(keys)
    return f"its {name} differs" if there == here else f"its {name} is {there}, not {here}"
