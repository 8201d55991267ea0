"""The flags, progress bar and Ctrl-C behaviour that every experiment command shares."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from .app import RESULT
from .option_groups import with_groups
from .output import note

if TYPE_CHECKING:
    from ..framework.experiments.runner import RunOptions

Result = TypeVar("Result")
Seed = Annotated[int | None, typer.Option(help="Without it, one is drawn and printed.")]
Workers = Annotated[int | None, typer.Option(help="Threads; all cores by default.")]


def _run_flags(
    seed: Seed = None,
    workers: Workers = None,
    confidence: Annotated[float, typer.Option(help="The level of the intervals.")] = 0.95,
    out: Annotated[
        str | None,
        typer.Option(metavar=RESULT, help="Keep the result here; run again to resume or extend."),
    ] = None,
    csv: Annotated[str | None, typer.Option(metavar="FILE", help="Write one row a trial.")] = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the result: .png, .svg or .pdf.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster, not on threads.")
    ] = None,
) -> dict[str, Any]:
    return locals()


def with_run_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Like `with_groups`, and fill the command's `options: "RunOptions"` from the shared flags."""
    return with_groups(command, options=_run_flags)


def run_and_show(
    start: Callable[..., Result], options: "RunOptions", show: Callable[[Result], None], unit: str
) -> None:
    """Call `start(**options)` under a progress bar, and show its result even if it stops early."""
    from ..framework.experiments.failures import Interrupted, RunFailed
    from ..framework.io.progress import progress_bar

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
