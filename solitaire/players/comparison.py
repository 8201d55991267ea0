"""`compare`: solitaire players on the same deals, with paired tests of their differences."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError, quoted
from ...framework.experiments.experiment import Experiment
from ...framework.experiments.runner import run
from ...framework.experiments.stats.estimates import (
    Estimate,
    discordant,
    holm,
    is_only_a_range,
    mcnemar,
    paired_proportions,
    proportion,
)
from ...framework.experiments.stats.tally import Tally, joined
from ...framework.io.display import Results, Tabular, keyed
from ...framework.io.figures import label
from ...framework.jit.stop import StopFlag
from ..dealing.rules import Rules, take_rules
from ..env.loop import play_deals
from ..formats.reader import LayoutSource
from ..layout import Layout, titled
from ..questions import GameOptions, game_question
from ..rates import RESHUFFLES, WinRate, mean_reshuffles
from ..solver import UNDECIDED, WON, Judge, checked_effort
from .names import PlayerSource, find_player
from .player import Player

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_PLAYERS = 64
_CEILING, _UNDECIDED = "perfect play", "undecided"


@dataclass(frozen=True)
class Difference(Tabular):
    """One player's win rate minus another's. The interval is for this pair on its own."""

    player: str
    against: str
    gained: int
    """The deals that only `player` won."""
    lost: int
    """The deals that only `against` won."""
    difference: float
    low: float
    high: float
    p_value: float
    """From McNemar's exact test, two-sided."""
    holm_p_value: float
    """Adjusted for all the differences of the comparison."""


@dataclass(frozen=True)
class Comparison(Tabular):
    rates: dict[str, WinRate]
    differences: Results[Difference]
    ceiling: WinRate | None
    """Perfect play, with every face known. None with reshuffles, by which a player can pass it."""
    sees: str
    trials: int
    confidence: float
    seed: int

    def _rates_and_ceiling(self) -> dict[str, WinRate]:
        return {**self.rates, _CEILING: self.ceiling} if self.ceiling else self.rates

    def _records(self) -> Iterable[object]:
        against_first = {pair.player: pair for pair in reversed(self.differences)}
        for row in keyed("player", self._rates_and_ceiling()):
            for name in ("confidence", "seed", "verified", "method"):
                del row[name]
            if pair := against_first.get(row["player"]):
                row["against"] = pair.against
                row["difference"] = Estimate(pair.difference, pair.low, pair.high)
                row["holm_p_value"] = pair.holm_p_value
            yield row


