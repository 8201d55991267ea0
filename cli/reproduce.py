"""`tazlab reproduce`: the cited numbers, computed afresh."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from .app import new_app
from .output import AsJson, print_json, print_table, say

app = new_app()


class Topic(StrEnum):
    CENSUS = "census"
    HANDS = "hands"
    GRAPH = "graph"
    MELDS = "melds"
    SOLITAIRE = "solitaire"


@app.command()
def reproduce(
    topics: Annotated[
        list[Topic] | None,
        typer.Argument(
            metavar="[TOPIC]...", help="census, hands, graph, melds or solitaire; else all."
        ),
    ] = None,
    deals: Annotated[int, typer.Option(help="For each simulated solitaire number.")] = 200_000,
    seed: Annotated[int, typer.Option(help="For the simulated numbers.")] = 1,
    workers: Annotated[int | None, typer.Option(help="Threads; all cores by default.")] = None,
    as_json: AsJson = False,
) -> None:
    """Recompute the numbers that tazlab cites. The status is 1 if any differs.

    Some are published. The others come from an unpublished program, and are marked so.

    Example: tazlab reproduce census solitaire --deals 50000
    """
    from ..framework.io.progress import progress_bar
    from ..framework.jit.stop import interruptible
    from . import known_numbers as known

    chosen = topics or list(Topic)
    simulated = []
    if Topic.MELDS in chosen:
        simulated += known.deadwood_checks(seed=seed, workers=workers)
    if Topic.SOLITAIRE in chosen:
        with progress_bar("deals") as bar:
            simulated += known.solitaire_checks(deals, seed=seed, workers=workers, progress=bar)
    exact = {
        Topic.CENSUS: known.census_checks,
        Topic.HANDS: known.hand_checks,
        Topic.GRAPH: known.graph_checks,
        Topic.MELDS: known.meld_checks,
    }
    checks = interruptible(lambda _: [c for t in exact if t in chosen for c in exact[t]()])
    checks = sorted(checks + simulated, key=lambda check: not check.published)
    if as_json:
        print_json([{**c._asdict(), "published": c.published, "agree": c.agrees} for c in checks])
    else:
        rows = [
            (c.quantity, _shown(c.cited), _shown(c.computed), _verdict(c.agrees), c.source)
            for c in checks
        ]
        print_table(("quantity", "cited", "computed", "verdict", "source"), rows, "lrr")
        for published, kind in (True, "published figures"), (False, "from an unpublished program"):
            if agree := [check.agrees for check in checks if check.published == published]:
                say(f"{kind}: {sum(agree)} of {len(agree)} agree")
        if simulated:
            level = f"{known.CONFIDENCE:.0%} intervals, which agree if they overlap"
            sizes = [f"{known.DEALT_HANDS:,} gin hands"] * (Topic.MELDS in chosen)
            sizes += [f"{deals:,} deals each"] * (Topic.SOLITAIRE in chosen)
            say(f"simulated: {', '.join(sizes)}, seed {seed}; {level}")
    if not all(check.agrees for check in checks):
        raise typer.Exit(1)


def _verdict(agrees: bool) -> str:
    return "agree" if agrees else "differ"


def _shown(value: Any) -> str:
    if not hasattr(value, "low"):
        return f"{value:,}"
    style = ".2%" if value.high <= 1 else ".2f"
    return f"{value.low:{style}} to {value.high:{style}}"
