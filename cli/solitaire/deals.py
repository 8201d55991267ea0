"""The command that makes one deal."""

from pathlib import Path
from typing import Annotated

import typer

from ... import solitaire
from ...framework.errors import TazlabError
from ...framework.files import write_whole
from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, print_json, say
from ..run_options import Seed
from .arguments import LayoutReader, LayoutSource, Rules, cover_key
from .waiting import searching

app = new_app()


@app.command()
@with_groups
def deal(
    source: LayoutSource,
    *,
    seed: Seed = None,
    index: Annotated[int, typer.Option(help="Which deal of the seed, from 0.")] = 0,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="Deal again until the deal can be won.")
    ] = False,
    attempts: Annotated[
        int | None, typer.Option(help="With --winnable, the most deals to try; 10,000 by default.")
    ] = None,
    effort: Annotated[
        int | None, typer.Option(help="With --winnable, give up at a deal of this many dead ends.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write to this file.")] = None,
    rules: Rules,
    reader: LayoutReader,
    as_json: AsJson = False,
) -> None:
    """Write out one of the deals that winrate plays, or a winnable one.

    Example: tazlab solitaire deal turtle --seed 1 --index 7 --winnable --out deal.txt
    """
    given = {"attempts": attempts, "effort": effort}
    limits = {flag: limit for flag, limit in given.items() if limit is not None}
    if limits and not winnable:
        raise TazlabError(f"--{min(limits)} limits the search of --winnable; add that flag")
    from ...framework.rng.seeds import checked_seed
    from ...solitaire.formats.xyz import format_deal

    layout, seed = reader.layout(source), checked_seed(seed)
    make = solitaire.analysis.winnable_deal if winnable else solitaire.random_deal
    with searching(effort):
        dealt = make(layout, seed, index, **vars(rules), **limits)
    remark = ", winnable" if winnable else ""
    text = f"# seed {seed}, index {index}{remark}\n{format_deal(dealt)}"
    if out:
        write_whole(out, text)
    if as_json:
        tiles = {"positions": layout.positions, "faces": dealt.faces}
        print_json({"seed": seed, "index": index, **tiles, **cover_key(layout)})
    elif out:
        say(f"wrote {'winnable deal' if winnable else 'deal'} {index} of seed {seed} to {out}")
    else:
        print(text, end="")
