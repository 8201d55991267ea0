"""`tazlab solitaire tree` and `trees`: the size of the decision tree of one deal, or of many."""

import math
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ... import solitaire
from ..app import new_app
from ..output import AsJson, print_json, print_table, say
from ..run_options import run_and_show, with_run_flags
from .arguments import (
    DealFlags,
    DealReader,
    DealSource,
    LayoutReader,
    LayoutSource,
    cover_key,
)
from .waiting import watched

if TYPE_CHECKING:
    from ...framework.experiments.runner import RunOptions
    from ...framework.experiments.stats.estimates import Estimate

Particles = Annotated[int, typer.Option(help="The nodes that a sample keeps at each depth.")]

# A limit on dead ends would bias the counts, which need every verdict.
_REMEDY = "fewer --particles ask the solver about fewer positions"

app = new_app()


def _rounded(count: float) -> str:
    return f"{count:,.0f}" if count < 1e5 else f"{count:.2e}".replace("e+0", "e").replace("+", "")


def _count(count: float, interval: tuple[float, float] | None) -> str:
    if interval is None:
        return f"{count:,}, exact"
    return f"{_rounded(count)} ({_rounded(interval[0])} to {_rounded(interval[1])}), an estimate"


def _power(estimate: "Estimate | None") -> str:
    if estimate is None:
        return ""
    value, low, high = (f"{power:.2f}" if math.isfinite(power) else "?" for power in estimate)
    return f"{value} ({low} to {high})"


@app.command()
@with_run_flags
def tree(
    source: DealSource,
    *,
    effort: Annotated[
        int, typer.Option(help="Count exactly while no depth has more distinct nodes than this.")
    ] = 20_000,
    replicates: Annotated[int, typer.Option(help="Independent samples for an estimate.")] = 12,
    particles: Particles = 200,
    reader: DealReader,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Count a deal's pairings, those that win, and the nodes of its decision tree.

    Example: tazlab solitaire tree deal.txt --seed 1
    """
    deal = reader.deal(source)

    def show(size: solitaire.analysis.TreeSize) -> None:
        if as_json:
            return print_json({**vars(size), **cover_key(deal.layout)})
        say(f"pairings: {size.pairings:,}")
        say(f"winning pairings: {_count(size.winning_pairings, size.winning_interval)}")
        say(f"nodes: {_count(size.nodes, size.nodes_interval)}")
        if size.confidence is not None:
            sample = f"{size.replicates:,} replicates of {particles:,} particles"
            say(f"{100 * size.confidence:g}% confidence, from {sample}")
            say(f"seed: {size.seed}")
        return None

    start = partial(solitaire.analysis.tree_size, deal, replicates, particles=particles)
    run_and_show(watched(partial(start, effort=effort), _REMEDY, 1), options, show, "replicates")


@app.command()
@with_run_flags
def trees(
    source: LayoutSource,
    *,
    deals: Annotated[int, typer.Option(help="How many.")] = 100,
    particles: Particles = 100,
    flags: DealFlags,
    reader: LayoutReader,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Estimate the decision trees of many random deals, and give quantiles on a log scale.

    Example: tazlab solitaire trees turtle --deals 100 --seed 1
    """
    layout = reader.layout(source)

    def show(sizes: solitaire.analysis.TreeSizes) -> None:
        if as_json:
            return print_json({**flags.json_keys(layout), **vars(sizes)})
        say(f"{flags.title(layout)}: {sizes.trials:,} deals, {sizes.winnable:,} of them winnable")
        say(f"log10 of pairings: {math.log10(sizes.pairings):.2f}")
        rows = [
            (f"{share:.0%}", _power(nodes), _power(sizes.log10_winning_pairings.get(share)))
            for share, nodes in sizes.log10_nodes.items()
        ]
        print_table(("quantile", "log10 of nodes", "log10 of winning pairings, if any"), rows, "r")
        say(f"estimates, with {100 * sizes.confidence:g}% intervals; ? needs more deals")
        return say(f"seed: {sizes.seed}")

    start = partial(solitaire.analysis.tree_sizes, layout, deals, particles=particles)
    run_and_show(watched(partial(start, **vars(flags)), _REMEDY, 1), options, show, "deals")
