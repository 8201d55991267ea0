"""`tazlab mahjong simulate`: games among bots, closed or full, and the table of their results."""

import math
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...framework.errors import TazlabError, plural, whole_number
from ...framework.io.display import percent_interval
from ...framework.io.progress import still_working
from ..app import new_app
from ..output import AsJson, note, print_json, print_table, say
from ..run_options import run_and_show, with_run_flags

if TYPE_CHECKING:
    from ...evaluators.mahjong.full_game.simulation import Matches
    from ...evaluators.mahjong.practice.bots.simulation import Simulation
    from ...framework.experiments.runner import RunOptions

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

# Each figure's row, and its format if it is no rate.
_ROWS = {
    "points": ("score gained", "+,.0f"),
    "place": ("place", ".2f"),
    "win": ("wins", None),
    "deal_in": ("deals in", None),
    "call": ("calls", None),
    "riichi": ("declares riichi", None),
    "ready": ("ends ready", None),
    "turns_to_win": ("turns to win", ".2f"),
}

app = new_app()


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
    from ...evaluators.mahjong.full_game.simulation import FullGameExperiment
    from ...evaluators.mahjong.practice.bots.simulation import ClosedGameExperiment
    from ...framework.experiments.runner import run

    length = last_round(full, length)
    make = partial(FullGameExperiment, length=length) if full else ClosedGameExperiment
    experiment: Any = make(bot, against)
    usual_games = 200 if full else 10_000
    trials = experiment.trials_for(usual_games if games is None else games)
    logged = _games_to_log(log, log_game, trials * len(experiment.lineups), full)
    seeds = []

    def show(result: "Simulation | Matches") -> None:
        seeds.append(result.seed)
        (print_json if as_json else _print_results)(result)

    unit = "games" if against is None else "sets of four games"
    run_and_show(partial(run, experiment, trials), options, show, unit)
    if log:
        with still_working("writing the log"):
            experiment.write_log(log, seeds[0], logged)


def last_round(full: bool, length: str | None) -> str:
    if length is not None and not full:
        raise TazlabError("--length is that of a whole match; add --full")
    return "south" if length is None else length


def _games_to_log(log: Path | None, only: int | None, games: int, full: bool) -> range:
    from ...evaluators.mahjong.practice.closed_game.logs import MAX_GAMES

    if only is not None:
        if log is None:
            raise TazlabError("--log-game needs --log FILE")
        return range(whole_number(only, "--log-game", 0, games - 1), only + 1)
    if log and full and games > 1:
        note(f"an mjai log holds one match, so {log} gets game 0; --log-game picks another")
    elif log and games > MAX_GAMES:
        raise TazlabError(f"a log holds at most {MAX_GAMES:,} games; choose one with --log-game")
    return range(1 if full else games)


def _print_results(result: "Simulation | Matches") -> None:
    from ...evaluators.mahjong.full_game.simulation import rules_of
    from ...evaluators.mahjong.labels import WINDS
    from ...evaluators.mahjong.practice.bots.simulation import Simulation

    games = plural(result.games, "game")
    if isinstance(result, Simulation):
        walls = f" on {plural(result.walls, 'wall')}" if result.against else ""
        say(f"{games}{walls}, {plural(result.exhaustive_draws, 'exhaustive draw')}")
        seats = (f"{wind} {wins:,}" for wind, wins in zip(WINDS, result.wins, strict=True))
        say(f"wins by seat: {', '.join(seats)}")
    else:
        counts = (result.hands, "hand"), (sum(result.wins), "win"), (result.calls, "call")
        say(", ".join([games, *(plural(*count) for count in counts)]))
        say(f"rules: {rules_of(result.length)}")
    bots = [figures for figures in (result.bot, result.against) if figures]
    _print_figures("bot", [figures.name for figures in bots], bots, result.against is not None)
    if result.difference:
        names = " minus ".join(figures.name for figures in bots)
        _print_figures("difference", [names], [result.difference], True)
    say()
    say(f"{100 * result.confidence:g}% confidence; seed: {result.seed}")


def _print_figures(corner: str, names: list[str], columns: list[Any], compared: bool) -> None:
    rows = [
        [label, *(_cell(getattr(figures, field), form) for figures in columns)]
        for field, (label, form) in _ROWS.items()
        # Among four of one bot, the scores and places can only even out.
        if hasattr(columns[0], field) and (compared or field not in ("points", "place"))
    ]
    say()
    print_table([corner, *names], rows)


def _cell(estimate: tuple[float, float, float], form: str | None) -> str:
    value, low, high = estimate
    if form is None:
        return percent_interval(value, low, high)
    interval = f"{low:{form}} to {high:{form}}" if math.isfinite(low) else "too few games"
    return "no wins" if math.isnan(value) else f"{value:{form}} ({interval})"
