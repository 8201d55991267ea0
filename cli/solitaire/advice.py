"""`tazlab solitaire moves` and `review`: the moves that still win, and the move that lost."""

import re
from typing import Annotated

import typer

from ... import solitaire
from ...framework.errors import TazlabError, quoted
from ...framework.io.progress import still_working
from ..app import new_app
from ..option_groups import with_groups
from ..output import AsJson, print_json, print_table, say
from ..run_options import Seed
from .arguments import DealReader, DealSource, Effort, Sees, cover_key
from .move_table import MOVE_HEADER, cells
from .waiting import searching

Played = Annotated[
    str,
    typer.Option(
        help="Moves made after those in the file, as pairs of tile numbers from 0: '3-17,20-41'.",
        show_default=False,
    ),
]

app = new_app()


def _all_moves(game: "solitaire.formats.Game", played: str) -> list[tuple[int, int]]:
    moves = list(game.moves)
    for word in re.findall(r"[^\s,;]+", played):
        tiles = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", word)
        if not tiles:
            raise TazlabError(f"a move is two tile numbers such as 3-17, not {quoted(word)}")
        moves.append((int(tiles[1]), int(tiles[2])))
    return game.deal.check_moves(moves)


@app.command()
@with_groups
def moves(
    source: DealSource,
    *,
    played: Played = "",
    player: Annotated[
        str | None, typer.Option(help="Rank the moves as this player would, without peeking.")
    ] = None,
    sees: Sees = None,
    seed: Seed = None,
    effort: Effort = None,
    reader: DealReader,
    as_json: AsJson = False,
) -> None:
    """List the moves from a position, and say which still win, or how a player ranks them.

    Example: tazlab solitaire moves deal.txt
    """
    game = reader.game(source)
    deal, made = game.deal, _all_moves(game, played)
    if player is not None:
        if effort is not None:
            raise TazlabError("an effort limit is for the solver, so it cannot go with a player")
        return _hint(deal, made, player, solitaire.Rules(sees=sees), seed, as_json)
    if sees is not None or seed is not None:
        raise TazlabError("--sees and --seed are for a --player; the solver sees all faces")
    from ...solitaire.analysis.moves import available_moves, winning_moves

    with searching(effort):
        available, winning = available_moves(deal, made), winning_moves(deal, made, effort=effort)
    cleared = 2 * len(made) == len(deal.layout)
    if as_json:
        losing = [move for move in available if move not in winning]
        answer = {"winnable": cleared or bool(winning), "winning": winning, "losing": losing}
        print_json(answer | cover_key(deal.layout))
    elif not available:
        say(_ending(deal, made))
    else:
        say(f"moves that still win: {len(winning)} of {len(available)}")
        rows = [(*cells(deal, move), "wins" if move in winning else "loses") for move in available]
        print_table((*MOVE_HEADER, "with best play"), rows)
    return None


def _hint(
    deal: "solitaire.Deal",
    made: list[tuple[int, int]],
    player: str,
    rules: "solitaire.Rules",
    seed: int | None,
    as_json: bool,
) -> None:
    from ...framework.rng.seeds import checked_seed

    seed = checked_seed(seed)
    with still_working("ranking the moves"):
        ranked = solitaire.players.rank_moves(deal, player, seed, made, rules=rules)
    if as_json:
        answer = {"player": player, "sees": rules.sight, "seed": seed, "moves": ranked}
        print_json(answer | cover_key(deal.layout))
    elif ranked:
        say(rules.titled(f"the moves as {player} ranks them"))
        rows = [(rank, *cells(deal, move)) for rank, move in enumerate(ranked, 1)]
        print_table(("rank", *MOVE_HEADER), rows, "r")
        say(f"seed: {seed}")
    else:
        say(_ending(deal, made))


def _ending(deal: "solitaire.Deal", made: list[tuple[int, int]]) -> str:
    cleared = 2 * len(made) == len(deal.layout)
    return "the board is cleared" if cleared else "no move is left; the game is lost"


@app.command()
@with_groups
def review(
    source: DealSource,
    *,
    played: Played = "",
    effort: Effort = None,
    reader: DealReader,
    as_json: AsJson = False,
) -> None:
    """Find the move at which a recorded game was lost, and what would have won.

    Example: tazlab solitaire review game.kmgame
    """
    game = reader.game(source)
    deal, made = game.deal, _all_moves(game, played)

    with searching(effort):
        found = solitaire.analysis.review(deal, made, effort=effort)
    if as_json:
        answer = {"lost_at": found.lost_at, "instead": found.instead}
        print_json(
            {**answer, "moves": made, "from_start": game.from_start, **cover_key(deal.layout)}
        )
    elif found.lost_at is None:
        left = len(deal.layout) - 2 * len(made)
        say(f"the game can still be won, with {left} tiles left" if left else "the game was won")
    elif found.lost_at:
        say(f"the game was lost at move {found.lost_at} of {len(made)}")
        rows = [("played", *cells(deal, made[found.lost_at - 1]))]
        rows += [("would win", *cells(deal, move)) for move in found.instead]
        print_table(("move", *MOVE_HEADER), rows)
    elif game.from_start:
        say("no move is to blame: the deal was unwinnable from the start")
    else:
        say("the saved position is unwinnable, and the file does not record the moves before it")
