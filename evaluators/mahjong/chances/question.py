"""The input of the mahjong odds: a hand and the tiles seen, checked and turned into arrays."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.tiles.taz import Counts
from ....framework.tiles.tile_names import RED_FIVES
from ..engine.nearest import goal_of
from ..engine.tables import tables_for, tables_if_small
from ..hand import Hand, as_hand
from ..labels import labels_of
from ..query import Tiles, make_query
from ..rules import STANDARD, RuleOptions, Rules, make_rules
from .outset import Outset


class OddsQuestion(NamedTuple):
    rules: Rules
    hand: Hand
    outset: Outset
    discards: list[str]
    """A held tile of each kind, red only if no other is; none for a hand that is about to draw."""
    firsts: Counts
    """The hand after each of them, or the hand itself."""
    reds: NDArray[np.int64]
    """The red fives in each of those."""


def read_question(hand: Tiles, seen: Tiles | None, options: RuleOptions) -> OddsQuestion:
    query = make_query(hand, seen, options)
    if not query.single:
        raise TazlabError(f"odds takes one hand at a time, not a batch of {len(query.rows)}")
    groups, held = int(query.checked_groups()[0]), query.rows[0].copy()
    size, melds = int(held.sum()), 0 if query.melds is None else int(query.melds[0])
    if size <= 3 * groups:
        raise TazlabError(
            f"odds needs a whole hand of {3 * groups + 1} or {3 * groups + 2} tiles, not {size}"
        )
    # With the groups fixed, a hand that is one tile short has a shanten too.
    forms = tuple(form for form in query.rules.forms if form == STANDARD or not melds)
    concealed = replace(query.rules, forms=forms, groups=groups)
    limits, goal = make_query(hand, None, options).limits.copy(), goal_of(concealed, groups)
    tables = tables_if_small(concealed, limits.tobytes())
    if tables is None:
        tables = tables_for(make_rules())[:0]
    scratch = np.empty(goal.scratch, np.int64), np.empty(len(held), np.bool_)
    outset = Outset(held, query.available - held, tables, goal, limits, groups, *scratch)
    tiles = as_hand(hand, query.rules.tile_set)
    if size % 3 == 1:
        reds = np.array([red_set(labels_of(tiles))])
        return OddsQuestion(query.rules, tiles, outset, [], held[None, :], reds)
    # Of two fives the plain one comes last, and so stands for its kind.
    discards = dict(zip(tiles, labels_of(tiles), strict=True))
    question = OddsQuestion(query.rules, tiles, outset, [], held[None, :], np.zeros(0, np.int64))
    return with_discards(question, list(discards.values()))


def with_discards(question: OddsQuestion, discards: list[str]) -> OddsQuestion:
    """The same question, about these held tiles."""
    hand, held = question.hand, question.outset.held
    kinds = [question.rules.tile_set.kind(tile) for tile in discards]
    firsts = held - np.eye(len(held), dtype=np.uint8)[kinds]
    all_reds = red_set(labels_of(hand))
    reds = np.array([all_reds & ~red_set([tile]) for tile in discards])
    return question._replace(discards=discards, firsts=firsts, reds=reds)


def red_set(tiles: Iterable[str]) -> int:
    """The red fives among some tiles, a bit for each."""
    labels = set(tiles)
    return sum(1 << bit for bit, red in enumerate(RED_FIVES) if red in labels)
