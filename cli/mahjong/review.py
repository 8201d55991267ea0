"""`tazlab mahjong review`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...framework.errors import plural
from ...framework.io.display import fields_of, to_csv
from ...framework.io.files import write_whole
from ..app import new_app
from ..guard import only_looking, refuse_if_output
from ..output import AsJson, note, print_json, print_table, say
from .screens.terminal import Plain, has_screen, open_screen

if TYPE_CHECKING:
    from ...evaluators.mahjong.full_game.review.decisions import LogReview

app = new_app()
_SHOWN = 20
_LEGENDS = {
    "win": "win: the estimated chance of a self-drawn win; cost: the percentage points given up",
    "points": "points: those to expect from self-drawn wins; cost: the points given up",
}


@app.command()
def review(
    source: Annotated[
        str,
        typer.Argument(
            metavar="LOG", help="mjai, tenhou.net/6 or Tenhou's XML; a folder; or a /6 link."
        ),
    ],
    seat: Annotated[int, typer.Option(help="0 is the first dealer, and 1 to 3 follow.")] = 0,
    by: Annotated[
        str, typer.Option(metavar="win|points", help="Grade by the chance of a win, or by points.")
    ] = "win",
    round: Annotated[
        str | None, typer.Option(metavar="E2", help="Review one round, such as E2 or S1-1.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one row a discard.")
    ] = None,
    plain: Plain = False,
    as_json: AsJson = False,
) -> None:
    """Set each discard of a real game beside the best, with the costliest first.

    Example: tazlab mahjong review game.mjlog --seat 2
    """
    from ...evaluators import mahjong

    refuse_if_output(source)
    with only_looking():
        found = mahjong.review_log(source, seat, by=by, round=round)
    for file in {decision.file for decision in found.decisions}:
        refuse_if_output(file)
    for remark in (*found.notes, *(f"skipped: {why}" for why in found.refused)):
        note(remark)
    if csv:
        write_whole(csv, to_csv(found))
    if as_json:
        print_json({**vars(found), "decisions": list(map(fields_of, found.decisions))})
    elif found.decisions and not csv and has_screen(plain):
        from .screens.review_screen import ReviewScreen

        open_screen(ReviewScreen(found))
    else:
        _print_review(found, os.path.isdir(source))


def _print_review(found: "LogReview", with_files: bool) -> None:
    by = found.by
    costly = [each for each in found.decisions if each.mistake]
    discards = plural(len(found.decisions), "discard")
    say(f"seat {found.seat}: {discards}; {plural(len(costly), 'mistake')}")
    if not costly:
        return
    scale, cost, value = (100, "{:.1f}", "{:.1%}") if by == "win" else (1, "{:,.0f}", "{:,.0f}")
    header = ["cost", "±", "round", "turn", "hand", *("discard", "shanten", "tiles", by)]
    header += [*("best", "shanten", "tiles", by), "", *["file"] * with_files]
    rows = [
        [
            *(cost.format(scale * each.cost), cost.format(scale * each.cost_error)),
            *(each.round, each.turn, each.hand),
            *(each.discard, _number(each.shanten), each.acceptance),
            value.format(getattr(each, by)),
            *(each.best, _number(each.best_shanten), each.best_acceptance),
            value.format(getattr(each, f"best_{by}")),
            *("riichi" * each.against_riichi, *[each.file] * with_files),
        ]
        for each in costly[:_SHOWN]
    ]
    print_table(header, rows, "rrlrllrrrlrrr")
    if len(costly) > _SHOWN:
        say(f"and {len(costly) - _SHOWN:,} more, which --csv and --json list")
    say(_LEGENDS[by])
    say("a mistake is a cost that exceeds its error, ±")
    if any(each.against_riichi for each in costly[:_SHOWN]):
        say("riichi: another player had declared, so efficiency may not have been the aim")


def _number(shanten: int | None) -> str:
    return "-" if shanten is None else str(shanten)
