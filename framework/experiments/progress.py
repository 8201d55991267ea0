"""The progress bar, which only a terminal gets."""

import contextlib
import sys
from collections.abc import Callable, Iterator

Progress = Callable[[int, int], None]
"""Called now and then with the trials done and the trials planned."""


@contextlib.contextmanager
def progress_bar(unit: str) -> Iterator[Progress | None]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    from rich import progress
    from rich.console import Console

    counts = progress.TextColumn("{task.completed:,.0f} " + unit + "  {task.fields[rate]}")
    left = progress.TimeRemainingColumn(), progress.TextColumn("left")
    console = Console(stderr=True)
    with progress.Progress(
        progress.BarColumn(), counts, *left, console=console, transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=None, rate="")

        def advance(done: int, total: int) -> None:
            if total != bar.tasks[0].total:  # Resumed trials must not count towards the rate.
                bar.reset(task, total=total, completed=done, rate="")
            speed = bar.tasks[0].speed
            rate = f"{speed:,.{0 if speed >= 10 else 2}f}/s" if speed else ""
            bar.update(task, completed=done, rate=rate)

        yield advance
