"""Signs of life from long work. Only a terminal or a notebook gets them, after a moment."""

import contextlib
import io
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar

from ..errors import printable

Item = TypeVar("Item")
Progress = Callable[[int, int], None]
"""Called now and then with the work done and the work planned."""

QUIET_SECONDS = 1.0
_line = threading.Lock()  # There is one line to draw on, and the outermost work has it.


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


@contextlib.contextmanager
def progress_bar(unit: str) -> Iterator[Progress | None]:
    """A bar with a count, a rate and the time left; None when nobody would see it."""
    with _display(f"{{task.completed:,.0f}} {unit}  {{task.fields[note]}}", "") as bar:

        def advance(done: int, total: int) -> None:
            task = bar.tasks[0]
            if total != task.total:  # Resumed trials must not count towards the rate.
                bar.reset(task.id, total=total, completed=done, note="")
            rate = f"{task.speed:,.{0 if task.speed >= 10 else 2}f}/s" if task.speed else ""
            bar.update(task.id, completed=done, note=rate)

        yield advance if bar else None


def counted(items: Collection[Item], unit: str) -> Iterator[Item]:
    """The items, under a bar: `for hand in counted(hands, "hands")`."""
    with progress_bar(unit) as advance:
        for done, item in enumerate(items):
            if advance:
                advance(done, len(items))
            yield item


def still_working(message: str) -> contextlib.AbstractContextManager[object]:
    """A message and a clock, for work of unknown length: `with still_working("solving")`."""
    return _display("{task.fields[note]}", printable(message), length_known=False)


@contextlib.contextmanager
def _display(template: str, note: str, length_known: bool = True) -> Iterator[Any]:
    is_watched = in_notebook() or (sys.stderr and sys.stderr.isatty())
    if not (is_watched and _line.acquire(blocking=False)):
        yield None
        return
    with contextlib.ExitStack() as undo:
        undo.callback(_line.release)
        from rich import progress
        from rich.console import Console

        text = progress.TextColumn(template, markup=False)
        if length_known:
            columns = progress.BarColumn(), text, progress.TimeRemainingColumn(), "left"
        else:
            columns = progress.TimeElapsedColumn(), text
        bar = progress.Progress(
            *columns,
            console=Console(stderr=True, force_jupyter=False),
            transient=True,
            refresh_per_second=4,
            redirect_stdout=sys.stdout.isatty(),  # Results bound for a file must reach it.
        )
        bar.add_task("", total=None, note=note)
        over = threading.Event()
        show = _show_in_notebook if in_notebook() else _show_on_terminal
        showing = threading.Thread(target=show, args=(bar, over), daemon=True)
        showing.start()
        for step in (bar.live.stop, showing.join, over.set):  # They run last to first.
            undo.callback(step)
        yield bar


def _show_on_terminal(bar: Any, over: threading.Event) -> None:
    if not over.wait(QUIET_SECONDS):
        bar.start()


def _show_in_notebook(bar: Any, over: threading.Event) -> None:
    """As text that is replaced, since rich's own display there needs widgets."""
    from rich.console import Console

    if over.wait(QUIET_SECONDS):
        return
    line = sys.modules["IPython.display"].display({"text/plain": ""}, raw=True, display_id=True)
    while not over.is_set():
        text = io.StringIO()
        Console(file=text, width=100, force_jupyter=False, color_system=None).print(bar)
        line.update({"text/plain": text.getvalue().rstrip()}, raw=True)
        over.wait(0.5)
    line.update({"text/plain": ""}, raw=True)
