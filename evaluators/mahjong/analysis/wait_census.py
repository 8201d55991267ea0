"""One-suit hands by their number of waits."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.io.display import Tabular
from ....framework.tiles.enumeration import count_batches, physical_weights
from ....framework.tiles.taz import Counts, Taz
from ....framework.tiles.tile_set import ONE_SUIT
from ..engine.measures import measure_acceptance
from ..query import make_query
from ..rules import STANDARD, RuleOptions, Rules
from .census import rules_for_size

MAX_HANDS = 5_000_000


@dataclass(frozen=True, eq=False)
class WaitCensus(Tabular):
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

    def _records(self) -> Iterable[object]:
        for waits, hands in self.counts.items():
            yield {"waits": waits, "hands": hands, "physical": self.physical[waits]}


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
    if (total := rules.tile_set.count_by_size(tiles)[tiles]) > MAX_HANDS:
        raise TazlabError(
            f"the {rules.tile_set.name} set has {total:,} hands of {tiles} tiles; "
            f"waits are counted hand by hand, for at most {MAX_HANDS:,}"
        )
    rows = np.concatenate(list(count_batches(rules.tile_set, tiles)))
    weights = physical_weights(rules.tile_set.copies, rows)
    found = measure_acceptance(make_query(rows, None, rules.options()))
    waits = found.accepted.sum(axis=1) * (found.shanten == 0)
    counts = {number: n for number, n in enumerate(np.bincount(waits).tolist()) if n}
    physical = {number: int(weights[waits == number].sum()) for number in counts}
    return WaitCensus(tiles, counts, physical, rules, rows, waits)
