"""A check that no output file replaces its command's input, another output, or a result file."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from ..framework.errors import TazlabError
from ..framework.io.files import PathLike, check_writable, is_stream

OUTPUTS = ("out", "csv", "plot", "log", "target", "html", "table")
"""A command's parameter with one of these names is a file that it writes."""

_watched: dict[str, PathLike] = {}


class _ReadsItsOutput(BaseException):
    """No Exception, which a reader that goes on past bad files would swallow."""


@contextlib.contextmanager
def guarded(outputs: Mapping[str, PathLike], resumed: str | None) -> Iterator[None]:
    """Around a command, with its outputs by flag. `resumed` is the flag of a run's own result."""
    files = {flag: path for flag, path in outputs.items() if not _is_pipe_or_device(path)}
    for flag, path in files.items():
        check_writable(path)
        if flag != resumed and os.path.exists(path) and _is_result(path):
            raise TazlabError(f"{path} is a result file; name another file for {flag}")
    for (flag, path), (other_flag, other) in combinations(files.items(), 2):
        if os.path.realpath(path) == os.path.realpath(other) or _same_file(path, other):
            raise TazlabError(f"{flag} and {other_flag} name the same file, {path}")
    # The runner itself refuses to resume from any file but a result.
    _watched.update({f: path for f, path in files.items() if f != resumed and os.path.exists(path)})
    try:
        if _watched:
            _watch_opens()
            refuse_if_output(0)  # Standard input.
        yield
    except _ReadsItsOutput as refusal:
        raise TazlabError(*refusal.args) from None
    finally:
        _watched.clear()


def refuse_if_output(read: PathLike | int) -> None:
    for flag, path in _watched.items():
        if _same_file(read, path):
            raise _ReadsItsOutput(f"{path} is an input of this command; name another for {flag}")


@contextlib.contextmanager
def only_looking() -> Iterator[None]:
    """For a search of folders, which may hold last time's output. Check what it finds."""
    watched = _watched.copy()
    _watched.clear()
    try:
        yield
    finally:
        _watched.update(watched)


@functools.cache
def _watch_opens() -> None:
    """Inputs are known by being opened, so the files that a plug-in reads count too."""

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            refuse_if_output(arguments[0])

    sys.addaudithook(on_event)


def _is_result(path: PathLike) -> bool:
    from ..framework.experiments.store.result_file import holds_result  # It loads numpy.

    with open(path, "rb") as file:
        return holds_result(file)


def _is_pipe_or_device(path: PathLike) -> bool:
    return is_stream(path) and not os.path.isdir(path)


def _same_file(one: PathLike | int, other: PathLike) -> bool:
    try:
        return os.path.samestat(os.stat(one), os.stat(other))
    except (OSError, ValueError):
        return False
