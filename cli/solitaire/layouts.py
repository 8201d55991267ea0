"""Commands about layout files."""

import dataclasses
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ... import solitaire
from ...framework.progress import counted, still_working
from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, note, percent_interval, print_json, print_table, say
from ..run_options import run_and_show, with_run_flags
from .arguments import Effort, LayoutReader, LayoutSource, Reader, Rules

if TYPE_CHECKING:
    from ...framework.experiments.runner import RunOptions
    from ...solitaire.formats.folders import Found, Harvest

app = new_app()


def _listed(found: "Found") -> dict[str, Any]:
    layout = found.layout
    return {
        "name": layout.name,
        "tiles": len(layout),
        "levels": layout.levels,
        "free": len(layout.free_tiles()),
        "cover": layout.cover,
        "cover_matters": layout.cover_rules_differ(),
        "problem": "odd tile count" if len(layout) % 2 else None,
        "author": layout.author,
        "format": found.format,
        "file": found.file,
    }


@app.command()
@with_groups
def layouts(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]...", help="Files or folders; else the built-in layouts."),
    ] = None,
    *,
    reader: Reader,
    as_json: AsJson = False,
) -> None:
    """List layouts, with their tiles, levels and free tiles.

    Example: tazlab solitaire layouts mahjongg.map
    """
    from ...solitaire.built_in import BUILT_IN

    harvest = reader.gather(sources or list(BUILT_IN), playable=False)
    rows = [_listed(found) for found in counted(harvest.found, "layouts measured")]
    if as_json:
        return print_json(rows)
    columns = ["name", "tiles", "levels", "free", "format"]
    if len({row["file"] for row in rows if row["format"] != "built-in"}) > 1:
        columns.append("file")
    for row in rows:
        remarks = [row["problem"], row["cover_matters"] and f"cover rule matters ({row['cover']})"]
        row["remarks"] = "; ".join(filter(None, remarks))
    if any(row["remarks"] for row in rows):
        columns.append("remarks")
    return print_table(columns, [[row[column] for column in columns] for row in rows], "lrrr")


@app.command()
@with_groups
def convert(
    source: LayoutSource,
    target: Annotated[Path, typer.Argument(metavar="TARGET", help="The file to write.")],
    *,
    to: Annotated[
        str | None,
        typer.Option(
            help="Write xyz, kmahjongg, gnome, kyodai, xmahjongg, mah or pysolfc. "
            "By default the target's extension decides."
        ),
    ] = None,
    reader: LayoutReader,
    as_json: AsJson = False,
) -> None:
    """Write a layout, or all those of a file, in another format.

    Example: tazlab solitaire convert turtle turtle.lay
    """
    from ...solitaire.formats.writer import format_for, losses, write_layouts

    to, reading = format_for(target, to), reader.read(source)
    name = reader.name
    with still_working("converting"):
        chosen = reading.layouts() if name is None else [reading.layout(reading.find(name))]
        files = write_layouts(target, chosen, format=to)
        lost = losses(chosen, to)
    if reading.saved:
        lost.append("the faces are left out")
    if as_json:
        names = [layout.name for layout in chosen]
        written = list(map(str, files))
        print_json(
            {"from": reading.format, "to": to, "layouts": names, "files": written, "notes": lost}
        )
        return
    what = chosen[0].name if len(chosen) == 1 else f"{len(chosen)} layouts"
    say(f"wrote {what} ({reading.format}) to {' and '.join(map(str, files))} ({to})")
    for loss in lost:
        note(loss)


def _show_ranking(
    ranking: "solitaire.Ranking", harvest: "Harvest", rules: Rules, as_json: bool
) -> None:
    from ...solitaire.dealing.rules import with_rules
    from ...solitaire.layout import titled

    rows = [(row, harvest.found[row.index]) for row in ranking.layouts]
    if as_json:
        listed = [
            {**dataclasses.asdict(row), **_listed(found)}
            for row, found in counted(rows, "layouts measured")
        ]
        return print_json(
            {**vars(rules), **vars(ranking), "layouts": listed, "skipped": harvest.skipped}
        )
    header = ("place", "", "could be", "win rate", "undecided", "tiles", "format", "layout")
    table = [
        (
            row.place,
            "" if row.separated_from_next else "~",
            "-".join(map(str, sorted({row.best_place, row.worst_place}))),
            percent_interval(row.rate, row.low, row.high),
            row.undecided or "",
            len(found.layout),
            found.format,
            titled(found.layout, row.name),
        )
        for row, found in rows
    ]
    print_table(header, table, "rlrrrr")
    if not all(row.separated_from_next for row in ranking.layouts):
        say("~ cannot be separated from the next: their intervals overlap")
    if any(row.undecided for row in ranking.layouts):
        say("undecided deals count as lost at the low end and won at the high; raise --effort")
    if any(found.layout.cover_rules_differ() for found in harvest.found):
        say("a layout marked with its cover rule is a different game under the other --cover")
    if harvest.skipped:
        say(f"skipped: {len(harvest.skipped):,}")
    confidence = f"{100 * ranking.confidence:g}% confidence"
    deals = with_rules(f"{ranking.trials:,} deals each", rules.dealer)
    return say(f"{deals}, {confidence}, seed: {ranking.seed}")


def _title(found: "Found", sources: list[str]) -> str:
    # No path above the folder: titles are saved, and a run should resume from anywhere.
    name, file = found.layout.name, Path(found.file).name if found.file in sources else found.file
    return file if name.lower() == Path(file).stem.lower() else f"{name} ({file})"


@app.command()
@with_run_flags
def rank(
    sources: Annotated[
        list[str], typer.Argument(metavar="FOLDER...", help="Folders, files or built-in names.")
    ],
    *,
    deals: Annotated[int, typer.Option(help="How many for each layout.")] = 1000,
    effort: Effort = 10_000,
    rules: Rules,
    reader: Reader,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Sort many layouts by win rate, going on past files that are bad.

    Example: tazlab solitaire rank layouts/ --deals 1000 --seed 1
    """
    harvest = reader.gather(sources, playable=True)
    from ...solitaire.experiments.ranking import distinct_names, rank_layouts

    names = distinct_names(_title(found, sources) for found in harvest.found)
    named = {name: found.layout for name, found in zip(names, harvest.found, strict=True)}
    start = partial(rank_layouts, named, deals, effort=effort, **vars(rules))
    show = partial(_show_ranking, harvest=harvest, rules=rules, as_json=as_json)
    run_and_show(start, options, show, "deals")
