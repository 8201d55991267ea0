"""`tazlab mahjong train`, `play` and `replay`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ...framework.errors import TazlabError, whole_number
from ...framework.io.progress import counted, still_working
from ..app import new_app
from ..output import AsJson, print_json, say
from ..run_options import Seed
from .score import Dora, SeatWind
from .screens.terminal import Plain, dialogue, has_screen, open_screen
from .simulation import BotText, Full, Length, Log, last_round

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
    seen: Annotated[
        list[str] | None, typer.Option(metavar="TILES", help="Tiles that cannot be drawn.")
    ] = None,
    seat: SeatWind = "E",
    dora: Dora = None,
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
    from .dialogue import lines, phrases

    if quiz is not None:
        if hand or seen or three_player:
            raise TazlabError("a quiz deals its own four-player hands")
        return _quiz(quiz, seed, as_json)
    grading = {"by": by, "draws": draws, "seen": seen or "", "seat": seat, "dora": dora or ""}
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
    from .dialogue import lines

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
    from .dialogue import lines
    from .dialogue.closed_seat import ClosedSeat
    from .dialogue.full_seat import FullSeat

    length = last_round(full, length)
    seat = FullSeat(seed, bot, length) if full else ClosedSeat(seed, bot)

    def save() -> None:
        if log:
            seat.write_log(log)

    try:
        with dialogue(as_json):
            if has_screen(plain):
                from .screens.play_screen import PlayScreen

                open_screen(PlayScreen(seat, hints, save))
                say(seat.title())
            else:
                lines.play(seat, hints, save)
            for line in seat.standing():
                say(line)
    finally:
        save()
    if as_json:
        print_json(seat.summary())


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
    from ...evaluators.mahjong.full_game.review.logs import MAX_BYTES, format_of, read_log_text
    from ...evaluators.mahjong.practice import read_games
    from .dialogue import lines

    try:
        with still_working("checking the games"):
            games = read_games(file)
    except TazlabError:
        is_small = os.path.isfile(file) and os.path.getsize(file) <= MAX_BYTES
        if is_small and (name := format_of(read_log_text(file))):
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
