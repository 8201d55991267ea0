"""`graded_deals`: many deals of a seed, each with a solution and a player's chance of winning."""

from collections.abc import Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from typing import Any, Unpack

import numpy as np

from ...framework.errors import whole_number
from ...framework.experiments.stats.estimates import DEFAULT_CONFIDENCE, proportion
from ...framework.io.progress import Progress
from ...framework.jit.stop import StopFlag, interruptible
from ...framework.jit.threads import worker_count
from ..deal import Deal
from ..dealing.deals import checked_trial, random_deals
from ..dealing.rules import RuleKeywords, Rules, rules_of
from ..env.loop import play_deals
from ..formats.plain_json import document
from ..formats.reader import LayoutSource
from ..players.game import numbered_by_name
from ..players.names import PlayerSource, find_player
from ..players.own import OwnPlayer
from ..players.player import Player
from ..solver import checked_effort, find_solution

DEFAULT_GAMES = 402
"""The fewest for which every 95% interval is within 5 percentage points of its middle."""
MAX_GAMES = 100_000
MAX_DEALS, MAX_TILES = 10_000, 2_000_000
"""So that a file of them can always be read back."""


def graded_deals(
    layout: LayoutSource,
    count: int,
    seed: int,
    *,
    first: int = 0,
    player: PlayerSource | None = None,
    games: int = DEFAULT_GAMES,
    effort: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **keywords: Unpack[RuleKeywords],
) -> list[dict[str, Any]]:
    """The deals of a seed from number `first` on, each as a dictionary of JSON's own values.

    With a player, `rate`, `low` and `high` are those of `win_rate(deal, games, seed=seed)`.
    `effort` limits the search for each solution. The keywords are those of `Rules`.
    """
    rules, (seed, first) = rules_of(keywords), checked_trial(seed, first)
    layout, threads = rules.layout(layout), worker_count(workers)
    count = whole_number(count, "the number of deals", 1, min(MAX_DEALS, MAX_TILES // len(layout)))
    games = whole_number(games, "the number of games", 1, MAX_GAMES)
    limit = checked_effort(effort)
    found = None if player is None else find_player(player)
    if found:
        found.check(layout, rules)
    if isinstance(found, OwnPlayer):
        threads = 1  # It might seed a generator that threads share.
    rows = random_deals(layout, count, seed, first=first, rules=rules)

    def record(stop: StopFlag, row: int) -> dict[str, Any]:
        deal = rules.named(layout, rows[row])
        solution = find_solution(deal, False, limit, stop)
        return {
            "seed": seed,
            "index": first + row,
            "dealer": rules.dealer.name,
            "winnable": solution.winnable if solution.decided else None,
            **(_grade(deal, found, rules, games, seed, stop) if found else {}),
            **document(deal),
            "faces": _with_bonus_tiles(deal.faces),
            "solution": [list(move) for move in solution.moves] if solution.moves else None,
        }

    def records(stop: StopFlag) -> list[dict[str, Any]]:
        done: list[dict[str, Any]] = []
        with ThreadPoolExecutor(threads) as pool:
            for each in pool.map(partial(record, stop), range(count)):
                if stop[0]:
                    break
                done.append(each)
                if progress:
                    progress(len(done), count)
        return done

    return interruptible(records)


def _grade(
    deal: Deal, player: Player, rules: Rules, games: int, seed: int, stop: StopFlag
) -> dict[str, Any]:
    copies = np.tile(numbered_by_name(deal, rules.tiles), (games, 1))
    won = play_deals(deal.layout, rules, player.play, copies, seed, range(games), stop).won
    rate, low, high = proportion(int(won.sum()), games, DEFAULT_CONFIDENCE)
    return {"player": player.name, "games": games, "rate": rate, "low": low, "high": high}


def _with_bonus_tiles(faces: tuple[Hashable, ...]) -> list[Hashable]:
    """The flowers as flower1 to flower4, in the order of the tiles, and the seasons likewise."""
    numbers: dict[Hashable, Iterator[str]] = {"flower": cycle("1234"), "season": cycle("1234")}
    return [f"{face}{next(numbers[face])}" if face in numbers else face for face in faces]
