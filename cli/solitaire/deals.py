"""`tazlab solitaire deal`: writes one deal of a seed, or many as JSON lines."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ... import solitaire
from ...framework.errors import TazlabError, plural, printable
from ...framework.io.files import check_writable, write_whole
from ...framework.io.progress import progress_bar
from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, print_json, say
from ..run_options import Seed, Workers
from .arguments import DealFlags, LayoutReader, LayoutSource
from .waiting import searching

app = new_app()


@app.command()
@with_groups
def deal(
    source: LayoutSource,
    *,
    seed: Seed = None,
    index: Annotated[int, typer.Option(help="Which deal of the seed, from 0.")] = 0,
    count: Annotated[
        int | None, typer.Option(help="Write so many deals as JSON lines, each with a solution.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(help="With --count, add the chance that this player wins each.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(help="The player's games on each deal: 402, for ±5 points.")
    ] = None,
    workers: Workers = None,
    attempts: Annotated[
        int | None, typer.Option(help="The most shuffles that the winnable dealer tries: 10,000.")
    ] = None,
    effort: Annotated[
        int | None,
        typer.Option(help="Dead ends for the winnable dealer, or with --count for a solution."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="Write here: JSON if it is .json, else text.")
    ] = None,
    flags: DealFlags,
    reader: LayoutReader,
    as_json: AsJson = False,
) -> None:
    """Write out one of the deals that winrate plays, or many with solutions and grades.

    Example: tazlab solitaire deal turtle --seed 1 --index 7 --dealer winnable --out deal.txt
    """
    if games is not None and player is None:
        raise TazlabError("--games counts the games of a --player; add that flag")
    if count is not None or player is not None or (out and out.suffix.lower() == ".jsonl"):
        if attempts is not None:
            raise TazlabError("--attempts is for a single deal, without --count or --player")
        settings: dict[str, Any] = {"first": index, "player": player, "effort": effort}
        settings |= {"workers": workers, "rules": flags.rules()}
        settings |= {} if games is None else {"games": games}
        count = 1 if count is None else count
        return _write_lines(reader.layout(source), count, seed, settings, out, as_json)
    given = {"attempts": attempts, "effort": effort}
    limits: dict[str, Any] = {flag: limit for flag, limit in given.items() if limit is not None}
    dealer = flags.dealer
    if limits and dealer != "winnable":
        raise TazlabError(f"--{min(limits)} limits the search of --dealer winnable; add that flag")
    from ...framework.rng.seeds import checked_seed
    from ...solitaire.formats.plain_json import document
    from ...solitaire.formats.xyz import format_deal

    layout, seed = reader.layout(source), checked_seed(seed)
    make = solitaire.analysis.winnable_deal if dealer == "winnable" else solitaire.random_deal
    with searching(effort):
        dealt = make(layout, seed, index, rules=flags.rules(), **limits)
    kind = "" if dealer == "uniform" else printable(dealer)
    remark = f", {kind}" if kind else ""
    text = f"# seed {seed}, index {index}{remark}\n{format_deal(dealt)}"
    content = {"seed": seed, "index": index, "dealer": dealer, **document(dealt)}
    if out:
        write_whole(out, f"{json.dumps(content)}\n" if out.suffix.lower() == ".json" else text)
    if as_json:
        print_json(content)
    elif out:
        say(f"wrote {f'{kind} deal'.strip()} {index} of seed {seed} to {out}")
    else:
        print(text, end="")
    return None


def _write_lines(
    layout: "solitaire.Layout",
    count: int,
    seed: int | None,
    settings: dict[str, Any],
    out: Path | None,
    as_json: bool,
) -> None:
    from ...framework.rng.seeds import checked_seed

    if out:
        check_writable(out)
    seed = checked_seed(seed)
    with progress_bar("deals") as progress:
        records = solitaire.graded_deals(layout, count, seed, progress=progress, **settings)
    lines = "".join(f"{json.dumps(record, separators=(',', ':'))}\n" for record in records)
    if out:
        write_whole(out, lines)
    if as_json or not out:
        print(lines, end="")
    else:
        winnable = sum(record["winnable"] is True for record in records)
        say(f"wrote {plural(count, 'deal')} of seed {seed} to {out}; {winnable:,} with a solution")
