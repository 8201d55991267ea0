"""Commands that value hands."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..output import AsJson, new_app, print_json, print_table, say
from . import census
from .arguments import Forms, Groups, MeldRule, Seen, TileSetName
from .hand_input import HandSource, read_hands
from .hand_text import Style, Writer, rules_line, shanten_words

if TYPE_CHECKING:
    from ...evaluators.mahjong.analysis.acceptance import Acceptance, Improvement
    from ...evaluators.mahjong.hand import Hand
    from ...evaluators.mahjong.rules import Rules

app = new_app()


@app.command()
def shanten(
    source: HandSource = None,
    seen: Seen = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show every best split, and each wait's type.")
    ] = False,
    tile_set: TileSetName = "four-player",
    forms: Forms = None,
    meld_rule: MeldRule = "concealed-only",
    groups: Groups = None,
    style: Style = "mpsz",
    as_json: AsJson = False,
) -> None:
    """Say how far a hand is from ready: 0 is ready, and -1 complete.

    Example: tazlab mahjong shanten 23m456p789s11122z --explain
    """
    from ...evaluators.mahjong.analysis.shanten import or_none
    from ...evaluators.mahjong.engine.measures import shanten_by_form
    from ...evaluators.mahjong.query import make_query
    from ...evaluators.mahjong.rules import make_rules

    rules = make_rules(tile_set, forms, meld_rule, groups)
    write, given = Writer(rules.tile_set, style), read_hands(source, rules.tile_set)
    with given.blaming():
        hands = given.hands if given.places else given.hands[0]
        by_form = shanten_by_form(make_query(hands, seen, rules.options()))
    entries: list[dict[str, Any]] = [
        {
            "hand": write(hand),
            "shanten": or_none(min(values)),
            "by_form": dict(zip(by_form, map(or_none, values), strict=True)),
        }
        for hand, *values in zip(given.hands, *(v.tolist() for v in by_form.values()), strict=True)
    ]
    if explain:
        from ...evaluators.mahjong.analysis import explanation as explaining

        for row, hand in enumerate(given.hands):
            with given.blaming(row):
                entries[row] |= write.explanation(explaining.explain(hand, seen, **rules.options()))
    if as_json:
        recorded = write.recorded(rules, seen)
        entries = [entry | recorded for entry in entries]
        return print_json(entries if given.places else entries[0])
    if given.places and not explain:
        rows = ([e["hand"], *map(_cell, (e["shanten"], *e["by_form"].values()))] for e in entries)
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
def discards(
    source: HandSource = None,
    seen: Seen = None,
    improvements: Annotated[
        bool, typer.Option("--improvements", help="Add the draws that only widen acceptance.")
    ] = False,
    tile_set: TileSetName = "four-player",
    forms: Forms = None,
    meld_rule: MeldRule = "concealed-only",
    groups: Groups = None,
    style: Style = "mpsz",
    as_json: AsJson = False,
) -> None:
    """Rank a hand's discards by shanten and acceptance.

    A hand of 3n+1 tiles has nothing to discard, and shows its own acceptance.

    Example: tazlab mahjong discards 123m1239p57s1122z3z --seen 6s
    """
    from ...evaluators.mahjong.rules import make_rules

    rules = make_rules(tile_set, forms, meld_rule, groups)
    write, given = Writer(rules.tile_set, style), read_hands(source, rules.tile_set)
    entries, rows = [], []
    for row, hand in enumerate(given.hands):
        with given.blaming(row):
            choices = _choices(hand, seen, rules, improvements)
        for discard, left, wider in choices:
            entry = {"hand": write(hand), **write.acceptance(left, discard)}
            cells = [entry["discard"] or "-", _cell(left.shanten), left.count]
            cells.append(write(left.accepted) or "-")
            if improvements:
                entry["improvements"] = [write.improvement(each) for each in wider]
                cells += [sum(each.copies for each in wider), write.tiles(e.draw for e in wider)]
            entries.append(entry)
            rows.append([entry["hand"], *cells] if given.places else cells)
    if as_json:
        recorded = write.recorded(rules, seen)
        return print_json([entry | recorded for entry in entries])
    header = ["discard", "shanten", "count", "accepted", *["count", "improving"] * improvements]
    align = "lrrl" + "rl" * improvements
    if given.places:
        return print_table(["hand", *header], rows, f"l{align}")
    say(entries[0]["hand"])
    print_table(header, rows, align)
    return say(rules_line(rules, seen))


def _choices(
    hand: "Hand", seen: str | None, rules: "Rules", improving: bool
) -> "list[tuple[str | None, Acceptance, list[Improvement]]]":
    """Each discard, or None for a hand that has yet to draw, with what it leaves."""
    from ...evaluators.mahjong.analysis import acceptance as accepting

    options = rules.options()
    if len(hand) % 3 == 1:
        left = [(None, accepting.acceptance(hand, seen, **options))]
    else:
        left = [(each.discard, each) for each in accepting.discards(hand, seen, **options)]
    return [
        (
            discard,
            found,
            accepting.improvements(hand, seen, discard=discard, **options) if improving else [],
        )
        for discard, found in left
    ]


def _cell(shanten: int | None) -> int | str:
    return "impossible" if shanten is None else shanten


app.add_typer(census.app)