class ComparisonExperiment(Experiment[Comparison]):
    def __init__(
        self,
        layout: Layout,
        rules: Rules,
        players: dict[str, Player],
        all_pairs: bool,
        effort: int | None,
    ) -> None:
        self.layout, self.rules, self.players = layout, rules, players
        rules.tile_set(layout)
        for player in players.values():
            player.check(layout, rules)
        self.effort, self._limit = effort, checked_effort(effort)
        self._used = {name: f"{RESHUFFLES}: {name}" for name in players if rules.reshuffles}
        self.columns = (*players, _CEILING, _UNDECIDED, *self._used.values())
        self.varying_columns = (_CEILING, _UNDECIDED) if rules.reshuffles else ()
        pairs = [(later, earlier) for earlier, later in combinations(players, 2)]
        self._tested = pairs if all_pairs else pairs[: len(players) - 1]

    def question(self) -> dict[str, Any]:
        names = [player.name for player in self.players.values()]
        inputs = {"players": names, "all_pairs": len(self._tested) >= len(names)}
        return {
            **game_question("compare", self.layout, self.rules, **inputs),
            "players": [[name, player.describe()] for name, player in self.players.items()],
            "sees": self.rules.sight,
            "effort": self.effort,
        }

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = self.rules.deals(self.layout, seed, trials, stop)
        results = [
            play_deals(self.layout, self.rules, player.play, deals, seed, trials, stop)
            for player in self.players.values()
        ]
        won, used = map(np.array, zip(*results, strict=True))
        if self.rules.reshuffles:
            return joined([won.T, np.ma.masked_all((len(deals), 2)), used.T], axis=1)
        # A deal that somebody won needs no solving.
        found, unwon = np.full(len(deals), WON), ~won.any(axis=0)
        found[unwon] = Judge(self.layout).verdicts(deals[unwon], self._limit, stop)
        return np.column_stack((*won, found == WON, found == UNDECIDED))

    def estimates(self, tally: Tally, confidence: float) -> dict[str, Estimate]:
        result = self.summarize(tally, 0, confidence)
        rates = result._rates_and_ceiling()
        return {name: Estimate(r.rate, r.low, r.high) for name, r in rates.items()} | {
            f"{pair.player} minus {pair.against}": Estimate(pair.difference, pair.low, pair.high)
            for pair in result.differences
        }

    def summarize(self, tally: Tally, seed: int, confidence: float) -> Comparison:
        trials = tally.trials

        def rate(column: str, undecided: int = 0) -> WinRate:
            won = int(tally.sum(column))
            estimate = proportion(won, trials, confidence, undecided)
            used = self._used.get(column)
            mean = mean_reshuffles(tally, used, self.rules.reshuffles, confidence) if used else None
            return WinRate(won, trials, undecided, *estimate, confidence, seed, mean)

        counts = [discordant(tally, *pair) for pair in self._tested]
        p_values = [mcnemar(*count) for count in counts]
        differences = Results(
            Difference(*pair, *count, *paired_proportions(*count, trials, confidence), p, adjusted)
            for pair, count, p, adjusted in zip(
                self._tested, counts, p_values, holm(p_values), strict=True
            )
        )
        rates = {name: rate(name) for name in self.players}
        ceiling = None if self.rules.reshuffles else rate(_CEILING, tally.undecided())
        return Comparison(rates, differences, ceiling, self.rules.sight, trials, confidence, seed)

    def draw(self, figure: "Figure", tally: Tally, confidence: float) -> None:
        result = self.summarize(tally, 0, confidence)
        heights = len(result.rates) + 3, len(result.differences) + 2
        figure.set_size_inches(8, min(1.6 + 0.24 * sum(heights), 60))
        top, bottom = figure.subplots(2, height_ratios=heights)
        title = label(self.rules.titled(titled(self.layout, label(self.layout.name, 30))), 200)
        facts = f"{tally.trials:,} deals, {100 * confidence:g}% intervals"
        figure.suptitle(f"{title}: {facts}", wrap=True)
        rates = result._rates_and_ceiling().items()
        _draw_rows(top, [(label(name, 30), _dot(r), r.low, r.high, True) for name, r in rates])
        if result.ceiling and not result.ceiling.undecided:
            top.axvline(100 * result.ceiling.rate, color="grey", linestyle="--", linewidth=1)
        top.set(xlabel="deals won (%)", xlim=(-1, 101))
        rows = [
            (
                f"{label(pair.player, 24)} − {label(pair.against, 24)}",
                *(pair.difference, pair.low, pair.high),
                pair.holm_p_value < 1 - confidence,
            )
            for pair in result.differences
        ]
        _draw_rows(bottom, rows)
        bottom.axvline(0, color="grey", linewidth=1)
        bottom.set_xlabel(
            f"difference in percentage points; hollow unless Holm p < {1 - confidence:.2g}"
        )


def _dot(result: WinRate) -> float:
    is_range = is_only_a_range(Estimate(result.rate, result.low, result.high), result.undecided)
    return np.nan if is_range else result.rate


def _draw_rows(axes: "Axes", rows: list[tuple[str, float, float, float, bool]]) -> None:
    """A row is a label, a share with its interval, and whether its dot is filled."""
    for place, (_, value, low, high, filled) in enumerate(rows):
        axes.plot((100 * low, 100 * high), (place, place), color="C0")
        axes.plot(100 * value, place, "o", color="C0", markersize=5, mfc="C0" if filled else "w")
    axes.set_yticks(range(len(rows)), [row[0] for row in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.grid(alpha=0.25)


def compare(
    layout: LayoutSource,
    players: Iterable[PlayerSource] | Mapping[str, PlayerSource],
    deals: int,
    *,
    all_pairs: bool = False,
    effort: int | None = None,
    **options: Unpack[GameOptions],
) -> Comparison:
    """Play the same deals with each player, and test each against the first, or `all_pairs`.

    A mapping gives the players names of your choice. `effort` limits the solver that gives the
    rate of perfect play. The options are `win_rate`'s.
    """
    rules = take_rules(options)
    experiment = ComparisonExperiment(
        rules.layout(layout), rules, _named(players), all_pairs, effort
    )
    return run(experiment, deals, **options)


def _named(players: Iterable[PlayerSource] | Mapping[str, PlayerSource]) -> dict[str, Player]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TazlabError(f"give a list of players, not {quoted(players)}")
    sources = list(players.values() if isinstance(players, Mapping) else players)
    if not 2 <= len(sources) <= MAX_PLAYERS:
        raise TazlabError(f"compare from 2 to {MAX_PLAYERS} players, not {len(sources)}")
    found = [find_player(source) for source in sources]
    names = list(map(str, players)) if isinstance(players, Mapping) else [p.name for p in found]
    taken = _CEILING, _UNDECIDED, "trial", *(f"{RESHUFFLES}: {name}" for name in names)
    for place, name in enumerate(names):
        if name in (*names[:place], *taken):
            raise TazlabError(f"the name {quoted(name)} is taken; each player needs its own")
    return dict(zip(names, found, strict=True))
