"""`tazlab solitaire deal`: writes one deal of a seed."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ... import solitaire
from ...framework.errors import TazlabError, printable
from ...framework.io.files import write_whole
from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, print_json, say
from ..run_options import Seed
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
    attempts: Annotated[
        int | None, typer.Option(help="The most shuffles that the winnable dealer tries: 10,000.")
    ] = None,
    effort: Annotated[
        int | None, typer.Option(help="The winnable dealer gives up after this many dead ends.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="Write here: JSON if it is .json, else text.")
    ] = None,
    flags: DealFlags,
    reader: LayoutReader,
    as_json: AsJson = False,
) -> None:
    """Write out one of the deals that winrate plays.

    Example: tazlab solitaire deal turtle --seed 1 --index 7 --dealer winnable --out deal.txt
    """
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
