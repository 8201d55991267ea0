"""Whole matches between bots, as an experiment. A trial is one run of walls, in each rotation."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import whole_number
from ....framework.experiments.experiment import Experiment
from ....framework.experiments.runner import RunOptions, run
from ....framework.experiments.stats.estimates import (
    Estimate,
    mean,
    paired_difference,
    proportion,
    ratio,
)
from ....framework.experiments.stats.grouped_rates import ratio_difference
from ....framework.experiments.stats.tally import Tally
from ....framework.io.display import Tabular
from ....framework.jit.stop import StopFlag
from ..practice.bots.batches import lineups_for
from ..practice.closed_game.turns import SEATS
from ..scoring.scorer import engine
from .players import PlayerSource, find_player
from .table import MAX_MATCHES, START_SCORE, FullTable, checked_length
from .view import Event

_SIDES = ("bot", "against")
_A_MATCH = ("points", "place")
_A_HAND = ("win", "deal_in", "call", "riichi")
_LABELS = {what: what for what in _A_MATCH} | {w: f"{w.replace('_', '-')} rate" for w in _A_HAND}
_MJAI_CALLS = ("chi", "pon", "daiminkan")


@dataclass(frozen=True)
class Record:
    """A bot's mean gain of points and place in a match, and what shares of its hands do what."""

    name: str
    points: Estimate
    place: Estimate
    win: Estimate
    deal_in: Estimate
    call: Estimate
    riichi: Estimate


@dataclass(frozen=True)
class Matches(Tabular):
    """`wins` has the hands won by each seat. `difference` is `bot` minus `against`."""

    games: int
    hands: int
    wins: list[int]
    calls: int
    bot: Record
    against: Record | None
    difference: Record | None
    length: str
    confidence: float
    seed: int

    def _records(self) -> list[Record]:
        return [each for each in (self.bot, self.against, self.difference) if each]


class MatchExperiment(Experiment[Matches]):
    def __init__(self, bot: PlayerSource, against: PlayerSource, length: str) -> None:
        engine()
        sources = [bot] if against is None else [bot, against]
        self.players = [find_player(source) for source in sources]
        self.lineups, self.length = lineups_for(len(self.players)), checked_length(length)
        self._sides = _SIDES[: len(self.players)]
        self._seats = self.lineups.size // len(self.players)
        own = [f"{side}_{what}" for side in self._sides for what in (*_A_MATCH, *_A_HAND, "hands")]
        self.columns = (*own, *(f"seat_{seat}_wins" for seat in range(SEATS)), "hands", "calls")

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "mahjong simulate --full",
            "title": " against ".join(player.name for player in self.players),
            "bots": [player.identity for player in self.players],
            "length": self.length,
        }

    def match(self, seed: int, game: int, stop: StopFlag) -> FullTable:
        """One of this experiment's matches, counted from 0, played to its end."""
        number, rotation = divmod(game, len(self.lineups))
        players = [self.players[side] for side in self.lineups[rotation]]
        table = FullTable(seed, number, self.length, [player.name for player in players])
        choosers = [player.seated() for player in players]
        while table.views and not stop[0]:
            table.play({seat: choosers[seat](view) for seat, view in table.views.items()})
        return table

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        rows = []
        for trial in trials:
            counts: Counter[str] = Counter()
            for rotation, lineup in enumerate(self.lineups):
                table = self.match(seed, trial * len(self.lineups) + rotation, stop)
                counts.update(_counted(table, [_SIDES[side] for side in lineup]))
            rows.append([counts[column] for column in self.columns])
        return np.array(rows)

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        records = self._records(tally, confidence)
        if len(records) == 1:
            return {_LABELS[what]: getattr(records[0], what) for what in _A_HAND}
        return {
            f"{label}, {side}": getattr(records[row], what)
            for what, label in _LABELS.items()
            for row, side in ((2, "difference"), *enumerate(_SIDES))
        }

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Matches:
        bot, *others = self._records(tally, confidence)
        against, difference = others or (None, None)
        return Matches(
            games=tally.trials * len(self.lineups),
            hands=int(tally.sum("hands")),
            wins=[int(tally.sum(f"seat_{seat}_wins")) for seat in range(SEATS)],
            calls=int(tally.sum("calls")),
            bot=bot,
            against=against,
            difference=difference,
            length=self.length,
            confidence=confidence,
            seed=seed,
        )

    def _records(self, tally: Tally, confidence: float) -> list[Record]:
        """One for each bot, and for two bots a third with their difference."""

        def a_seat(total: Estimate) -> Estimate:
            return Estimate(*(end / self._seats for end in total))

        def share(side: str, what: str) -> tuple[str, str]:
            return f"{side}_{what}", f"{side}_hands"

        records = []
        for side, player in zip(self._sides, self.players, strict=True):
            means = [a_seat(mean(tally, f"{side}_{what}", confidence)) for what in _A_MATCH]
            rates = [_rate(tally, *share(side, what), confidence) for what in _A_HAND]
            records.append(Record(player.name, *means, *rates))
        if len(records) == 2:
            means = [
                a_seat(paired_difference(tally, f"bot_{what}", f"against_{what}", confidence))
                for what in _A_MATCH
            ]
            rates = [
                ratio_difference(tally, share("bot", what), share("against", what), confidence)
                for what in _A_HAND
            ]
            records.append(Record("difference", *means, *rates))
        return records


def _rate(tally: Tally, count: str, hands: str, confidence: float) -> Estimate:
    value, low, high = ratio(tally, count, hands, confidence)
    if not value:  # No spread shows, so allow for the trials that could have been missed.
        high = proportion(0, tally.trials, confidence).high
    return Estimate(value, max(low, 0.0), min(high, 1.0))


def _counted(table: FullTable, sides: list[str]) -> Counter[str]:
    counts = Counter(hands=len(table.finished_hands))
    for side, score, place in zip(sides, table.scores, table.places, strict=True):
        counts.update({f"{side}_points": score - START_SCORE, f"{side}_place": place})
        counts[f"{side}_hands"] += len(table.finished_hands)
    for events in table.finished_hands:
        counts["calls"] += sum(event["type"] in _MJAI_CALLS for event in events)
        for seat, what in _deeds(events):
            counts[f"{sides[seat]}_{what}"] += 1
            counts[f"seat_{seat}_wins"] += what == "win"
    return counts


def _deeds(events: list[Event]) -> set[tuple[int, str]]:
    """Who did what in one hand, however often."""
    names = {"hora": "win", "reach": "riichi", **dict.fromkeys(_MJAI_CALLS, "call")}
    done = {(event["actor"], names[event["type"]]) for event in events if event["type"] in names}
    wins = [event for event in events if event["type"] == "hora"]
    return done | {(win["target"], "deal_in") for win in wins if win["target"] != win["actor"]}


def simulate(
    games: int,
    bot: PlayerSource = None,
    against: PlayerSource = None,
    *,
    length: str = "south",
    **options: Unpack[RunOptions],
) -> Matches:
    """Play whole matches, of the east round alone or up to the south round.

    A bot is a `Bot`, a description such as `no-calls,best=0.8`, or your own function of a `View`.
    With `against`, each takes two seats and the same walls are played in four rotations, so
    `games` is rounded up to a multiple of four.
    """
    experiment = MatchExperiment(bot, against, length)
    games = whole_number(games, "the number of games", 1, MAX_MATCHES)
    return run(experiment, -(-games // len(experiment.lineups)), **options)
