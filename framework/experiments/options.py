"""The options that every run takes: its seed, workers, confidence, progress and files."""

import os
from typing import Any, TypedDict

from ..errors import TazlabError
from ..io.figures import check_plot_path
from ..io.files import PathLike
from ..io.progress import Progress, in_notebook
from ..jit.threads import worker_count
from .stats.estimates import DEFAULT_CONFIDENCE, checked_fraction


class RunOptions(TypedDict, total=False):
    """How to run. Every experiment's function passes these on to `run`."""

    seed: int | None
    workers: int | None
    confidence: float
    progress: Progress | bool | None
    out: PathLike | None
    csv: PathLike | None
    plot: PathLike | None
    scheduler: str | None
    executor: Any


def checked_options(options: RunOptions, *other_files: PathLike | None) -> float:
    """Refuse bad options before any work, and return the confidence."""
    if unknown := options.keys() - RunOptions.__optional_keys__:
        raise TypeError(f"run() got an unexpected keyword argument {min(unknown)!r}")
    worker_count(options.get("workers"))
    files = *map(options.get, ("out", "csv", "plot")), *other_files
    paths: list[Any] = [path for path in files if path is not None]
    if not all(map(os.fspath, paths)):
        raise TazlabError("the name of a file to write is empty")
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise TazlabError("the result, the rows and the plot each need a file of their own")
    if (plot := options.get("plot")) is not None:
        check_plot_path(plot)
    return checked_fraction(options.get("confidence", DEFAULT_CONFIDENCE), "the confidence")


def wanted_progress(options: RunOptions) -> Progress | bool:
    """A notebook gets a bar unless it declines one."""
    progress = options.get("progress")
    return in_notebook() if progress is None else progress
