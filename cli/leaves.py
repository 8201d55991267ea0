"""`tazlab leaves`."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from ..framework.errors import TazlabError, plural, whole_number
from ..framework.io.progress import still_working
from .app import new_app
from .output import AsJson, note, print_json, print_table, say
from .taz.arguments import Draws, DrawSeed, Give, Samples, Seen, Top, Unseen, after_draws

if TYPE_CHECKING:
    from ..evaluators.leaves.table import LeaveTable

Alphabet = Annotated[
    str | None,
    typer.Option(
        help="english, french, german, spanish, catalan, norwegian, polish, dutch, slovene, "
        "swedish, super-english, super-catalan, or an engine's file. "
        "By default the one whose bag fits the file."
    ),
]
Column = Annotated[str | None, typer.Option(help="The name or number of a CSV's value column.")]

_group = new_app("leaves", "Rack leaves of word games: values, exchanges and file formats.")
app = new_app()
app.add_typer(_group)


def _read(path: str, alphabet: str | None, column: str | None) -> "LeaveTable":
    from ..evaluators.leaves.files import read_table

    with still_working(f"reading {path}"):
        return read_table(path, alphabet, column=column)


def _open(
    words: list[str], alphabet: str | None, column: str | None
) -> tuple["LeaveTable", list[str]]:
    """The table that the first word names, if it names one, and the other words."""
    first, *rest = words
    if first != "demo" and (any(mark in first for mark in "./\\") or os.path.isfile(first)):
        return _read(first, alphabet, column), rest
    from ..evaluators.leaves.tabulation import demo_table

    if alphabet is not None and alphabet.lower() != "english":
        raise TazlabError("the demo table is English; name a leave file first")
    if first != "demo":
        note("no leave file is named, so these values come from the small demo table")
    return demo_table(), rest if first == "demo" else words


@_group.command()
def value(
    words: Annotated[list[str], typer.Argument(metavar="[FILE] LEAVE...", help="? is the blank.")],
    alphabet: Alphabet = None,
    column: Column = None,
    synergy: Annotated[bool, typer.Option("--synergy", help="Put it in the JSON too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Look up leaves, with their synergy: the value minus that of the single tiles.

    Example: tazlab leaves value demo QU ING '??'
    """
    table, leaves = _open(words, alphabet, column)
    if not leaves:
        raise TazlabError("name at least one leave after the file")
    values = {leave: table[leave] for leave in leaves}
    if as_json and not synergy:
        print_json(values)
        return
    known = [leave for leave in leaves if all(tile in table for tile in table.parse(leave))]
    extra = {leave: table.synergy(leave) for leave in known}
    if as_json:
        print_json({k: {"value": v, "synergy": extra.get(k)} for k, v in values.items()})
        return
    rows = [
        (table.parse(k) or "-", f"{v:.3f}", f"{extra[k]:+.3f}" if k in extra else "unknown")
        for k, v in values.items()
    ]
    print_table(["leave", "value", "synergy"], rows, "lrr")


@_group.command()
def exchange(
    words: Annotated[list[str], typer.Argument(metavar="[FILE] RACK", help="? is the blank.")],
    give: Give = None,
    seen: Seen = None,
    unseen: Unseen = None,
    draws: Draws = 0,
    samples: Samples = None,
    seed: DrawSeed = 0,
    top: Top = 10,
    alphabet: Alphabet = None,
    column: Column = None,
    as_json: AsJson = False,
) -> None:
    """List the best exchanges from a rack.

    No more tiles are given than are unseen. With --draws, each leave is worth its mean after that
    many of them have joined it.

    Example: tazlab leaves exchange demo BCDFGHM
    """
    from ..evaluators.leaves.spelling import FULL_RACK
    from ..framework.analysis.keep import Keep, keep, unseen_tiles

    table, racks = _open(words, alphabet, column)
    if len(racks) != 1:
        raise TazlabError(f"give a leave file and one rack, not {len(racks)} racks")
    rack = table.parse(racks[0])
    evaluator, samples = after_draws(table, draws, samples, seed)
    in_bag = int(unseen_tiles(table, rack.counts, seen, unseen).sum())
    if in_bag < (give or 1) and give != 0:
        raise TazlabError(f"cannot exchange {plural(give or 1, 'tile')} when {in_bag} are unseen")
    if give == 0 and len(rack) == FULL_RACK and not draws:  # `keep` refuses a size so large.
        keeps = [Keep(rack, rack - rack, float(table(rack)), 0.0)]
    else:
        with still_working("valuing each leave"):
            every = keep(evaluator, rack, give, seen=seen, unseen=unseen, top=None)
        keeps = [k for k in every if len(k.given) <= in_bag][
            : whole_number(top, "the number to list", 1)
        ]
    if give is None and table.longest < len(rack) - 1 + draws:
        counted = ", the draws included" * bool(draws)
        note(f"{table.name} stops at {table.longest} tiles{counted}, so no longer leave is listed")
    if not draws and (seen, unseen) != (None, None):
        note("a table's values do not depend on the unseen tiles; add --draws 1 to weigh them")
    rows = [(str(k.kept), str(k.given), k.value, k.kept in table) for k in keeps]
    if as_json:
        keys = ("kept", "given", "value", "stored")
        entries = [dict(zip(keys, row, strict=True)) for row in rows]
        for entry, k in zip(entries, keeps if samples else (), strict=False):
            entry |= {"standard_error": k.standard_error, "samples": samples, "seed": seed}
        print_json(entries)
        return
    lines = [
        (kept or "-", given or "-", f"{points:.3f}", "" if stored else "not in the table")
        for kept, given, points, stored in rows
    ]
    print_table(["keep", "give", "value", ""], lines, "llr")
    if samples:
        error = max((k.standard_error for k in keeps), default=0)
        say(f"{samples:,} sampled draws, seed {seed}; standard errors up to {error:.2g}")


@_group.command()
def convert(
    source: Annotated[str, typer.Argument(help="A leave file, or an evaluator on an alphabet.")],
    target: Annotated[str, typer.Argument(help="Ends in .klv2, .klv, .klv16 or .csv.")],
    alphabet: Alphabet = None,
    column: Column = None,
    longest: Annotated[
        int | None, typer.Option(help="Leave out longer leaves; for an evaluator, 6 by default.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a leave file in another format, or write an evaluator as a leave file.

    Example: tazlab leaves convert demo demo.klv2
    """
    from ..evaluators.leaves.files import format_of, write_table
    from ..evaluators.leaves.fit import FULL_LEAVE
    from ..evaluators.leaves.table import LeaveTable
    from ..evaluators.registry import find_evaluator

    format_of(target)
    is_file = os.path.isfile(source) and not source.endswith(".py")
    table = _read(source, alphabet, column) if is_file else find_evaluator(source, alphabet)
    if not isinstance(table, LeaveTable):
        from ..evaluators.leaves.tabulation import tabulate

        table = tabulate(table, FULL_LEAVE if longest is None else longest)
    elif longest is not None:
        table = table.up_to(longest)
    with still_working(f"writing {target}"):
        write_table(table, target)
    if as_json:
        print_json({"file": target, "leaves": len(table), "alphabet": table.tile_set.name})
    else:
        say(f"wrote {len(table):,} {table.tile_set.name} leaves to {target}")
