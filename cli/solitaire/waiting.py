"""What a command says while the solver keeps it waiting."""

import contextlib
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, TypeVar

from ...framework.io.progress import Progress, still_working
from ..output import note

Result = TypeVar("Result")

PATIENCE_SECONDS = 10.0
_LOOKS = 20  # In that time.
_FEW_DEALS = 100  # An ordinary layout does a thousand times as many.
_LIMIT = "--effort 100000 cuts each search short"
_SEARCHES = ("tazlab.solitaire.solver.", "tazlab.solitaire.analysis.", "tazlab.solitaire.proofs.")


def _is_searching(frame: FrameType) -> bool:
    """Whether a thread is in a search, and not compiling, waiting, or thinking for a player."""
    callers = (caller.f_code.co_name for caller, _ in traceback.walk_stack(frame))
    return frame.f_globals.get("__name__", "").startswith(_SEARCHES) and "play_deals" not in callers


@contextlib.contextmanager
def _naming_effort(is_slow: Callable[[], bool], remedy: str = _LIMIT) -> Iterator[None]:
    """Name --effort after the first spell of waiting that was slow, and spent on searching."""
    over = threading.Event()

    def wait() -> None:
        while not over.is_set():
            searched = 0
            for _ in range(_LOOKS):
                if not over.wait(PATIENCE_SECONDS / _LOOKS):
                    searched += any(map(_is_searching, sys._current_frames().values()))
            if is_slow() and searched > 0.75 * _LOOKS:
                note(f"this is slow; if hard deals are why, {remedy}")
                return

    threading.Thread(target=wait, daemon=True).start()
    try:
        yield
    finally:
        over.set()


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
