"""Commands that value hands."""

import contextlib
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...framework.progress import counted, still_working
from ..app import new_app
from ..output import AsJson, print_json, print_table, say
from .hand_input import GivenHands, with_hands
from .hand_text import rules_line, shanten_cell, shanten_words

if TYPE_CHECKING:
    from ...evaluators.mahjong.hand import Hand

app = new_app()


@app.command()
@with_hands
def shanten(
    given: GivenHands,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show every best split, and each wait's type.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Say how far a hand is from ready: 0 is ready, and -1 complete.

    Example: tazlab mahjong shanten 23m456p789s11122z --explain
    """
    from ...evaluators import mahjong
    from ...evaluators.mahjong.analysis.shanten import or_none
    from ...evaluators.mahjong.engine.measures import shanten_by_form
    from ...evaluators.mahjong.query import make_query

    seen, rules, write = given.seen, given.rules, given.write
    with still_working("finding the shanten"), given.blaming():
        hands = given.hands if given.places else given.hands[0]
        by_form = shanten_by_form(make_query(hands, seen, rules.options()))
    entries: list[dict[str, Any]] = [
        {
            "hand": write(hand),
            "shanten": or_none(min(values)),
            "by_form": dict(zip(by_form, map(or_none, values), strict=True)),
        }
        for hand, *values in zip(
            counted(given.hands, "hands"), *(v.tolist() for v in by_form.values()), strict=True
        )
    ]
    if explain:
        explanations = given.each(lambda hand: mahjong.explain(hand, seen, **rules.options()))
        for entry, explanation in zip(entries, explanations, strict=True):
            entry |= write.explanation(explanation)
    if as_json:
        recorded = given.recorded()
        entries = [entry | recorded for entry in entries]
        with _writing():
            return print_json(entries if given.places else entries[0])
    if given.places and not explain:
        rows = [
            [entry["hand"], *map(shanten_cell, (entry["shanten"], *entry["by_form"].values()))]
            for entry in entries
        ]
        return print_table(["hand", "shanten", *by_form], rows, "lrrrr"[: 2 + len(by_form)])
    for entry in entries:
        _show_shanten(entry)
    return say(rules_line(rules, seen))


def _show_shanten(entry: dict[str, Any]) -> None:
    say(f"{entry['hand']}: {shanten_words(entry['shanten'])}")
    apart = [f"{form} {value}" for form, value in entry["by_form"].items() if value is not None]
    if len(apart) > 1:
        say(f"by form: {', '.join(apart)}")
    if entry.get("splits"):
        pieces = ("groups", "pairs", "protoruns")
        rows = [
            [split["form"], *(", ".join(split[name]) for name in pieces), split["floaters"]]
            for split in entry["splits"]
        ]
        say()
        print_table(["form", *pieces, "floaters"], [[cell or "-" for cell in row] for row in rows])
        say()
    if entry.get("waits"):
        columns = ["discard"] * bool(entry["waits"][0]["discard"])
        columns += ["tile", "copies", "type", "piece", "form"]
        header = ["wait" if name == "tile" else name for name in columns]
        align = "".join("r" if name == "copies" else "l" for name in columns)
        print_table(header, [[wait[name] for name in columns] for wait in entry["waits"]], align)
        say()


@app.command()
@with_hands
def discards(
    given: GivenHands,
    improvements: Annotated[
        bool, typer.Option("--improvements", help="Add the draws that only widen acceptance.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Rank a hand's discards by shanten and acceptance.

    A hand of 3n+1 tiles has nothing to discard, and shows its own acceptance.

    Example: tazlab mahjong discards 123m1239p57s1122z3z --seen 6s
    """
    lines = given.each(lambda hand: _discard_lines(hand, given, improvements))
    entries = [entry for own in lines for entry, _ in own]
    if as_json:
        recorded = given.recorded()
        with _writing():
            return print_json([entry | recorded for entry in entries])
    rows = [cells for own in lines for _, cells in own]
    header = ["discard", "shanten", "count", "accepted", *["count", "improving"] * improvements]
    align = "lrrl" + "rl" * improvements
    if given.places:
        rows = [[entry["hand"], *cells] for entry, cells in zip(entries, rows, strict=True)]
        with _writing():
            return print_table(["hand", *header], rows, f"l{align}")
    say(entries[0]["hand"])
    print_table(header, rows, align)
    return say(rules_line(given.rules, given.seen))


def _writing() -> contextlib.AbstractContextManager[object]:
    """Results on their way to a file need a sign of life. On a terminal they are their own."""
    return contextlib.nullcontext() if sys.stdout.isatty() else still_working("writing the results")


def _discard_lines(
    hand: "Hand", given: GivenHands, improving: bool
) -> list[tuple[dict[str, Any], list[Any]]]:
    """Each discard as JSON and as cells. A hand that has yet to draw has one, of None."""
    from ...evaluators import mahjong

    seen, options, write = given.seen, given.rules.options(), given.write
    if len(hand) % 3 == 1:
        choices = {None: mahjong.acceptance(hand, seen, **options)}
    else:
        choices = {each.discard: each for each in mahjong.discards(hand, seen, **options)}
    lines, text = [], write(hand)
    for discard, left in choices.items():
        entry = {"hand": text, **write.acceptance(left, discard)}
        cells = [entry["discard"] or "-", shanten_cell(left.shanten), left.count]
        cells.append(write(left.accepted) or "-")
        if improving:
            wider = mahjong.improvements(hand, seen, discard=discard, **options)
            entry["improvements"] = [write.improvement(each) for each in wider]
            cells += [sum(each.copies for each in wider), write.tiles(each.draw for each in wider)]
        lines.append((entry, cells))
    return lines
