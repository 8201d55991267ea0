"""What `play` and `simulate` do with --full."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...output import note, print_json, say
from ...run_options import run_and_show
from ..screens.terminal import dialogue, has_screen, open_screen

if TYPE_CHECKING:
    from ....framework.experiments.runner import RunOptions


def play(
    seed: int | None,
    bot: str,
    length: str,
    hints: bool,
    log: Path | None,
    plain: bool,
    as_json: bool,
) -> None:
    from ....evaluators.mahjong.full_game.sitting import Sitting
    from . import lines, phrases

    sitting = Sitting(seed, bot, length)
    table = sitting.table

    def save() -> None:
        if log:
            table.write_log(log)

    with dialogue(as_json):
        if has_screen(plain):
            from .screen import FullScreen

            sitting.hint()  # Any compiling happens before the screen opens.
            open_screen(FullScreen(sitting, hints, save))
            say(f"seed {sitting.seed}. {phrases.standing(sitting)}")
        else:
            lines.play(sitting, hints, save)
    if as_json:
        result = {"hands": len(table.finished_hands), "finished": sitting.is_over}
        print_json({"seed": sitting.seed, **result, "scores": table.scores, "places": table.places})


def simulate(
    games: int,
    bot: str,
    against: str | None,
    length: str,
    log: Path | None,
    log_game: int | None,
    as_json: bool,
    options: "RunOptions",
) -> None:
    from ....evaluators.mahjong.full_game import simulation
    from ....framework.jit.stop import interruptible
    from .records import print_records

    def show(result: simulation.Matches) -> None:
        (print_json if as_json else print_records)(result)
        if log:
            experiment = simulation.MatchExperiment(bot, against, length)
            interruptible(partial(experiment.match, result.seed, log_game or 0)).write_log(log)
            if log_game is None and result.games > 1:
                note(f"an mjai log holds one match, so {log} has game 0; --log-game picks another")

    start = partial(simulation.simulate, games, bot, against, length=length)
    run_and_show(start, options, show, "games" if against is None else "sets of four games")
