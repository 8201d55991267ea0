"""`tazlab reproduce`: the cited numbers, or a result file, computed afresh."""

import os
from enum import StrEnum
from typing import Annotated, Any

import typer

from .. import solitaire
from ..framework.errors import TazlabError, quoted
from ..framework.io.progress import progress_bar
from .app import new_app
from .output import AsJson, print_json, print_table, say
from .run_options import Workers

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
        list[str] | None,
        typer.Argument(
            metavar="[RESULT | TOPIC...]",
            help="A result file; or census, hands, graph, melds or solitaire, and else all.",
        ),
    ] = None,
    share: Annotated[
        float | None, typer.Option(help="Run only this share of a file's trials, such as 0.1.")
    ] = None,
    code: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE.py:NAME", help="Your player or dealer, if the file used one."),
    ] = None,
    deals: Annotated[
        int | None, typer.Option(help="For each simulated solitaire number; 200,000 by default.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="For the simulated numbers; 1 by default.")
    ] = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Run a result file again, or the numbers that tazlab cites. The status is 1 if any differs.

    Cited numbers that come from an unpublished program are marked so.

    Example: tazlab reproduce census solitaire --deals 50000
    """
    words = topics or []
    if files := [word for word in words if word not in list(Topic)]:
        if not os.path.exists(files[0]):
            raise TazlabError(f"{quoted(files[0], 200)} is no file, nor one of {', '.join(Topic)}")
        if words[1:] or deals is not None or seed is not None:
            raise TazlabError("give one result file alone; it has its own deals and seed")
        agrees = _run_file(files[0], 1 if share is None else share, code or [], workers, as_json)
    elif share is not None or code:
        raise TazlabError("--share and --code are for a result file")
    else:
        deals, seed = 200_000 if deals is None else deals, 1 if seed is None else seed
        agrees = _run_topics(list(map(Topic, words)) or list(Topic), deals, seed, workers, as_json)
    if not agrees:
        raise typer.Exit(1)


def _run_file(file: str, share: float, code: list[str], workers: int | None, as_json: bool) -> bool:
    with progress_bar("trials") as bar:
        found = solitaire.reproduce(file, share, code=code, workers=workers, progress=bar)
    if as_json:
        print_json(found)
        return found.agrees
    verdict = "agrees" if found.agrees else "differs"
    say(f"{file} {verdict}: {found.repeated:,} of {found.trials:,} trials were run again")
    for difference in found.differences:
        say(difference)
    if found.repeated < found.trials:
        say("the final totals are checked only by running all the trials")
    return found.agrees


def _run_topics(
    chosen: list[Topic], deals: int, seed: int, workers: int | None, as_json: bool
) -> bool:
    from ..framework.jit.stop import interruptible
    from . import known_numbers as known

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
    return all(check.agrees for check in checks)


def _verdict(agrees: bool) -> str:
    return "agree" if agrees else "differ"


def _shown(value: Any) -> str:
    if not hasattr(value, "low"):
        return f"{value:,}"
    style = ".2%" if value.high <= 1 else ".2f"
    return f"{value.low:{style}} to {value.high:{style}}"
