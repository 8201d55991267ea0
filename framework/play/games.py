"""`play`: how often evaluators win the one-player game, on the same walls."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError
from ..evaluation.evaluator import Evaluator
from ..experiments.experiment import Experiment
from ..experiments.interval_plot import draw_intervals, intervals_height
from ..experiments.runner import RunOptions, run
from ..experiments.stats.estimates import Estimate, discordant, paired_proportions, proportion
from ..experiments.stats.tally import Tally
from ..io.display import Tabular
from ..io.figures import label
from ..jit.stop import StopFlag
from .rules import DrawGame, checked_game
from .turns import GAMES_IN_A_BATCH, checked_player, play_games

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_GAMES = 10_000


class Player(NamedTuple):
    evaluator: str
    wins: int
    rate: Estimate
    gain: Estimate | None
    """Its rate minus the first evaluator's, on the same games."""


@dataclass(frozen=True)
class Played(Tabular):
    """`rate`, `low` and `high` are those of the first evaluator."""

    game: DrawGame
    put_back: bool
    games: int
    rate: float
    low: float
    high: float
    players: tuple[Player, ...]
    confidence: float
    seed: int

    def _records(self) -> Iterable[object]:
        return self.players

    def __str__(self) -> str:
        return f"{self.game}, {wall_name(self.put_back)}"


def wall_name(put_back: bool) -> str:
    return "discards put back" if put_back else "a real wall"


class Play(Experiment[Played]):
    least_chunk = 64

    def __init__(self, game: DrawGame, evaluators: Sequence[Evaluator], put_back: bool) -> None:
        self.game, self.put_back = checked_game(game), bool(put_back)
        self.evaluators = [checked_player(game, evaluator) for evaluator in evaluators]
        if not self.evaluators:
            raise TazlabError("name an evaluator to play")
        if not put_back and (wall := game.tile_set.size - game.size) < game.draws:
            raise TazlabError(f"a real wall has only {wall} tiles, too few for {game.draws} draws")
        names = [evaluator.name for evaluator in self.evaluators]
        self.columns = tuple(
            f"{name} #{place + 1}" if names.count(name) > 1 else name
            for place, name in enumerate(names)
        )

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "taz play",
            "title": f"{self.game}, {wall_name(self.put_back)}",
            "game": self.game.describe(),
            "put_back": self.put_back,
            "evaluators": [evaluator.describe() for evaluator in self.evaluators],
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        won = np.zeros((len(trials), len(self.evaluators)), np.int64)
        for start in range(0, len(trials), GAMES_IN_A_BATCH):
            some = slice(start, start + GAMES_IN_A_BATCH)
            for column, evaluator in enumerate(self.evaluators):
                if not stop[0]:
                    won[some, column] = play_games(
                        self.game, evaluator, self.put_back, seed, trials[some]
                    )
        return won

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        return {
            name: proportion(int(tally.sum(name)), tally.trials, confidence)
            for name in self.columns
        }

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Played:
        rates, first = self.estimates(tally, confidence), self.columns[0]
        gains = {
            name: paired_proportions(*discordant(tally, name, first), tally.trials, confidence)
            for name in self.columns[1:]
        }
        players = (
            Player(name, int(tally.sum(name)), rates[name], gains.get(name)) for name in rates
        )
        return Played(
            self.game, self.put_back, tally.trials, *rates[first], tuple(players), confidence, seed
        )

    def draw(self, figure: "Figure", tally: Tally, confidence: float) -> None:
        from matplotlib.ticker import PercentFormatter

        rows = [(label(name), rate) for name, rate in self.estimates(tally, confidence).items()]
        figure.set_size_inches(7, 1.4 + intervals_height(len(rows)))
        axes = figure.add_subplot()
        draw_intervals(rows, "games won", axes, linear=True)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        how = f"{tally.trials:,} games, {100 * confidence:g}% intervals"
        axes.set_title(f"{label(self.question()['title'], 90)}\n{how}", fontsize=10)


def play(
    game: DrawGame,
    evaluators: Evaluator | Sequence[Evaluator],
    games: int | None = None,
    *,
    put_back: bool = False,
    precision: float | None = None,
    **options: Unpack[RunOptions],
) -> Played:
    """Let each evaluator play the same games: 10,000, unless `games` or `precision` says otherwise.

    Draws come from a real wall, which no discard returns to, unless discards are `put_back`.
    """
    several = evaluators if isinstance(evaluators, list | tuple) else [evaluators]
    games = DEFAULT_GAMES if games is None and precision is None else games
    return run(Play(game, several, put_back), games, precision=precision, **options)  # pyright: ignore[reportArgumentType]
