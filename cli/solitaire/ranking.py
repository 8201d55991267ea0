"""`tazlab solitaire rank`: many layouts in order of win rate."""

import dataclasses
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ... import solitaire
from ...framework.io.progress import counted
from ..app import new_app
from ..output import AsJson, print_json, print_table, say
from ..run_options import run_and_show, with_run_flags
from .arguments import Effort, PlayFlags, Reader
from .layouts import listed
from .win_rates import Player, Precision, Relative

if TYPE_CHECKING:
    from ...framework.experiments.runner import RunOptions
    from ...solitaire.formats.folders import Found, Harvest

app = new_app()


@app.command()
@with_run_flags
def rank(
    sources: Annotated[
        list[str], typer.Argument(metavar="FOLDER...", help="Folders, files or built-in names.")
    ],
    *,
    deals: Annotated[
        int | None, typer.Option(help="How many for each layout; 1,000 by default.")
    ] = None,
    precision: Precision = None,
    relative: Relative = None,
    unique: Annotated[
        bool, typer.Option("--unique", help="Merge equal shapes, mirror images included.")
    ] = False,
    player: Player = None,
    effort: Effort = 10_000,
    flags: PlayFlags,
    reader: Reader,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a sortable page, with pictures.")
    ] = None,
    table: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a CSV with one row a layout.")
    ] = None,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Sort many layouts by win rate, going on past files that are bad.

    With a precision, each layout gets the deals that it needs, or the rare method.

    Example: tazlab solitaire rank layouts/ --unique --precision 0.02 --seed 1 --html atlas.html
    """
    harvest = reader.gather(sources, playable=True)
    from ...solitaire.experiments.atlas.ranking import distinct_names

    names = distinct_names(_title(found, sources) for found in harvest.found)
    named = {name: found.layout for name, found in zip(names, harvest.found, strict=True)}
    rules, has_goal = flags.rules(), precision is not None or relative is not None

    def show(ranking: solitaire.Ranking) -> None:
        if as_json:
            game = {**vars(flags), "copies": flags.copies or 4, "sees": player and rules.sight}
            return print_json({**game, "player": player, **_as_json(ranking, harvest)})
        _print_ranking(ranking, harvest)
        each = "" if len({row.trials for row in ranking.layouts}) == 1 else "at least "
        work = rules.titled(
            "deals as needed" if has_goal else f"{each}{ranking.trials:,} deals each"
        )
        work += f", played by {player}" if player else ""
        return say(f"{work}, {100 * ranking.confidence:g}% confidence, seed: {ranking.seed}")

    settings = {"precision": precision, "relative": relative, "unique": unique, "effort": effort}
    settings |= {"player": player, "rules": rules, "html": html, "table": table}
    start = partial(solitaire.rank_layouts, named, deals, **settings)
    run_and_show(start, options, show, "layouts" if has_goal else "deals")


def _title(found: "Found", sources: list[str]) -> str:
    # No path above the folder: titles are saved, and a run should resume from anywhere.
    name, file = found.layout.name, Path(found.file).name if found.file in sources else found.file
    return file if name.lower() == Path(file).stem.lower() else f"{name} ({file})"


def _as_json(ranking: "solitaire.Ranking", harvest: "Harvest") -> dict[str, object]:
    rows = [
        {**dataclasses.asdict(row), **listed(harvest.found[row.index])}
        for row in counted(ranking.layouts, "layouts measured")
    ]
    return {**vars(ranking), "layouts": rows, "skipped": harvest.skipped}


def _print_ranking(ranking: "solitaire.Ranking", harvest: "Harvest") -> None:
    from ...solitaire.layout import titled

    rows = [(row, harvest.found[row.index]) for row in ranking.layouts]
    header = "place", "", "could be", "win rate", "undecided", "dead ends", "burial", "tiles"
    table = [
        (
            row.place,
            "" if row.separated_from_next else "~",
            "-".join(map(str, sorted({row.best_place, row.worst_place}))),
            row.text + (" *" if row.method == "rare" else ""),
            row.undecided or "",
            "" if row.dead_ends is None else f"{row.dead_ends:,.1f}",
            f"{row.shape.burial:.2f}",
            row.shape.tiles,
            found.format,
            " = ".join([titled(found.layout, row.name), *row.other_names]),
        )
        for row, found in rows
    ]
    print_table((*header, "format", "layout"), table, "rlrrrrrr")
    if not all(row.separated_from_next for row in ranking.layouts):
        say("~ cannot be separated from the next, allowing for all the comparisons made")
    if any(row.method == "rare" for row in ranking.layouts):
        say("* by the rare method")
    if any(row.undecided for row in ranking.layouts):
        say("undecided deals count as lost at the low end and won at the high; raise --effort")
    if any(found.layout.cover_rules_differ() for found in harvest.found):
        say("a layout marked with its cover rule is a different game under the other --cover")
    if harvest.skipped:
        say(f"skipped: {len(harvest.skipped):,}")
