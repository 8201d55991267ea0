"""The flags, progress bar and Ctrl-C behaviour that every experiment command shares."""

import functools
import inspect
from collections.abc import Callable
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
    out: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Keep the result here; run again to resume or extend."),
    ] = None,
    csv: Annotated[str | None, typer.Option(metavar="FILE", help="Write one row a trial.")] = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the result: .png, .svg or .pdf.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster, not on threads.")
    ] = None,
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
    """Call `start(**options)` under a progress bar, and show its result even if it stops early."""
    from ..framework.experiments.failures import Interrupted, RunFailed
    from ..framework.progress import progress_bar

    try:
        with progress_bar(unit) as progress:
            result = start(**{**options, "progress": progress})
    except (Interrupted, RunFailed) as stop:
        if stop.result is not None:
            cause = "interrupted" if isinstance(stop, Interrupted) else "stopped"
            note(f"{cause}; this is the result of the {unit} so far")
            show(stop.result)
        raise
    show(result)
