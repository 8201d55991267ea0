"""Whether a result file answers the question that is being asked, and if not, how they differ."""

import json
from collections.abc import Sequence
from typing import Any

from ...errors import quoted
from .result_file import to_json


def question_difference(saved: Any, asked: Any, free: Sequence[str] = ()) -> str | None:
    """In words, the first way in which two questions differ, apart from `free` keys.

    Titles do not count, nor `inputs`, which only spell out what other keys identify.
    """
    blank = dict.fromkeys(("title", "inputs", *free))
    saved, asked = (json.loads(to_json({**question, **blank})) for question in (saved, asked))
    return _difference(saved, asked, ())


def names_users_code(question: dict[str, Any]) -> bool:
    """Whether a question holds the fingerprint of a user's function, player or the like."""
    return question.get("experiment") == "function" or '"source_sha256":' in to_json(question)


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
