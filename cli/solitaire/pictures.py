"""`tazlab solitaire draw`: a picture of a layout or a deal, or a page of its solution."""

from pathlib import Path
from typing import Annotated

import typer

from ... import solitaire
from ...framework.errors import TazlabError
from ...framework.io.files import write_whole
from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, print_json, say
from .arguments import Effort, LayoutOrDealReader, cover_key, note_reading
from .waiting import searching

_UNSOLVED = "not solved: draw it without --no-solve for its moves, or the reason that it has none"

app = new_app()


@app.command()
@with_groups
def draw(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A layout, a deal or a saved game.")
    ],
    *,
    out: Annotated[Path, typer.Option(help="A .svg, .png or .pdf picture, or a .html page.")],
    levels: Annotated[
        bool | None,
        typer.Option(help="Also draw each level by itself; the default when faces lock."),
    ] = None,
    solve: Annotated[bool, typer.Option(help="Solve a deal, to mark any locking faces.")] = True,
    effort: Effort = None,
    reader: LayoutOrDealReader,
    as_json: AsJson = False,
) -> None:
    """Draw a layout or a deal, or write a page that steps through a deal's solution.

    Example: tazlab solitaire draw turtle --out turtle.svg
    """
    from ...framework.io.figures import check_plot_path

    extension = out.suffix.lower()
    if extension not in (".svg", ".png", ".pdf", ".html"):
        raise TazlabError(f"cannot draw to {out}: the name must end in .svg, .png, .pdf or .html")
    if extension in (".png", ".pdf"):
        check_plot_path(out)
    reading = reader.read(source)
    index, as_page = reading.find(reader.name), extension == ".html"
    deal = reading.position() if reading.saved or as_page else None
    layout = deal.layout if deal else reading.layout(index)
    note_reading(reading, layout)
    winnable, verdict, moves, locking, reason = None, "", [], (), None
    if deal and solve:
        from ...solitaire.analysis.locks import explained
        from ...solitaire.pictures.page import MOST_TILES_LIFTED

        with searching(effort):
            solution = solitaire.solve(deal, effort=effort)
            most = MOST_TILES_LIFTED if as_page else len(layout)
            verdict, moves, locking, reason = explained(solution, effort, most)
        winnable = solution.winnable if solution.decided else None
    pictures = solitaire.pictures
    if deal and as_page:
        said = verdict or _UNSOLVED
        said = f"{said[0].upper()}{said[1:]}."
        page = pictures.solution_page(deal, moves, locking=locking, verdict=said, levels=levels)
        write_whole(out, page)
    else:
        pictures.draw(deal or layout, locking=locking, levels=levels, remark=verdict).save(out)
    if as_json:
        found = {"winnable": winnable, "locking_faces": locking, "reason": reason}
        print_json({"file": str(out), "name": layout.name, **found, **cover_key(layout)})
    else:
        say(f"drew {layout.name} to {out}" + (f": {verdict}" if verdict else ""))
