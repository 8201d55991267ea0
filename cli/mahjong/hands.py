"""`tazlab mahjong shanten` and `tazlab mahjong discards`."""

import contextlib
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Annotated, Any

import typer

from ...framework.errors import plural
from ...framework.io.progress import still_working
from ..app import new_app
from ..output import AsJson, print_columns, print_json, print_table, say
from .hand_input import GivenHands, with_hands
from .hand_text import Choices, rules_line, shanten_cells, shanten_words, with_wilds

BATCH = 1000
app = new_app()


@app.command()
@with_hands
def shanten(
    given: GivenHands,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show every best split, and each wait's type.")
    ] = False,
    worse: Annotated[
        bool, typer.Option("--worse", help="Explain, with the splits that are one step worse too.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Say how far a hand is from ready: 0 is ready, and -1 complete.

    Example: tazlab mahjong shanten 23m456p789s11122z --explain
    """
    import numpy as np

    from ...evaluators import mahjong
    from ...evaluators.mahjong.engine.forms import shanten_by_form
    from ...evaluators.mahjong.query import make_query
    from ...evaluators.mahjong.rules import or_none

    seen, rules, write = given.seen, given.rules, given.write
    explain, options = explain or worse, {"wilds": given.wilds, **rules.options()}
    with still_working("finding the shanten"), given.blaming():
        hands = given.hands if given.file else given.hands[0]
        by_form = shanten_by_form(make_query(hands, seen, rules.options(), given.wilds))
    texts = write.hands(given.hands)
    columns = [np.min(list(by_form.values()), axis=0), *by_form.values()]
    if given.file and not explain and not as_json:
        cells = [texts, *map(shanten_cells, columns)]
        return print_columns(["hand", "shanten", *by_form], cells, "l" + "r" * len(columns))
    values = [map(or_none, column.tolist()) for column in columns]
    entries: list[dict[str, Any]] = [
        {"hand": text, "shanten": least, "by_form": dict(zip(by_form, apart, strict=True))}
        for text, least, *apart in zip(texts, *values, strict=True)
    ]
    if explain:
        explanations = given.each(lambda hand: mahjong.explain(hand, seen, worse=worse, **options))
        for entry, explanation in zip(entries, explanations, strict=True):
            entry |= write.explanation(explanation, worse)
    if as_json:
        recorded = given.recorded()
        entries = [entry | recorded for entry in entries]
        with _writing():
            return print_json(entries if given.file else entries[0])
    for entry in entries:
        _show_shanten(entry, given.wilds)
    return say(rules_line(rules, seen))


def _show_shanten(entry: dict[str, Any], wilds: int) -> None:
    say(f"{with_wilds(entry['hand'], wilds)}: {shanten_words(entry['shanten'])}")
    apart = [f"{form} {value}" for form, value in entry["by_form"].items() if value is not None]
    if len(apart) > 1:
        say(f"by form: {', '.join(apart)}")
    if entry.get("splits"):
        say()
        _show_splits(entry["splits"])
    if "worse_splits" in entry:
        say(f"one step worse: {plural(len(entry['worse_splits']), 'split')}")
        _show_splits(entry["worse_splits"])
    if entry.get("waits"):
        columns = ["discard"] * bool(entry["waits"][0]["discard"])
        columns += ["tile", "copies", "type", "piece", "form"]
        header = ["wait" if name == "tile" else name for name in columns]
        align = "".join("r" if name == "copies" else "l" for name in columns)
        print_table(header, [[wait[name] for name in columns] for wait in entry["waits"]], align)
        say()


def _show_splits(splits: list[dict[str, Any]]) -> None:
    if splits:
        cells = ([", ".join(v) if isinstance(v, list) else v for v in s.values()] for s in splits)
        print_table(list(splits[0]), [[cell or "-" for cell in row] for row in cells])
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
    write, choices = given.write, _choices(given, improvements)
    if as_json:
        recorded = given.recorded()
        entries = [entry | recorded for some in choices for entry in write.choices(some)]
        with _writing():
            return print_json(entries)
    header = ["discard", "shanten", "count", "accepted", *["count", "improving"] * improvements]
    align, parts = "lrrl" + "rl" * improvements, map(write.choice_columns, choices)
    columns = [list(chain.from_iterable(column)) for column in zip(*parts, strict=True)]
    if given.file:
        with _writing():
            return print_columns(["hand", *header], columns, f"l{align}")
    say(with_wilds(write(given.hands[0]), given.wilds))
    print_columns(header, columns[1:], align)
    return say(rules_line(given.rules, given.seen))


def _writing() -> contextlib.AbstractContextManager[object]:
    """Results on their way to a file need a sign of life. On a terminal they are their own."""
    return contextlib.nullcontext() if sys.stdout.isatty() else still_working("writing the results")


def _choices(given: GivenHands, improving: bool) -> Iterator[Choices]:
    """Each hand's discards, the best first. A hand that has yet to draw has one, of None."""
    from ...evaluators import mahjong
    from ...evaluators.mahjong.analysis.acceptance import ranked_choices

    options: dict[str, Any] = {"seen": given.seen, "wilds": given.wilds, **given.rules.options()}
    labels = *given.rules.tile_set.labels, None  # NO_DISCARD is the last.
    size = 1 if improving else BATCH
    for hands, found in given.batches(partial(ranked_choices, **options), size):
        texts, wider = given.write.hands(hands), None
        discards = [labels[kind] for kind in found.discard.tolist()]
        if improving:
            wider = [mahjong.improvements(hands[0], discard=tile, **options) for tile in discards]
        own = [texts[row] for row in found.row.tolist()]
        yield Choices(own, discards, found.shanten, found.count.tolist(), found.accepted, wider)
