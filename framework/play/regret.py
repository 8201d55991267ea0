"""Regret: the chance of a win that an evaluator's discards lose, as a solved table judges them.

Along the evaluator's own games, each discard loses the best value that could be kept, less the one
kept. The mean of a game's losses is exactly the best win rate less the evaluator's, and it varies
far less than the games' outcomes do.
"""

import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeGuard, Unpack

import numpy as np
from numpy.typing import NDArray

from ..errors import whole_number
from ..evaluation.discarding import Places, best_of_each, each_discard
from ..evaluation.evaluator import Context, Evaluator, Values
from ..experiments.experiment import Experiment
from ..experiments.runner import RunOptions, run
from ..experiments.stats.estimates import Estimate, mean
from ..experiments.stats.tally import Tally
from ..io.display import Tabular
from ..jit.stop import StopFlag
from ..tiles.taz import Taz, trusted
from .exact.table import SolvedTable
from .games import DEFAULT_GAMES
from .turns import GAMES_IN_A_BATCH, Decisions, checked_player, play_games

MOST_EXAMINED = 2000


class Mistake(NamedTuple):
    hand: Taz
    draws_left: int
    discard: str
    chance: float
    best: str
    best_chance: float


@dataclasses.dataclass(frozen=True)
class Regret(Tabular):
    """The mean loss in a game, and the discards that lost most in the first 2,000 games."""

    evaluator: str
    game: str
    value: float
    low: float
    high: float
    games: int
    confidence: float
    seed: int
    mistakes: tuple[Mistake, ...] = ()

    def _records(self) -> Iterable[object]:
        return self.mistakes


def can_judge(table: Evaluator) -> TypeGuard[SolvedTable]:
    """A game of one draw has no discard to judge."""
    if not isinstance(table, SolvedTable):
        return False
    return len(table.known_draws) == table.game.draws and table.draws > 1


class RegretGames(Experiment[Regret]):
    columns = ("regret",)
    least_chunk = 64

    def __init__(self, evaluator: Evaluator, table: SolvedTable) -> None:
        self.table, self.game = table, table.game.with_draws(table.draws)
        self.evaluator = checked_player(self.game, evaluator)

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "taz regret",
            "title": f"{self.evaluator.name} in {self.game}",
            "evaluator": self.evaluator.describe(),
            "table": self.table.describe(),
        }

    def _judge(self, turn: Decisions) -> tuple[Values, Places, Values]:
        """The chance that each discard keeps; and the best discard, with its chance."""
        owners, kinds, kept = each_discard(turn.hands)
        chances = self.table.with_draws(turn.draws_left).values(kept, Context())
        best = best_of_each(owners, chances)
        return chances[kinds == turn.discards[owners]], kinds[best], chances[best]

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        losses, start = np.zeros(len(trials)), 0

        def charge(turn: Decisions) -> None:
            kept, _, best = self._judge(turn)
            losses[start + turn.games] += best - kept

        while start < len(trials) and not stop[0]:
            some = trials[start : start + GAMES_IN_A_BATCH]
            play_games(self.game, self.evaluator, True, seed, some, charge)
            start += len(some)
        return losses[:, None]

    def mistakes(self, seed: int, games: int, top: int) -> tuple[Mistake, ...]:
        """The worst one of each hand."""
        tiles, found = self.game.tile_set, []

        def note(turn: Decisions) -> None:
            kept, better, best = self._judge(turn)
            for row in np.flatnonzero(best > kept).tolist():
                hand, discard = trusted(tiles, turn.hands[row]), tiles.labels[turn.discards[row]]
                instead = tiles.labels[better[row]], best.item(row)
                found.append(Mistake(hand, turn.draws_left, discard, kept.item(row), *instead))

        play_games(self.game, self.evaluator, True, seed, range(games), note)
        worst: dict[Taz, Mistake] = {}
        for mistake in sorted(found, key=lambda each: each.chance - each.best_chance):
            worst.setdefault(mistake.hand, mistake)
        return tuple(worst.values())[:top]

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        value, low, high = mean(tally, "regret", confidence)
        if not value:  # A mistake in one game of so many could have gone unseen.
            high = 1 - ((1 - confidence) / 2) ** (1 / tally.trials)
        return {"regret": Estimate(value, max(low, 0.0), min(high, 1.0))}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Regret:
        loss = self.estimates(tally, confidence)["regret"]
        return Regret(self.evaluator.name, str(self.game), *loss, tally.trials, confidence, seed)


def regret_of(
    evaluator: Evaluator,
    table: SolvedTable,
    games: int | None,
    top: int,
    **options: Unpack[RunOptions],
) -> Regret:
    experiment = RegretGames(evaluator, table)
    games = DEFAULT_GAMES if games is None else whole_number(games, "the number of games", 1)
    found = run(experiment, games, **options)
    mistakes = experiment.mistakes(found.seed, min(games, MOST_EXAMINED), top) if top else ()
    return dataclasses.replace(found, mistakes=mistakes)
