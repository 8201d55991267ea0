"""`tune`: fitting the weights of a player's rules of thumb to a layout, by policy gradient.

The weights climb the natural gradient of an exploring player's win rate. That is a regression of
winning on how far the moves picked stood out in each score.
"""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError, whole_number
from ...framework.experiments.failures import Interrupted, RunFailed
from ...framework.experiments.options import RunOptions, checked_options
from ...framework.experiments.store.result_file import read_result
from ...framework.experiments.workers.chunks import outcomes_in_order
from ...framework.experiments.workers.pools import open_pool
from ...framework.io.display import Tabular
from ...framework.jit.stop import StopFlag
from ...framework.rng.seeds import FIRST_PILOT_TRIAL, checked_seed
from ..dealing.rules import Rules, take_rules
from ..env.loop import play_deals
from ..formats.reader import LayoutSource
from ..layout import Layout
from ..questions import GameOptions
from ..solver import checked_effort
from .comparison import Comparison, compare
from .explorer import Explorer
from .scores import SCORES

DEFAULT_GAMES = 300_000
LEAST_GAMES, MOST_GAMES = 200, 10_000_000
# A round's share of the games, and its step in standard deviations of a game's log odds.
_ROUNDS = [(0.01, 1.5)] * 14 + [(0.035, 0.6)] * 14 + [(0.0925, 0.3)] * 4
# With fewer wins or losses than this, a round learns from the number of moves made.
_FEW = 10


@dataclass(frozen=True)
class Tuning(Tabular):
    player: str
    """A name that plays with the fitted weights, wherever a player is named."""
    weights: dict[str, float]
    games: int
    comparison: Comparison
    """Of `fitted` with `safe` and `tuned`, on deals that the fit never saw."""

    def _records(self) -> Iterable[object]:
        return ({"rule": rule, "weight": weight} for rule, weight in self.weights.items())


@dataclass(frozen=True)
class _Round:
    """Games for the workers to play. An exact tally of them would cost more than the games."""

    layout: Layout
    rules: Rules
    weights: dict[str, float]
    columns = (*SCORES, "moves", "won")
    least_chunk = 1

    def outcomes(self, seed: int, trials: range, stop: StopFlag) -> NDArray[Any]:
        deals = self.rules.deals(self.layout, seed, trials, stop)
        explorer = Explorer(self.weights, trials)
        won = play_deals(self.layout, self.rules, explorer.play, deals, seed, trials, stop).won
        return np.column_stack((explorer.notes, won))


def _direction(outcomes: NDArray[np.float64]) -> NDArray[np.float64]:
    """The best change of the weights that is one standard deviation long."""
    moves, won = outcomes[:, -2:].T
    goal = won if _FEW <= won.sum() <= len(won) - _FEW else moves
    covariance = np.cov(outcomes[:, :-2], goal, rowvar=False)
    spread, gains = covariance[:-1, :-1], covariance[:-1, -1]
    # The ridge holds back the scores that say the same thing on this layout.
    direction = np.linalg.solve(spread + np.diag(1e-3 * spread.diagonal() + 1e-6), gains)
    length = np.sqrt(max(direction @ spread @ direction, 0))
    return direction / length if length > 1e-9 else 0 * direction


def _fitted(
    layout: Layout, rules: Rules, games: int, seed: int, options: RunOptions
) -> dict[str, float]:
    weights, played, get = np.zeros(len(SCORES)), 0, options.get
    for share, step in _ROUNDS:
        experiment, rows = (
            _Round(layout, rules, dict(zip(SCORES, weights.tolist(), strict=True))),
            [],
        )
        first = FIRST_PILOT_TRIAL + played
        trials = range(first, first + round(share * games))
        pool = open_pool(experiment, get("workers"), get("scheduler"), get("executor"))
        with contextlib.closing(pool):
            for chunk in filter(None, outcomes_in_order(experiment, pool, seed, trials)):
                rows.append(chunk.rows)
                played += len(chunk.rows)
                if callable(report := get("progress")):
                    report(min(played, games), games)
        # Rounding keeps one machine's last digits from growing into other weights.
        weights = np.round(weights + step * _direction(np.concatenate(rows)), 4)
    rounded = (float(f"{weight:.3g}") for weight in weights)
    return {score: weight for score, weight in zip(SCORES, rounded, strict=True) if weight}


def _seed_of(options: RunOptions) -> int:
    """A result file resumes only with the weights that its own seed gives."""
    seed, out = options.get("seed"), options.get("out")
    if seed is None and out is not None:
        with contextlib.suppress(TazlabError):  # The run itself reports a file that is no result.
            seed = read_result(out).seed
    return checked_seed(seed)


def tune(
    layout: LayoutSource,
    games: int = DEFAULT_GAMES,
    deals: int = 20_000,
    *,
    effort: int | None = 10_000,
    **options: Unpack[GameOptions],
) -> Tuning:
    """Fit the weights in `games` games, and then `compare` them on `deals` others.

    `out`, `csv` and `plot` are the comparison's, and `effort` limits its ceiling's solver.
    """
    rules = take_rules(options)
    layout = rules.layout(layout)
    rules.tile_set(layout)
    games = whole_number(games, "the number of games to fit on", LEAST_GAMES, MOST_GAMES)
    whole_number(deals, "the number of deals", 1, FIRST_PILOT_TRIAL)
    checked_effort(effort)
    checked_options(options)  # Before the fit, and not after it.
    options["seed"] = seed = _seed_of(options)
    weights = _fitted(layout, rules, games, seed, options)
    name = ",".join(["safe", *(f"{score}={weight:g}" for score, weight in weights.items())])
    players = {"safe": "safe", "tuned": "tuned", "fitted": name}
    options["rules"] = rules
    try:
        comparison = compare(layout, players, deals, all_pairs=True, effort=effort, **options)
    except (Interrupted, RunFailed) as stop:
        stop.result = stop.result and Tuning(name, weights, games, stop.result)
        raise
    return Tuning(name, weights, games, comparison)
