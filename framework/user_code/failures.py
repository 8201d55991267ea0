"""Turning an exception in a user's player, dealer or bot into a message of one line."""

import contextlib
import traceback
from collections.abc import Iterator
from pathlib import Path

from ..errors import TazlabError
from ..jit.user_functions import why_not_compiled

_OURS = [Path(__file__).parents[2] / name for name in ("framework", "evaluators", "solitaire")]


@contextlib.contextmanager
def blamed_on(who: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise TazlabError(f"{who} failed: {_one_line(error)}") from error


def _is_ours(file: str) -> bool:
    return any(folder in Path(file).parents for folder in _OURS)


def _one_line(error: BaseException) -> str:
    if isinstance(error, TazlabError):
        return str(error)
    if (cause := why_not_compiled(error)) is not None:
        return f"numba cannot compile it: {cause}"
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not _is_ours(frame.filename)]
    place = f" ({theirs[0].filename}, line {theirs[0].lineno})" if theirs else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())}{place}"
