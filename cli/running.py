"""The flags, progress bar and Ctrl-C behaviour that every experiment command shares."""

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from .output import note

if TYPE_CHECKING:
    from ..framework.experiments.runner import RunOptions

Result = TypeVar("Result")


def _run_flags(
    seed: Annotated[int | None, typer.Option(help="Without it, one is drawn and printed.")] = None,
    workers: Annotated[int | None, typer.Option(help="Threads; all cores by default.")] = None,
    confidence: Annotated[float, typer.Option(help="The level of the intervals.")] = 0.95,
) -> None: ...


def with_run_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's `options: "RunOptions"` parameter with the shared flags."""
    own, shared = (inspect.signature(f).parameters for f in (command, _run_flags))
    parameters = [p for p in (*own.values(), *shared.values()) if p.name != "options"]

    @functools.wraps(command)
    def wrapped(**arguments: Any) -> None:
        options = {name: arguments.pop(name) for name in shared}
        command(**arguments, options=options)

    wrapped.__signature__ = inspect.Signature(  # pyright: ignore[reportAttributeAccessIssue]
        [p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in parameters]
    )
    wrapped.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapped


def run_and_show(
    start: Callable[..., Result], options: "RunOptions", show: Callable[[Result], None], unit: str
) -> None:
    """Call `start(**options)` under a progress bar and show its result, even after Ctrl-C."""
    from ..framework.experiments.runner import Interrupted

    try:
        with _progress_bar(unit) as progress:
            result = start(**{**options, "progress": progress})
    except Interrupted as interruption:
        if interruption.result is not None:
            note(f"interrupted; this is the result of the {unit} so far")
            show(interruption.result)
        raise
    show(result)


@contextlib.contextmanager
def _progress_bar(unit: str) -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    counts = TextColumn("{task.completed:,.0f} " + unit + "  {task.fields[rate]}")
    columns = BarColumn(), counts, TimeRemainingColumn(), TextColumn("left")
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None, rate="")

        def advance(done: int, total: int) -> None:
            speed = bar.tasks[0].speed
            bar.update(task, completed=done, total=total, rate=f"{speed:,.0f}/s" if speed else "")

        yield advance
