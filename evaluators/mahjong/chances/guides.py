"""The chances that guide simulated play. They are those of the game with discards put back, from
the `chance` network for the usual tiles, or solved on the spot for a small set."""

from collections.abc import Callable
from functools import cache
from math import prod
from typing import NamedTuple, cast

import numpy as np

from ....framework.play.learning.learned import LearnedEvaluator
from ....framework.play.learning.network import chance_from
from ....framework.tiles.enumeration import ways_to_choose
from ....framework.tiles.taz import Counts
from ....framework.tiles.tile_names import LABELS
from ....framework.tiles.tile_set import FOUR_PLAYER
from ...registry import CHANCE, find_evaluator
from ..labels import with_triplets
from ..rules import STANDARD, THIRTEEN_ORPHANS, USUAL_GROUPS, orphan_kinds
from .question import LIVE, WIN, Numbers, OddsQuestion, Reals

MOST_DRAWS = 18
WALL = 123
"""That of a dealt hand."""
ORPHANS = list(orphan_kinds(FOUR_PLAYER))
_ORPHAN_WEIGHTS, _FEW_ORPHANS, _FOR_EACH_MORE = np.repeat([1, 1.2], [6, 7]), 8, 0.05
"""The network counts on thirteen orphans. Where that cannot win, a hand with many kinds of them is
marked down, so that play sheds them, honours first."""
_LEAST_SET = 100
"""The network is no guide to a set with fewer tiles, even of the same kinds."""
_MOST_CELLS = 3_000_000
"""A set is small if its hands, times its kinds, are no more."""


class Guide(NamedTuple):
    chances: Callable[[Counts, int], Reals]
    """Of some hands, with from 1 to `MOST_DRAWS` draws left."""
    tiles: Counts
    """It takes all of these that are outside a hand to be unseen."""
    is_solved: bool
    """Whether it is exact for the player's goal. The network knows only the chance of a win."""


def guide_for(question: OddsQuestion, goal: str, draws: int) -> Guide | None:
    rules, tiles = question.concealed.rules, question.rules.tile_set
    groups = cast(int, rules.groups)
    is_usual = tiles.labels == LABELS and tiles.size >= _LEAST_SET and STANDARD in rules.forms
    if is_usual and groups <= USUAL_GROUPS:
        has_orphans = groups == USUAL_GROUPS and THIRTEEN_ORPHANS in rules.forms

        def chances(hands: Counts, left: int) -> Reals:
            whole = with_triplets(hands, USUAL_GROUPS - groups)
            log_odds = _network().log_odds(whole, range(left, left + 1))
            found = chance_from(log_odds[:, 0].astype(float))
            if has_orphans:
                return found
            kinds = (whole[:, ORPHANS] > 0) @ _ORPHAN_WEIGHTS
            return found * _FOR_EACH_MORE ** (kinds - _FEW_ORPHANS).clip(0)

        return Guide(chances, np.full(tiles.kinds, 4, np.uint8), is_solved=False)
    copies, size = (question.concealed.rows[0] + question.unseen).tolist(), 3 * groups + 1
    cells = ways_to_choose(copies, size + 1, False)[0][size + 1] * len(copies)
    if 0 < cells <= _MOST_CELLS and prod(most + 1 for most in copies) < 2**63:
        return _solved(question, goal, size, min(draws, MOST_DRAWS))
    return None


def chances_of_steps(rates: Reals, draws: int) -> Reals:
    """The chance of making 0, 1, 2... steps in time, given each one's chance a draw, last first."""
    chances = np.eye(len(rates) + 1)[0]
    for _ in range(draws):
        chances[1:] -= rates * np.diff(chances)
    return chances


@cache
def _network() -> LearnedEvaluator:
    return cast(LearnedEvaluator, find_evaluator(CHANCE))


def _solved(question: OddsQuestion, goal: str, size: int, draws: int) -> Guide:
    """Backward induction over every hand. A hand's code has its counts as digits."""
    tiles = question.concealed.rows[0] + question.unseen
    bases = tiles.astype(np.int64) + 1
    places = bases.cumprod() // bases
    codes, full_codes = (_codes(tiles, places, each) for each in (size, size + 1))
    hands = (codes[:, None] // places % bases).astype(np.uint8)
    found, outside = question.measure(hands), np.ascontiguousarray((tiles - hands).T)
    # Each is by kind. A last row is worth nothing for what is no discard, and 1 for the goal.
    drawn = np.where(outside, full_codes.searchsorted(codes + places[:, None]), len(full_codes))
    kept = np.full((len(tiles), len(full_codes) + 1), len(codes))
    np.put_along_axis(kept, drawn, np.arange(len(codes)), axis=1)
    is_ready, ends = found.shanten == 0, found.accepted.T & (found.shanten == (goal != WIN))
    reached = is_ready & (goal != WIN) & (found.accepted.T & (outside > 0)).any(axis=0)
    drawn[ends & (goal != LIVE)] = -1
    table = [reached.astype(np.float32)]
    for _ in range(draws - 1):
        best = np.append(table[-1], np.float32(0)).take(kept).max(axis=0)
        best[-1] = 1
        later = (best.take(drawn) * outside).sum(axis=0) / np.float32(tiles.sum() - size)
        table.append(np.maximum(later, reached))
    return Guide(lambda rows, left: table[left][codes.searchsorted(rows @ places)], tiles, True)


def _codes(tiles: Counts, places: Numbers, size: int) -> Numbers:
    """Those of all the hands of a size, in order."""
    codes, lacking, rest = np.zeros(1, np.int64), np.array([size]), int(tiles.sum())
    for most, place in zip(tiles[::-1].tolist(), places[::-1], strict=True):
        counts, rest = np.arange(most + 1), rest - most
        codes, lacking = codes[:, None] + place * counts, lacking[:, None] - counts
        fits = (lacking >= 0) & (lacking <= rest)
        codes, lacking = codes[fits], lacking[fits]
    return codes
