"""A census of hands by their number of waits: the kinds of tile that would complete them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ....framework.analysis.exhaustion import map_tazs
from ....framework.errors import TazlabError
from ....framework.io.display import Tabular
from ....framework.symmetry.classes import Classes
from ....framework.symmetry.families import symmetry_of
from ....framework.tiles.enumeration import Weighting, count_tazs
from ....framework.tiles.taz import Counts, Taz
from ....framework.tiles.tile_set import ONE_SUIT
from ..engine.measures import measure_acceptance, measure_shanten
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
        """The hands with so many waits. Past 5 million hands in all, one of each symmetry class."""
        if waits == 0 and self.total > MAX_HANDS:
            raise TazlabError("the hands that are not ready are too many to list")
        return Taz.from_batch(self.rules.tile_set, self._rows[self._waits == waits])

    @property
    def examples(self) -> dict[int, Taz]:
        """One hand for each number of waits."""
        rows = (self._rows[np.argmax(self._waits == waits)] for waits in self.counts)
        return {
            waits: Taz(self.rules.tile_set, row)
            for waits, row in zip(self.counts, rows, strict=True)
        }

    def _records(self) -> Iterable[object]:
        for waits, example in self.examples.items():
            counts = {"hands": self.counts[waits], "physical": self.physical[waits]}
            yield {"waits": waits, **counts, "example": example}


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
    tile_set = rules.tile_set
    keeps_all = count_tazs(tile_set, tiles) <= MAX_HANDS

    def with_waits(some: Classes) -> tuple[Any, ...]:
        query = make_query(some.rows, None, rules.options())
        is_ready, waits = measure_shanten(query) == 0, np.zeros(len(some.rows), np.intp)
        if len(ready := np.flatnonzero(is_ready)):
            waits[ready] = measure_acceptance(query.take(ready)).accepted.sum(axis=1)
        kept = is_ready | keeps_all
        kept[is_ready.argmin()] = True  # As an example of a hand that is not ready.
        return waits[kept], *(column[kept] for column in some)

    symmetry = symmetry_of(tile_set, mirror=True)
    found = map_tazs(with_waits, tile_set, tiles, symmetry, MAX_HANDS, weighted=True, workers=None)
    waits, rows, tazs, weights = map(np.concatenate, zip(*found, strict=True))

    def by_waits(each: Any, weighting: Weighting) -> dict[int, int]:
        ready = {n: int(each[waits == n].sum()) for n in np.unique(waits[waits > 0]).tolist()}
        others = count_tazs(tile_set, tiles, weighting) - sum(ready.values())
        return {0: others, **ready} if others else ready

    return WaitCensus(
        tiles, by_waits(tazs, "distinct"), by_waits(weights, "physical"), rules, rows, waits
    )
