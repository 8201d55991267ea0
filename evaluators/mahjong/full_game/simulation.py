"""Simulating full riichi matches among bots: scores, places, and rates of wins and calls."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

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
from ....framework.io.files import PathLike
from ....framework.jit.stop import StopFlag, interruptible
from ..practice.bots.experiment import SIDES, BotExperiment, BotResults
from ..practice.closed_game.turns import SEATS
from ..scoring.scorer import engine
from .match import MAX_MATCHES, START_SCORE, FullMatch, checked_length
from .players import PlayerSource, find_player
from .view import Event

_A_MATCH = ("points", "place")
_A_HAND = ("win", "deal_in", "call", "riichi")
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
class Matches(BotResults[Record]):
    hands: int
    calls: int
    length: str


class FullGameExperiment(BotExperiment[Matches]):
    figures_type = Record
    labels = ("points", "place", "win rate", "deal-in rate", "call rate", "riichi rate")
    seat_columns = tuple(f"seat_{seat}_wins" for seat in range(SEATS))
    most_games = MAX_MATCHES

    def __init__(self, bot: PlayerSource, against: PlayerSource, length: str) -> None:
        engine()
        sources = [bot] if against is None else [bot, against]
        self.players, self.length = list(map(find_player, sources)), checked_length(length)
        super().__init__([player.name for player in self.players])
        own = [f"{side}_{what}" for side in self.sides for what in (*_A_MATCH, *_A_HAND, "hands")]
        self.columns = (*own, *self.seat_columns, "hands", "calls")

    def question(self) -> dict[str, Any]:
        return {
            "experiment": "mahjong simulate --full",
            "title": f"{' against '.join(self.names)} ({rules_of(self.length)})",
            "bots": [player.identity for player in self.players],
            "length": self.length,
        }

    def match(self, seed: int, game: int, stop: StopFlag) -> FullMatch:
        """One of this experiment's matches, counted from 0, played to its end."""
        number, rotation = divmod(game, len(self.lineups))
        players = [self.players[side] for side in self.lineups[rotation]]
        match = FullMatch(seed, number, self.length, [player.name for player in players])
        choosers = [player.seated() for player in players]
        while match.views and not stop[0]:
            match.play({seat: choosers[seat](view) for seat, view in match.views.items()})
        return match

    def write_log(self, path: PathLike, seed: int, games: range) -> None:
        (game,) = games  # An mjai log holds one match.
        interruptible(lambda stop: self.match(seed, game, stop)).write_log(path)

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        rows = []
        for trial in trials:
            counts: Counter[str] = Counter()
            for rotation, lineup in enumerate(self.lineups):
                match = self.match(seed, trial * len(self.lineups) + rotation, stop)
                counts.update(_counted(match, [SIDES[side] for side in lineup]))
            rows.append([counts[column] for column in self.columns])
        return np.array(rows)

    def figures(self, tally: Tally, side: str, confidence: float) -> list[Estimate]:
        means = [self._a_seat(mean(tally, f"{side}_{what}", confidence)) for what in _A_MATCH]
        return [*means, *(_rate(tally, *_share(side, what), confidence) for what in _A_HAND)]

    def differences(self, tally: Tally, confidence: float) -> list[Estimate]:
        means = [
            self._a_seat(paired_difference(tally, f"bot_{what}", f"against_{what}", confidence))
            for what in _A_MATCH
        ]
        return means + [
            ratio_difference(tally, _share("bot", what), _share("against", what), confidence)
            for what in _A_HAND
        ]

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        """Among four of one bot, the points and places can only even out, so they are left out."""
        every = super().estimates(tally, confidence)
        return {label: found for label, found in every.items() if label not in _A_MATCH}

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Matches:
        shared = self.shared_results(tally, seed, confidence)
        hands, calls = int(tally.sum("hands")), int(tally.sum("calls"))
        return Matches(**shared, hands=hands, calls=calls, length=self.length)

    def _a_seat(self, total: Estimate) -> Estimate:
        return Estimate(*(end / self.seats_a_trial for end in total))


def rules_of(length: str) -> str:
    return "full game" + ", east round only" * (length == "east")


def _share(side: str, what: str) -> tuple[str, str]:
    return f"{side}_{what}", f"{side}_hands"


def _rate(tally: Tally, count: str, hands: str, confidence: float) -> Estimate:
    value, low, high = ratio(tally, count, hands, confidence)
    if not value:  # No spread shows, so allow for the trials that could have been missed.
        high = proportion(0, tally.trials, confidence).high
    return Estimate(value, max(low, 0.0), min(high, 1.0))


def _counted(match: FullMatch, sides: list[str]) -> Counter[str]:
    counts = Counter(hands=len(match.finished_hands))
    for side, score, place in zip(sides, match.scores, match.places, strict=True):
        counts.update({f"{side}_points": score - START_SCORE, f"{side}_place": place})
        counts[f"{side}_hands"] += len(match.finished_hands)
    for events in match.finished_hands:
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
    experiment = FullGameExperiment(bot, against, length)
    return run(experiment, experiment.trials_for(games), **options)
