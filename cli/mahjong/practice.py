"""Commands that play."""

import contextlib
import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...framework.errors import TazlabError, import_extra, whole_number
from ...framework.progress import counted, still_working
from ..app import new_app
from ..output import AsJson, note, print_json, say
from ..run_options import run_and_show, with_run_flags

if TYPE_CHECKING:
    from ...framework.experiments.runner import RunOptions
    from .screens.base import PracticeScreen

Seed = Annotated[int | None, typer.Option(help="Without it, one is drawn and shown.")]
Plain = Annotated[bool, typer.Option("--plain", help="Go line by line, even on a terminal.")]
BotText = Annotated[
    str,
    typer.Option(
        "--bot",
        help="Any of these, joined by commas: an evaluator; best=P, the chance of the best "
        "discard; blunder=P, the chance of raising shanten; alone, to let the evaluator raise it.",
    ),
]
Log = Annotated[Path | None, typer.Option(help="Write the games here, as JSON lines.")]

app = new_app()


@app.command()
def train(
    seed: Seed = None,
    hand: Annotated[str | None, typer.Option(help="A starting hand of 13 or 14 tiles.")] = None,
    round: Annotated[int, typer.Option(help="Which of the seed's rounds to play.")] = 1,
    three_player: Annotated[
        bool, typer.Option("--three-player", help="Leave out 2m to 8m.")
    ] = False,
    blind: Annotated[bool, typer.Option("--blind", help="Give feedback only at the end.")] = False,
    plain: Plain = False,
    as_json: AsJson = False,
) -> None:
    """Discard and draw until ready, with every discard graded.

    Example: tazlab mahjong train --seed 1
    """
    from ...evaluators.mahjong.practice import Trainer
    from .screens import lines, phrases

    trainer = Trainer(seed, hand, three_player=three_player, round=round)
    with _dialogue(as_json):
        if _on_screen(plain):
            from .screens.trainer_screen import TrainerScreen

            trainer.choices()  # Any compiling happens before the screen opens.
            screen = TrainerScreen(trainer, blind)
            _open(screen)
            played = [each for each in screen.rounds if each.turns]
            for trainer in played:
                say(f"{phrases.round_title(trainer)}: {'. '.join(phrases.round_summary(trainer))}")
        else:
            lines.train(trainer, blind)
    if as_json:
        keys = ("seed", "round", "ready", "grades", "achieved", "possible", "share", "turns")
        print_json({key: getattr(trainer, key) for key in keys})


@app.command()
def play(
    seed: Seed = None,
    bot: BotText = "acceptance",
    hints: Annotated[bool, typer.Option("--hints", help="Show the best discards.")] = False,
    log: Log = None,
    plain: Plain = False,
    as_json: AsJson = False,
) -> None:
    """Play closed hands against three bots. There are no calls and no scoring.

    Example: tazlab mahjong play --seed 1 --hints --bot best=0.7
    """
    from ...evaluators.mahjong.practice import Match, write_games
    from .screens import lines, phrases

    on_screen = _on_screen(plain)
    match = Match(seed, bot)

    def save() -> None:
        if log:
            write_games(log, match.games)

    try:
        with _dialogue(as_json):
            if on_screen:
                from .screens.table_screen import TableScreen

                # A throwaway turn compiles the kernels, and tries the bot, before the screen opens.
                rehearsal = Match(match.seed, match.bot)
                rehearsal.discard(rehearsal.hints()[0].discard)
                _open(TableScreen(match, hints, save))
                say(phrases.hand_title(match))
                lines.print_scores(match)
            else:
                lines.play(match, hints, save)
    finally:
        save()
    if as_json:
        results = [game.result for game in match.games if game.result]
        print_json({"seed": match.seed, "hands": results, "scores": match.scores()})


@app.command()
@with_run_flags
def simulate(
    *,
    games: Annotated[int, typer.Option(help="How many.")] = 10_000,
    bot: BotText = "acceptance",
    against: Annotated[
        str | None, typer.Option(help="A second bot. Each wall is then played in four rotations.")
    ] = None,
    log: Log = None,
    log_game: Annotated[int | None, typer.Option(help="Log only this game, from 0.")] = None,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Play games of four bots, or compare two bots on the same walls.

    Example: tazlab mahjong simulate --games 10000 --seed 1 --against best=0.5
    """
    from ...evaluators.mahjong.bots import simulation
    from ...evaluators.mahjong.bots.batches import lineups_for
    from ...evaluators.mahjong.bots.bot import as_bot
    from ...evaluators.mahjong.practice import write_games
    from .screens.rates import print_rates

    played = games + -games % len(lineups_for(1 if against is None else 2))
    _check_log(log, log_game, played)
    bots = as_bot(bot), None if against is None else as_bot(against)
    results: list[simulation.Simulation] = []

    def show(result: simulation.Simulation) -> None:
        results.append(result)
        (print_json if as_json else print_rates)(result)

    start = partial(simulation.simulate, games, *bots)
    run_and_show(start, options, show, "games" if against is None else "walls")
    if log:
        numbers = range(played) if log_game is None else range(log_game, log_game + 1)
        with still_working("writing the log"):
            write_games(log, simulation.TableExperiment(*bots).games(results[0].seed, numbers))


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A log from play or simulate.")],
    game: Annotated[int | None, typer.Option(help="Only this game of the file, from 0.")] = None,
    plain: Plain = False,
    as_json: AsJson = False,
) -> None:
    """Check a log against the rules, and step through its games.

    Example: tazlab mahjong replay games.jsonl
    """
    from ...evaluators.mahjong.practice import read_games
    from .screens import lines

    with still_working("checking the games"):
        games = read_games(file)
    if game is not None:
        games = [games[whole_number(game, "--game", 0, len(games) - 1)]]
    if as_json:
        keys = ("origin", "players", "result")
        entries = [
            {key: getattr(each, key) for key in keys} | {"events": each.events()}
            for each in counted(games, "games")
        ]
        print_json(entries)
    elif _on_screen(plain):
        from .screens.replay_screen import ReplayScreen

        _open(ReplayScreen(games))
    else:
        lines.replay(games)


def _check_log(log: Path | None, only: int | None, games: int) -> None:
    from ...evaluators.mahjong.closed_game.logs import MAX_GAMES

    if log is None:
        if only is not None:
            raise TazlabError("--log-game needs --log FILE")
        return
    if only is not None:
        whole_number(only, "--log-game", 0, max(games - 1, 0))
    elif games > MAX_GAMES:
        raise TazlabError(f"a log holds at most {MAX_GAMES:,} games; choose one with --log-game")


def _on_screen(plain: bool) -> bool:
    if plain or os.environ.get("TERM") == "dumb":
        return False
    # Textual draws on standard error.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return False
    try:
        import_extra("textual", "play")
    except TazlabError as error:
        note(f"going line by line; as for the full screen, {error}")
        return False
    return True


def _open(screen: "PracticeScreen") -> None:
    from .screens.base import PracticeApp

    window = PracticeApp(screen)
    window.run()
    if window.return_code:
        raise typer.Exit(window.return_code)


def _dialogue(as_json: bool) -> contextlib.AbstractContextManager[Any]:
    """With --json, the dialogue moves to standard error."""
    return contextlib.redirect_stdout(sys.stderr) if as_json else contextlib.nullcontext()
