"""Simulating the closed mahjong game among bots: their rates of wins, deal-ins and ready hands."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from .....framework.errors import whole_number
from .....framework.experiments.runner import RunOptions, run
from .....framework.experiments.stats.estimates import Estimate, ratio
from .....framework.experiments.stats.grouped_rates import (
    exclusive_rate,
    rate,
    rate_difference,
    ratio_difference,
)
from .....framework.experiments.stats.tally import Tally
from .....framework.io.files import PathLike
from .....framework.jit.stop import StopFlag, interruptible
from .....framework.rng.seeds import FIRST_PILOT_TRIAL, MAX_SEED
from ...labels import WINDS
from ..closed_game.game import Game, finished_game
from ..closed_game.logs import write_games
from ..closed_game.turns import EXHAUSTED, RON, SEATS, TSUMO
from .batches import play_walls
from .bot import BotLike, as_bot, describe
from .experiment import BotExperiment, BotResults

_COUNTED = ("wins", "deal_ins", "ready")


@dataclass(frozen=True)
class Rates:
    """The shares of a bot's hands that win, deal in and end ready, and its draws in a win."""

    name: str
    win: Estimate
    deal_in: Estimate
    ready: Estimate
    turns_to_win: Estimate


@dataclass(frozen=True)
class Simulation(BotResults[Rates]):
    walls: int
    exhaustive_draws: int


class ClosedGameExperiment(BotExperiment[Simulation]):
    figures_type = Rates
    labels = ("win rate", "deal-in rate", "ready rate", "turns to win")
    seat_columns = tuple(f"{wind.lower()}_wins" for wind in WINDS)
    most_games = FIRST_PILOT_TRIAL

    def __init__(self, bot: BotLike = None, against: BotLike = None) -> None:
        self.bots = [as_bot(bot)] if against is None else [as_bot(bot), as_bot(against)]
        super().__init__([str(each) for each in self.bots])
        own = [f"{side}_{what}" for side in self.sides for what in (*_COUNTED, "turns")]
        self.columns = (*own, *self.seat_columns, "exhaustive_draws")

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "mahjong simulate",
            "title": " against ".join(self.names),
            "bots": [describe(bot) for bot in self.bots],
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        # Indexed by wall, lineup and seat.
        games = play_walls(self.bots, seed, trials, stop).reshape(len(trials), -1, 1)
        seats, phase, discards = np.arange(SEATS), games["phase"], games["turn"]
        wins = (games["seat"] == seats) & ((phase == TSUMO) | (phase == RON))
        deal_ins = ((discards - 1) % SEATS == seats) & (phase == RON)
        ready = games["waits"][:, :, 0] != 0
        turns = wins * ((discards + (phase == TSUMO) + SEATS - 1 - seats) // SEATS)
        own = [
            (counts * (self.lineups == side)).sum(axis=(1, 2))
            for side in range(len(self.bots))
            for counts in (wins, deal_ins, ready, turns)
        ]
        return np.column_stack((*own, wins.sum(axis=1), (phase == EXHAUSTED).sum(axis=1)))

    def figures(self, tally: Tally, side: str, confidence: float) -> list[Estimate]:
        ending_rate = exclusive_rate if len(self.bots) == 1 else rate
        return [
            ending_rate(tally, f"{side}_wins", self.seats_a_trial, confidence),
            ending_rate(tally, f"{side}_deal_ins", self.seats_a_trial, confidence),
            rate(tally, f"{side}_ready", self.seats_a_trial, confidence),
            ratio(tally, f"{side}_turns", f"{side}_wins", confidence),
        ]

    def differences(self, tally: Tally, confidence: float) -> list[Estimate]:
        rates = [
            rate_difference(tally, f"bot_{what}", f"against_{what}", self.seats_a_trial, confidence)
            for what in _COUNTED
        ]
        first, second = ((f"{side}_turns", f"{side}_wins") for side in self.sides)
        return [*rates, ratio_difference(tally, first, second, confidence)]

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Simulation:
        shared, draws = self.shared_results(tally, seed, confidence), tally.sum("exhaustive_draws")
        return Simulation(**shared, walls=tally.trials, exhaustive_draws=int(draws))

    def write_log(self, path: PathLike, seed: int, games: range) -> None:
        write_games(path, self.games(seed, games))

    def games(self, seed: int, numbers: range) -> Iterator[Game]:
        """A run of this experiment's games, counted from 0."""
        rotations = len(self.lineups)
        walls = range(numbers.start // rotations, -(-numbers.stop // rotations))
        played = interruptible(lambda stop: play_walls(self.bots, seed, walls, stop))
        for number in numbers:
            wall, rotation = divmod(number, rotations)
            players = [self.names[side] for side in self.lineups[rotation]]
            origin = {"seed": seed, "game": number, "wall": wall}
            yield finished_game(played[number - walls.start * rotations :], players, origin)


def simulate(
    games: int, bot: BotLike = None, against: BotLike = None, **options: Unpack[RunOptions]
) -> Simulation:
    """Play games of four bots. A bot is a `Bot`, or a description such as `waits,best=0.8`.

    With `against`, each bot takes two seats and each wall is played in four rotations, so
    `games` is rounded up to a multiple of four.
    """
    experiment = ClosedGameExperiment(bot, against)
    return run(experiment, experiment.trials_for(games), **options)


def simulated_game(seed: int, number: int, bot: BotLike = None, against: BotLike = None) -> Game:
    """The game, counted from 0, that `simulate` plays with the same seed and bots."""
    seed = whole_number(seed, "the seed", 0, MAX_SEED)
    number = whole_number(number, "the game's number", 0, FIRST_PILOT_TRIAL)
    return next(ClosedGameExperiment(bot, against).games(seed, range(number, number + 1)))
