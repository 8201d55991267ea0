"""`tazlab solitaire layouts` and `convert`: listing layout files, and changing their format."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...framework.io.progress import counted, still_working
from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, note, print_json, print_table, say
from .arguments import LayoutReader, LayoutSource, Reader

if TYPE_CHECKING:
    from ...solitaire.formats.folders import Found

app = new_app()


def listed(found: "Found") -> dict[str, Any]:
    layout = found.layout
    return {
        "name": layout.name,
        "tiles": len(layout),
        "levels": layout.levels,
        "free": len(layout.free_tiles()),
        "cover": layout.cover,
        "cover_matters": layout.cover_rules_differ(),
        "own_copies": layout.copies,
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
    from ...solitaire.layout import USUAL_COPIES

    harvest = reader.gather(sources or list(BUILT_IN), playable=False)
    rows = [listed(found) for found in counted(harvest.found, "layouts measured")]
    if as_json:
        return print_json(rows)
    columns = ["name", "tiles", "levels", "free", "format"]
    if len({row["file"] for row in rows if row["format"] != "built-in"}) > 1:
        columns.append("file")
    for row in rows:
        remarks = [row["problem"], row["cover_matters"] and f"cover rule matters ({row['cover']})"]
        remarks.append(row["own_copies"] != USUAL_COPIES and f"{row['own_copies']} of a face")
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
