"""The input of the mahjong odds: a hand and the tiles seen, checked and turned into arrays."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.tiles.taz import Counts
from ....framework.tiles.tile_names import RED_FIVES
from ..engine.measures import Measures, measure_acceptance
from ..hand import Hand, as_hand
from ..labels import held_tiles, labels_of
from ..query import Query, Tiles, make_query
from ..rules import STANDARD, THIRTEEN_ORPHANS, RuleOptions, Rules

Numbers = NDArray[np.intp]
Reals = NDArray[np.float64]
Flags = NDArray[np.bool_]

WIN, READY, LIVE = GOALS = "win", "ready", "live"
FIVES = np.array([4, 13, 22])
RED_BITS = np.array([1, 2, 4])
"""A set of red fives is a number with a bit for each."""


class OddsQuestion(NamedTuple):
    rules: Rules
    hand: Hand
    unseen: Counts
    concealed: Query
    """Any tiles in the place of the concealed ones. Its shanten ignores the tiles seen."""
    discards: list[str]
    """The held tiles that are asked about; none for a hand that is about to draw."""

    def measure(self, hands: Counts) -> Measures:
        """The shanten and acceptance of hands of up to 3n+1 tiles."""
        return measure_acceptance(self.concealed._replace(rows=hands))

    def first_hands(self) -> tuple[Counts, Numbers]:
        """The hand after each discard, or else the hand itself; and the red fives of each."""
        held, reds = self.concealed.rows, red_set(labels_of(self.hand))
        if not self.discards:
            return held.copy(), np.array([reds])
        kinds = np.array([self.rules.tile_set.kind(tile) for tile in self.discards])
        hands = without(held, np.zeros_like(kinds), kinds)
        return hands, np.array([reds & ~red_set([tile]) for tile in self.discards])

    def giving_up_orphans(self) -> Self | None:
        """The same without thirteen orphans, if that is nearer than every other form."""
        rules = self.concealed.rules
        forms = tuple(form for form in rules.forms if form != THIRTEEN_ORPHANS)
        if forms in ((), rules.forms):
            return None
        other = self._replace(concealed=self.concealed._replace(rules=replace(rules, forms=forms)))
        hands = self.first_hands()[0]
        return other if any(self.measure(hands).shanten < other.measure(hands).shanten) else None


def read_question(hand: Tiles, seen: Tiles | None, options: RuleOptions) -> OddsQuestion:
    query = make_query(hand, seen, options)
    if not query.single:
        raise TazlabError(f"odds takes one hand at a time, not a batch of {len(query.rows)}")
    groups, size = int(query.checked_groups()[0]), int(query.rows.sum())
    if size <= 3 * groups:
        raise TazlabError(
            f"odds needs a whole hand of {3 * groups + 1} or {3 * groups + 2} tiles, not {size}"
        )
    # With the groups fixed, a hand that is one tile short has a shanten too.
    forms = tuple(form for form in query.rules.forms if form == STANDARD or query.melds is None)
    fixed = replace(query.rules, forms=forms, groups=groups)
    limits = make_query(hand, None, options).limits
    concealed = Query(fixed, query.rows, None, limits, limits, accurate=False, single=False)
    tiles = as_hand(hand, query.rules.tile_set)
    discards = list(held_tiles(tiles).values()) if size % 3 == 2 else []
    return OddsQuestion(query.rules, tiles, query.available - query.rows[0], concealed, discards)


def without(counts: Counts, rows: Numbers, kinds: Numbers) -> Counts:
    """Some rows, each less one tile of its kind."""
    less = counts.take(rows, axis=0)
    less.reshape(-1)[np.arange(0, less.size, less.shape[1]) + kinds] -= 1
    return less


def red_set(tiles: Iterable[str]) -> int:
    labels = set(tiles)
    return sum(1 << bit for bit, red in enumerate(RED_FIVES) if red in labels)


def reds_kept(hands: Counts, reds: Numbers) -> Numbers:
    """A plain five is discarded before a red one, since it is never worth more."""
    return reds & (hands[:, FIVES] > 0) @ RED_BITS
