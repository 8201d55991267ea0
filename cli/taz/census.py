"""`taz census`: how an evaluator's values are spread."""

from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING, Annotated

import typer

from ...framework.io.display import percent_interval
from ..app import new_app
from ..output import AsJson, print_json, print_table, say
from ..run_options import run_and_show, with_run_flags
from .arguments import EvaluatorName, Size, Tiles, Weighting, load, number_text

if TYPE_CHECKING:
    from ...framework.analysis.distribution import Distribution
    from ...framework.experiments.runner import RunOptions

app = new_app()


@app.command()
@with_run_flags
def census(
    *,
    size: Size,
    name: EvaluatorName = "waits",
    samples: Annotated[
        int | None, typer.Option(help="Without it or a seed, all are tried if they can be.")
    ] = None,
    weighting: Weighting = "physical",
    tile_set: Tiles = None,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Show how an evaluator's values are spread over the tazs of one size.

    Example: tazlab taz census --evaluator gin --size 10 --seed 1 --plot deadwood.png
    """
    from ...framework.analysis.distribution import census, is_exact

    evaluator, show = load(name, tile_set), print_json if as_json else _show_distribution
    start = partial(census, evaluator, size, samples, weighting=weighting)  # pyright: ignore
    if is_exact(evaluator, size, samples, options):
        show(start(**options))
    else:
        run_and_show(start, options, show, "tazs")


def _show_distribution(found: "Distribution") -> None:
    tazs = f"all {found.tazs:,}" if found.exact else f"{found.tazs:,} sampled"
    say(f"{found.evaluator} on {tazs} tazs of size {found.size}, {found.weighting} weighting")
    mean = number_text(found.mean.value) if found.exact else found.mean
    say(f"mean {mean}, standard deviation {found.standard_deviation:.4g}")
    if found.confidence is not None:
        say(f"{100 * found.confidence:g}% confidence, seed {found.seed}")
    if found.undefined:
        say(f"{found.undefined:,} have no finite value, and are left out of the mean")
    width = found.bin_width
    rows = [
        (
            number_text(value) + (f" to {number_text(value + width)}" if width else ""),
            f"{tazs:,}",
            f"{100 * share[0]:.4g}%" if found.exact else percent_interval(*share),
            example or "",
        )
        for (value, tazs, *share), example in zip_longest(found.levels, found.examples)
    ]
    print_table(["value", "tazs", "share", "example"], rows, "rrr")
