"""One-suit hands by their number of waits."""

from dataclasses import dataclass, field
from math import comb
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.tiles.taz import Counts, Taz
from ....framework.tiles.tile_set import ONE_SUIT
from ..engine.measures import measure_acceptance
from ..query import make_query
from ..rules import STANDARD, RuleOptions, Rules
from .census import rules_for_size

MAX_HANDS = 5_000_000


@dataclass(frozen=True, eq=False)
class WaitCensus:
    """Hands by the number of kinds that they wait on; those that are not ready have 0."""

    tiles: int
    counts: dict[int, int]
    """Distinct multisets."""
    physical: dict[int, int]
    rules: Rules
    _rows: Counts = field(repr=False)
    _waits: NDArray[np.intp] = field(repr=False)

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    def hands(self, waits: int) -> list[Taz]:
        """The hands with so many waits."""
        return Taz.from_batch(self.rules.tile_set, self._rows[self._waits == waits])


def wait_census(tiles: int = 13, **options: Unpack[RuleOptions]) -> WaitCensus:
    """Count the waits of every hand of 3n+1 tiles. The default is one suit and the standard form.

    >>> wait_census(13).hands(9)
    [<Taz 1112345678999m>]
    """
    if options.get("tile_set") is None:
        options["tile_set"] = ONE_SUIT
    if options.get("forms") is None:
        options["forms"] = STANDARD
    rules, groups = rules_for_size(tiles, options)
    if tiles != 3 * groups + 1:
        raise TazlabError(
            f"a hand of {groups} groups waits with {3 * groups + 1} tiles, not {tiles}"
        )
    copies = tuple(rules.tile_set.copies.tolist())
    if (total := rules.tile_set.count_by_size(tiles)[tiles]) > MAX_HANDS:
        raise TazlabError(
            f"the {rules.tile_set.name} set has {total:,} hands of {tiles} tiles; "
            f"waits are counted hand by hand, for at most {MAX_HANDS:,}"
        )
    rows, weights = _all_hands(copies, tiles)
    found = measure_acceptance(make_query(rows, None, rules.options()))
    waits = found.accepted.sum(axis=1) * (found.shanten == 0)
    counts = {number: n for number, n in enumerate(np.bincount(waits).tolist()) if n}
    physical = {number: int(weights[waits == number].sum()) for number in counts}
    return WaitCensus(tiles, counts, physical, rules, rows, waits)


def _all_hands(copies: tuple[int, ...], tiles: int) -> tuple[Counts, NDArray[np.object_]]:
    """Every multiset of `tiles` tiles, and the number of physical hands that it stands for."""
    rows, sizes = np.zeros((1, len(copies)), np.uint8), np.zeros(1, np.intp)
    weights = np.ones(1, object)
    for kind, limit in enumerate(copies):
        choices = np.arange(min(limit, tiles), -1, -1)
        left = tiles - sizes[:, None] - choices
        origins, chosen = np.nonzero((left >= 0) & (left <= sum(copies[kind + 1 :])))
        rows, sizes = rows[origins], sizes[origins] + choices[chosen]
        rows[:, kind] = choices[chosen]
        ways = np.array([comb(limit, held) for held in choices.tolist()], object)
        weights = weights[origins] * ways[chosen]
    return rows, weights
