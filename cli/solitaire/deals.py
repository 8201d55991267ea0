"""Commands that make one deal, and solve one."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ... import solitaire
from ...framework.errors import TazlabError
from ...framework.files import write_whole
from ...framework.progress import still_working
from ..option_groups import with_groups
from ..output import AsJson, new_app, print_json, print_table, say
from ..run_options import Seed
from .arguments import (
    DealSource,
    Effort,
    LayoutReader,
    LayoutSource,
    Reader,
    Rules,
    cover_key,
    refuse_to_replace,
)
from .move_table import MOVE_HEADER, cells, place
from .waiting import searching

if TYPE_CHECKING:
    from ...solitaire.analysis.locks import Lock

app = new_app()


@app.command()
@with_groups
def solve(
    source: DealSource,
    *,
    fewest: Annotated[
        bool, typer.Option("--fewest", help="If it is unwinnable, leave as few tiles as possible.")
    ] = False,
    reason: Annotated[
        bool, typer.Option(help="If it is unwinnable, find the faces that lock each other.")
    ] = True,
    effort: Effort = None,
    reader: Reader,
    as_json: AsJson = False,
) -> None:
    """Decide whether a deal can be cleared, and print the moves or the reason.

    Example: tazlab solitaire solve deal.txt --fewest
    """
    dealt = reader.deal(source)
    from ...solitaire.analysis.locks import quick_lock

    with searching(effort):
        solution = solitaire.solve(dealt, fewest=fewest, effort=effort)
    won = solution.winnable if solution.decided else None
    if not as_json:
        say(solution.verdict)
        if solution.moves:
            rows = [(n, *cells(dealt, move)) for n, move in enumerate(solution.moves, 1)]
            print_table(("move", *MOVE_HEADER), rows, "r")
        sys.stdout.flush()  # The reason can take longer than the verdict.
    with still_working("finding the reason; --no-reason skips it"):
        lock = quick_lock(dealt, effort) if reason and won is False else None
    if as_json:
        answer = {"winnable": won, "moves": solution.moves, "tiles_left": solution.tiles_left}
        faces, minimal = (lock.faces, lock.minimal) if lock else (None, None)
        answer |= {"locking_faces": faces, "lock_is_minimal": minimal}
        print_json(answer | cover_key(dealt.layout))
    elif lock:
        _print_lock(dealt, lock)


def _print_lock(deal: "solitaire.Deal", lock: "Lock") -> None:
    count = len(lock.faces)
    if not lock.short:
        say("no short reason was found within the effort limit; a large --effort searches longer")
        return
    who = "this face locks itself" if count == 1 else f"these {count} faces lock each other"
    say(f"{who}, even if every other tile could leave alone:")
    places = [" ".join(place(deal, t) for t in tiles) for tiles in lock.faces.values()]
    print_table(("face", "tiles (x, y, z)"), zip(lock.faces, places, strict=True))
    if not lock.minimal:
        say("some of them may be spare; a large --effort searches longer")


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
    refuse_to_replace(source, out)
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
