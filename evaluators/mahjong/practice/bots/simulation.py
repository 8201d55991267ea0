"""Tables of bots as an experiment. A trial is one wall, with all its rotations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from .....framework.errors import whole_number
from .....framework.experiments.experiment import Experiment
from .....framework.experiments.runner import RunOptions, run
from .....framework.experiments.stats.estimates import Estimate, ratio
from .....framework.experiments.stats.grouped_rates import (
    exclusive_rate,
    rate,
    rate_difference,
    ratio_difference,
)
from .....framework.experiments.stats.tally import Tally
from .....framework.io.display import Tabular, keyed
from .....framework.jit.stop import StopFlag, interruptible
from .....framework.rng.seeds import FIRST_PILOT_TRIAL, MAX_SEED
from ..closed_game.game import WINDS, Game, finished_game
from ..closed_game.turns import EXHAUSTED, RON, SEATS, TSUMO
from .batches import lineups_for, play_walls
from .bot import BotLike, as_bot, describe

_SIDES = ("bot", "against")
_COUNTED = ("wins", "deal_ins", "ready")
_SEAT_COLUMNS = tuple(f"{wind.lower()}_wins" for wind in WINDS)
_LABELS = ("win rate", "deal-in rate", "ready rate", "turns to win")


@dataclass(frozen=True)
class Rates:
    """The shares of a bot's hands that win, deal in and end ready, and its draws in a win."""

    name: str
    win: Estimate
    deal_in: Estimate
    ready: Estimate
    turns_to_win: Estimate


@dataclass(frozen=True)
class Simulation(Tabular):
    """`wins` has a count for each seat from East. `difference` is `bot` minus `against`."""

    games: int
    walls: int
    wins: list[int]
    exhaustive_draws: int
    bot: Rates
    against: Rates | None
    difference: Rates | None
    confidence: float
    seed: int

    def _records(self) -> Iterable[object]:
        rates = {"bot": self.bot, "against": self.against, "difference": self.difference}
        return keyed("of", {who: found for who, found in rates.items() if found})


class TableExperiment(Experiment[Simulation]):
    def __init__(self, bot: BotLike = None, against: BotLike = None) -> None:
        self.bots = [as_bot(bot)] if against is None else [as_bot(bot), as_bot(against)]
        self.lineups = lineups_for(len(self.bots))
        self._sides = _SIDES[: len(self.bots)]
        self._hands = self.lineups.size // len(self.bots)
        own = [f"{side}_{what}" for side in self._sides for what in (*_COUNTED, "turns")]
        self.columns = (*own, *_SEAT_COLUMNS, "exhaustive_draws")

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "mahjong simulate",
            "title": " against ".join(map(str, self.bots)),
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

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        rates = self._rates(tally, confidence)
        if len(rates) == 1:
            return dict(zip(_LABELS, rates[0], strict=True))
        return {
            f"{label}, {side}": rates[row][column]
            for column, label in enumerate(_LABELS)
            for row, side in ((2, "difference"), *enumerate(_SIDES))
        }

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Simulation:
        names = [*map(str, self.bots), "difference"]
        rates = [Rates(names[n], *row) for n, row in enumerate(self._rates(tally, confidence))]
        against, difference = rates[1:] or (None, None)
        return Simulation(
            tally.trials * len(self.lineups),
            tally.trials,
            [int(tally.sum(column)) for column in _SEAT_COLUMNS],
            int(tally.sum("exhaustive_draws")),
            rates[0],
            against,
            difference,
            confidence,
            seed,
        )

    def games(self, seed: int, numbers: range) -> Iterator[Game]:
        """A run of this experiment's games, counted from 0."""
        rotations = len(self.lineups)
        walls = range(numbers.start // rotations, -(-numbers.stop // rotations))
        played = interruptible(lambda stop: play_walls(self.bots, seed, walls, stop))
        for number in numbers:
            wall, rotation = divmod(number, rotations)
            players = [str(self.bots[side]) for side in self.lineups[rotation]]
            origin = {"seed": seed, "game": number, "wall": wall}
            yield finished_game(played[number - walls.start * rotations :], players, origin)

    def _rates(self, tally: Tally, confidence: float) -> list[Sequence[Estimate]]:
        """A row for each bot, and for two bots a third row with their difference."""
        hands, ending_rate = self._hands, exclusive_rate if len(self.bots) == 1 else rate
        speeds = [(f"{side}_turns", f"{side}_wins") for side in self._sides]
        rows: list[Sequence[Estimate]] = [
            (
                ending_rate(tally, f"{side}_wins", hands, confidence),
                ending_rate(tally, f"{side}_deal_ins", hands, confidence),
                rate(tally, f"{side}_ready", hands, confidence),
                ratio(tally, *speed, confidence),
            )
            for side, speed in zip(self._sides, speeds, strict=True)
        ]
        if len(rows) == 2:
            pairs = [(f"bot_{what}", f"against_{what}") for what in _COUNTED]
            gaps = [rate_difference(tally, *pair, hands, confidence) for pair in pairs]
            rows.append((*gaps, ratio_difference(tally, speeds[0], speeds[1], confidence)))
        return rows


def simulate(
    games: int, bot: BotLike = None, against: BotLike = None, **options: Unpack[RunOptions]
) -> Simulation:
    """Play games of four bots. A bot is a `Bot`, or a description such as `waits,best=0.8`.

    With `against`, each bot takes two seats and each wall is played in four rotations, so
    `games` is rounded up to a multiple of four.
    """
    experiment = TableExperiment(bot, against)
    games = whole_number(games, "the number of games", 1, FIRST_PILOT_TRIAL)
    return run(experiment, -(-games // len(experiment.lineups)), **options)


def simulated_game(seed: int, number: int, bot: BotLike = None, against: BotLike = None) -> Game:
    """The game, counted from 0, that `simulate` plays with the same seed and bots."""
    seed = whole_number(seed, "the seed", 0, MAX_SEED)
    number = whole_number(number, "the game's number", 0, FIRST_PILOT_TRIAL)
    return next(TableExperiment(bot, against).games(seed, range(number, number + 1)))
