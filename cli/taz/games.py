"""`taz play`, `solve` and `learn`: the one-player game of drawing and discarding."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ...framework.errors import plural
from ...framework.io.display import percent_interval
from ...framework.io.files import size_text
from ..app import new_app
from ..guard import only_looking
from ..option_groups import with_groups
from ..output import AsJson, note, print_json, print_table, say
from ..run_options import Seed, Workers, run_and_show, with_run_flags
from .arguments import NAMES, load

if TYPE_CHECKING:
    from ...framework.experiments.runner import RunOptions
    from ...framework.play.exact.solver import Needs
    from ...framework.play.games import Played
    from ...framework.play.rules import DrawGame

app = new_app()


@dataclass(kw_only=True)
class GameOptions:
    game: Annotated[str, typer.Option(help="mahjong, gin, rummikub or a TOML file.")] = "mahjong"
    tile_set: Annotated[
        str | None, typer.Option(help="A built-in set or a TOML file, in place of the game's own.")
    ] = None
    size: Annotated[int, typer.Option(help="The tiles in a hand between turns.")]
    draws: Annotated[int, typer.Option(help="The draws in a game.")]

    def found(self) -> "DrawGame":
        from ...evaluators.games import find_game

        return find_game(self.game, size=self.size, draws=self.draws, tile_set=self.tile_set)


@app.command()
@with_run_flags
def play(
    *,
    rules: GameOptions,
    name: Annotated[str, typer.Option("--evaluator", "-e", help=f"One of: {NAMES}.")],
    against: Annotated[
        list[str] | None, typer.Option(help="Another, on the same games; repeat it for more.")
    ] = None,
    put_back: Annotated[
        bool, typer.Option("--put-back", help="Discards can be drawn again, as when solving.")
    ] = False,
    games: Annotated[int | None, typer.Option(help="10,000 by default.")] = None,
    precision: Annotated[
        float | None, typer.Option(help="Instead of --games: a half-width for the first rate.")
    ] = None,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Let evaluators draw and discard until the hand is complete, and count their wins.

    Example: tazlab taz play --game mahjong --size 13 --draws 18 -e chance --against efficiency
    """
    from ...framework.play.games import play

    game = rules.found()
    evaluators = [load(each, game.tile_set) for each in (name, *(against or ()))]

    def show(result: "Played") -> None:
        if as_json:
            return print_json({**vars(result), "game": game.describe()})
        return _show_played(result)

    start = partial(play, game, evaluators, games, put_back=put_back, precision=precision)
    run_and_show(start, options, show, "games")


def _show_played(result: "Played") -> None:
    say(f"{result}: {plural(result.games, 'game')}")
    header = ["evaluator", "wins", "win rate", "against the first, percentage points"]
    rows = [
        (
            name,
            f"{wins:,}",
            percent_interval(*rate),
            percent_interval(*gain).replace("%", "") if gain else "",
        )
        for name, wins, rate, gain in result.players
    ]
    shown = 4 if len(rows) > 1 else 3
    print_table(header[:shown], [row[:shown] for row in rows], "lrrr"[:shown])
    say(f"{100 * result.confidence:g}% confidence, seed {result.seed}")


@app.command()
@with_groups
def solve(
    *,
    rules: GameOptions,
    out: Annotated[
        str | None, typer.Option(metavar="FILE.table", help="Keep the table; run again to resume.")
    ] = None,
    last_only: Annotated[
        bool, typer.Option("--last-only", help="Keep just the full number of draws.")
    ] = False,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Find the best chance of every hand, when discards are put back.

    Example: tazlab taz solve --game mahjong --size 7 --draws 10 --out seven.table
    """
    from ...framework.play.exact.solver import solve

    def announce(needs: "Needs") -> None:
        disk = f"{size_text(needs.disk)} of disk, for a table of {size_text(needs.table)}"
        note(f"this needs {size_text(needs.memory)} of memory and {disk if out else 'no disk'}")

    game = rules.found()
    with only_looking():  # The table that is there is read, to see whether it is this one.
        solved = solve(game, out, last_only=last_only, workers=workers, announce=announce)
    if as_json:
        return print_json({"game": game.describe(), "mean": solved.mean, "file": out})
    say(f"{game}, discards put back")
    rows = [(draws, f"{100 * mean:#.6g}%") for draws, mean in enumerate(solved.mean, 1)]
    print_table(["draws", "best chance of a dealt hand"], rows, "rr")
    return None if out is None else say(f"the table is {out}")


@app.command()
@with_groups
def learn(
    *,
    rules: GameOptions,
    out: Annotated[str, typer.Option(metavar="FILE.npz", help="Keep the evaluator here.")],
    decisions: Annotated[
        int | None, typer.Option(help="How many of its own to learn from.")
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Fit an evaluator by self-play, for a game that is too large to solve.

    Example: tazlab taz learn --game gin --size 10 --draws 12 --seed 1 --out gin.npz
    """
    from ...framework.play.learning.self_play import learn

    game = rules.found()
    training = learn(game, out, decisions=decisions, seed=seed, workers=workers).training
    if as_json:
        return print_json({"game": game.describe(), **training, "file": out})
    say(f"{game}: learned from {training['decisions']:,} decisions, seed {training['seed']}")
    return say(f"the evaluator is {out}; `tazlab taz play` says how often it wins")
