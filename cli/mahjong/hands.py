"""Commands that value hands."""

import contextlib
import sys
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

import typer

from ...framework.errors import plural
from ...framework.progress import counted, still_working
from ..app import new_app
from ..output import AsJson, print_json, print_table, say
from .hand_input import GivenHands, with_hands, without_collector
from .hand_text import Choice, rules_line, shanten_cells, shanten_words, with_wilds

BATCH = 1000
app = new_app()


@app.command()
@with_hands
@without_collector()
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
    from ...evaluators.mahjong.analysis.shanten import or_none
    from ...evaluators.mahjong.engine.measures import shanten_by_form
    from ...evaluators.mahjong.query import make_query

    seen, rules, write = given.seen, given.rules, given.write
    explain, options = explain or worse, {"wilds": given.wilds, **rules.options()}
    with still_working("finding the shanten"), given.blaming():
        hands = given.hands if given.places else given.hands[0]
        by_form = shanten_by_form(make_query(hands, seen, rules.options(), given.wilds))
    texts = list(map(write, counted(given.hands, "hands")))
    columns = [np.min(list(by_form.values()), axis=0), *by_form.values()]
    if given.places and not explain and not as_json:
        rows = zip(texts, *map(shanten_cells, columns), strict=True)
        return print_table(["hand", "shanten", *by_form], rows, "lrrrr"[: 2 + len(by_form)])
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
            return print_json(entries if given.places else entries[0])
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
@without_collector()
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
        entries = [write.choice(choice) | recorded for choice in choices]
        with _writing():
            return print_json(entries)
    header = ["discard", "shanten", "count", "accepted", *["count", "improving"] * improvements]
    align, rows = "lrrl" + "rl" * improvements, list(map(write.choice_cells, choices))
    if given.places:
        with _writing():
            return print_table(["hand", *header], rows, f"l{align}")
    say(with_wilds(write(given.hands[0]), given.wilds))
    print_table(header, [row[1:] for row in rows], align)
    return say(rules_line(given.rules, given.seen))


def _writing() -> contextlib.AbstractContextManager[object]:
    """Results on their way to a file need a sign of life. On a terminal they are their own."""
    return contextlib.nullcontext() if sys.stdout.isatty() else still_working("writing the results")


def _choices(given: GivenHands, improving: bool) -> Iterator[Choice]:
    """Each hand's discards, the best first. A hand that has yet to draw has one, of None."""
    from ...evaluators import mahjong
    from ...evaluators.mahjong.analysis.acceptance import ranked_choices
    from ...evaluators.mahjong.analysis.shanten import or_none

    seen, tiles = given.seen, given.rules.tile_set
    options: dict[str, Any] = {"wilds": given.wilds, **given.rules.options()}
    labels, size = (*tiles.labels, None), tiles.kinds  # NO_DISCARD is the last.
    batches = given.batches(
        partial(ranked_choices, seen=seen, **options), 1 if improving else BATCH
    )
    for hands, found in batches:
        texts, accepted = list(map(given.write, hands)), found.accepted.tobytes()
        columns = (found.row, found.discard, found.shanten, found.count)
        entries = zip(*(column.tolist() for column in columns), strict=True)
        for at, (row, kind, shanten, count) in enumerate(entries):
            discard, wider = labels[kind], None
            if improving:
                wider = mahjong.improvements(hands[row], seen, discard=discard, **options)
            kinds = accepted[at * size : (at + 1) * size]
            yield Choice(texts[row], discard, or_none(shanten), count, kinds, wider)
