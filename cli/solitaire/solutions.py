"""`tazlab solitaire solve`: a deal's winning moves, or the reason that it has none."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ... import solitaire
from ...framework.io.progress import still_working
from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, print_json, print_table, say
from .arguments import (
    DealReader,
    DealSource,
    Effort,
    cover_key,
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
    reader: DealReader,
    as_json: AsJson = False,
) -> None:
    """Decide whether a deal can be cleared, and print the moves or the reason.

    Example: tazlab solitaire solve deal.txt --fewest
    """
    dealt = reader.deal(source)
    from ...solitaire.analysis.locks import quick_lock
    from ...solitaire.analysis.reasons import lock_sentence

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
    sentence = lock_sentence(dealt, lock.faces) if lock and lock.short else None
    if as_json:
        answer = {"winnable": won, "moves": solution.moves, "tiles_left": solution.tiles_left}
        faces, minimal = (lock.faces, lock.minimal) if lock else (None, None)
        answer |= {"locking_faces": faces, "lock_is_minimal": minimal, "reason": sentence}
        print_json(answer | cover_key(dealt.layout))
    elif lock and sentence:
        say(sentence)
        _print_lock(dealt, lock)
    elif lock:
        say("no short reason was found; in Python, locking_faces searches to the end")


def _print_lock(deal: "solitaire.Deal", lock: "Lock") -> None:
    count = len(lock.faces)
    who = "this face locks itself" if count == 1 else f"these {count} faces lock each other"
    say(f"{who}, even if every other tile could leave alone:")
    places = [" ".join(place(deal, t) for t in tiles) for tiles in lock.faces.values()]
    print_table(("face", "tiles (x, y, z)"), zip(lock.faces, places, strict=True))
    if not lock.minimal:
        say("some of them may be spare; in Python, locking_faces searches to the end")
