"""Commands that play."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...framework.errors import TazlabError, whole_number
from ...framework.io.progress import counted, still_working
from ..app import new_app
from ..output import AsJson, print_json, say
from ..run_options import run_and_show, with_run_flags
from .full import commands as full_commands
from .score import Dora, SeatWind
from .screens.terminal import Plain, dialogue, has_screen, open_screen

if TYPE_CHECKING:
    from ...framework.experiments.runner import RunOptions

Seed = Annotated[int | None, typer.Option(help="Without it, one is drawn and shown.")]
BotText = Annotated[
    str,
    typer.Option(
        "--bot",
        help="Any of these, joined by commas: an evaluator; best=P, the chance of the best "
        "discard; blunder=P, the chance of raising shanten; alone, to let the evaluator raise it. "
        "With --full also no-calls and no-folds; or your own function, as my_file.py:name.",
    ),
]
Log = Annotated[
    Path | None, typer.Option(help="Write the games here as JSON lines; with --full, in mjai.")
]
Full = Annotated[
    bool, typer.Option("--full", help="Play whole matches, with calls, dora and scores.")
]
Length = Annotated[
    str | None, typer.Option(help="With --full, the last round: east, or south (the default).")
]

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
    by: Annotated[
        str,
        typer.Option(
            help="Grade by acceptance, by the chance of a win, or by points.",
            metavar="acceptance|win|points",
        ),
    ] = "acceptance",
    draws: Annotated[int, typer.Option(help="For win and points, the draws at the start.")] = 17,
    seen: Annotated[str, typer.Option(metavar="TILES", help="Tiles that cannot be drawn.")] = "",
    seat: SeatWind = "E",
    dora: Dora = "",
    quiz: Annotated[
        str | None, typer.Option(metavar="shanten|waits", help="Answer questions instead.")
    ] = None,
    plain: Plain = False,
    as_json: AsJson = False,
) -> None:
    """Discard and draw until ready, with every discard graded.

    Example: tazlab mahjong train --seed 1
    """
    from ...evaluators.mahjong.practice import Trainer
    from .screens import lines, phrases

    if quiz is not None:
        if hand or seen or three_player:
            raise TazlabError("a quiz deals its own four-player hands")
        return _quiz(quiz, seed, as_json)
    grading = {"by": by, "draws": draws, "seen": seen, "seat": seat, "dora": dora}
    trainer = Trainer(seed, hand, three_player=three_player, round=round, **grading)
    trainer.choices()  # Any compiling, and any refusal, comes before the dialogue.
    with dialogue(as_json):
        if has_screen(plain):
            from .screens.trainer_screen import TrainerScreen

            screen = TrainerScreen(trainer, blind)
            open_screen(screen)
            played = [each for each in screen.rounds if each.turns]
            for trainer in played:
                say(f"{phrases.round_title(trainer)}: {'. '.join(phrases.round_summary(trainer))}")
        else:
            lines.train(trainer, blind)
    if as_json:
        keys = ("seed", "round", "ready", "grades", "achieved", "possible", "share", "turns")
        print_json({key: getattr(trainer, key) for key in keys})
    return None


def _quiz(topic: str, seed: int | None, as_json: bool) -> None:
    from ...evaluators.mahjong.practice.quiz import Quiz
    from .screens import lines

    quiz = Quiz(topic, seed)
    with dialogue(as_json):
        lines.quiz(quiz)
    if as_json:
        print_json({key: getattr(quiz, key) for key in ("topic", "seed", "asked", "right")})


@app.command()
def play(
    seed: Seed = None,
    bot: BotText = "acceptance",
    hints: Annotated[bool, typer.Option("--hints", help="Show the best discards.")] = False,
    full: Full = False,
    length: Length = None,
    log: Log = None,
    plain: Plain = False,
    as_json: AsJson = False,
) -> None:
    """Play against three bots: closed hands with no scoring, or with --full a normal match.

    Example: tazlab mahjong play --full --seed 1 --hints --bot best=0.7
    """
    _check_length(full, length)
    if full:
        full_commands.play(seed, bot, length or "south", hints, log, plain, as_json)
        return
    from ...evaluators.mahjong.practice import Match, write_games
    from .screens import lines, phrases

    on_screen = has_screen(plain)
    match = Match(seed, bot)

    def save() -> None:
        if log:
            write_games(log, match.games)

    try:
        with dialogue(as_json):
            if on_screen:
                from .screens.table_screen import TableScreen

                # A throwaway turn compiles the kernels, and tries the bot, before the screen opens.
                rehearsal = Match(match.seed, match.bot)
                rehearsal.discard(rehearsal.hints()[0].discard)
                open_screen(TableScreen(match, hints, save))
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
    games: Annotated[
        int | None, typer.Option(help="How many; by default 10,000, or 200 with --full.")
    ] = None,
    bot: BotText = "acceptance",
    against: Annotated[
        str | None, typer.Option(help="A second bot. Each wall is then played in four rotations.")
    ] = None,
    full: Full = False,
    length: Length = None,
    log: Log = None,
    log_game: Annotated[int | None, typer.Option(help="Log only this game, from 0.")] = None,
    as_json: AsJson = False,
    options: "RunOptions",
) -> None:
    """Play games of four bots, or compare two bots on the same walls.

    Example: tazlab mahjong simulate --games 10000 --seed 1 --against best=0.5
    """
    from ...evaluators.mahjong.practice import write_games
    from ...evaluators.mahjong.practice.bots import simulation
    from ...evaluators.mahjong.practice.bots.batches import lineups_for
    from ...evaluators.mahjong.practice.bots.bot import as_bot
    from .simulation_table import print_rates

    _check_length(full, length)
    games = (200 if full else 10_000) if games is None else games
    played = games + -games % len(lineups_for(1 if against is None else 2))
    _check_log(log, (log_game or 0) if full and log else log_game, played)
    if full:
        settings = bot, against, length or "south"
        full_commands.simulate(games, *settings, log, log_game, as_json, options)
        return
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
    from ...evaluators.mahjong.full_game.review.logs import format_of, read_log_text
    from ...evaluators.mahjong.practice import read_games
    from .screens import lines

    try:
        with still_working("checking the games"):
            games = read_games(file)
    except TazlabError:
        if name := format_of(read_log_text(file)):
            raise TazlabError(
                f"{file} is a log in {name}; see it with: tazlab mahjong review"
            ) from None
        raise
    if game is not None:
        games = [games[whole_number(game, "--game", 0, len(games) - 1)]]
    if as_json:
        keys = ("origin", "players", "result")
        entries = [
            {key: getattr(each, key) for key in keys} | {"events": each.events()}
            for each in counted(games, "games")
        ]
        print_json(entries)
    elif has_screen(plain):
        from .screens.replay_screen import ReplayScreen

        open_screen(ReplayScreen(games))
    else:
        lines.replay(games)


def _check_length(full: bool, length: str | None) -> None:
    if length is not None and not full:
        raise TazlabError("--length is that of a whole match; add --full")


def _check_log(log: Path | None, only: int | None, games: int) -> None:
    from ...evaluators.mahjong.practice.closed_game.logs import MAX_GAMES

    if log is None:
        if only is not None:
            raise TazlabError("--log-game needs --log FILE")
        return
    if only is not None:
        whole_number(only, "--log-game", 0, max(games - 1, 0))
    elif games > MAX_GAMES:
        raise TazlabError(f"a log holds at most {MAX_GAMES:,} games; choose one with --log-game")
