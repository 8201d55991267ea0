"""What a command says while the solver keeps it waiting."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ...framework.io.progress import Progress, still_working
from ..output import note

Result = TypeVar("Result")

PATIENCE_SECONDS = 10.0
_FEW_DEALS = 100  # In that time. An ordinary layout does a thousand times as many.
_LIMIT = "--effort 100000 cuts each search short"


@contextlib.contextmanager
def _naming_effort(is_slow: Callable[[], bool], remedy: str = _LIMIT) -> Iterator[None]:
    """Name --effort after the first spell of waiting that was slow and began no compiling."""
    over, compiling = threading.Event(), threading.Event()

    def notice(_: logging.LogRecord) -> bool:
        compiling.set()
        return True

    def wait() -> None:
        while not over.wait(PATIENCE_SECONDS):
            if is_slow() and not compiling.is_set():
                note(f"this is slow; if hard deals are why, {remedy}")
                return
            compiling.clear()

    log = logging.getLogger("tazlab.compiling")
    log.addFilter(notice)
    threading.Thread(target=wait, daemon=True).start()
    try:
        yield
    finally:
        over.set()
        log.removeFilter(notice)


@contextlib.contextmanager
def searching(effort: int | None) -> Iterator[None]:
    """Show a clock on a terminal, and name --effort when a search with no limit goes on."""
    with _naming_effort(lambda: effort is None), still_working("searching"):
        yield


def watched(
    start: Callable[..., Result], remedy: str = _LIMIT, few: int = _FEW_DEALS
) -> Callable[..., Result]:
    """Make a run of deals name --effort, or another remedy, if its count crawls."""
    done = checked = 0

    def crawls() -> bool:
        nonlocal checked
        gained, checked = abs(done - checked), done  # The count starts again after a pilot.
        return gained < few

    def run(progress: Progress | None, **options: Any) -> Result:
        def count(deals: int, planned: int) -> None:
            nonlocal done
            done = deals
            if progress:
                progress(deals, planned)

        with _naming_effort(crawls, remedy):
            return start(progress=count, **options)

    return run
