"""The input of the mahjong odds: a hand and the tiles seen, checked and turned into arrays."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....framework.errors import TazlabError
from ....framework.tiles.taz import Counts
from ..engine.tables import tables_for, tables_if_small
from ..query import Tiles, make_query
from ..rules import STANDARD, RuleOptions, Rules
from .moves import Outset


class OddsQuestion(NamedTuple):
    rules: Rules
    outset: Outset
    discards: list[int]
    """The kinds that can be discarded; none for a hand that is about to draw."""
    firsts: Counts
    """The hand after each of them, or the hand itself."""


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
    # With the groups fixed, the tables also value a hand that is one tile short.
    forms = tuple(form for form in query.rules.forms if form == STANDARD or not melds)
    concealed = replace(query.rules, forms=forms, groups=groups)
    limits = make_query(hand, None, options).limits
    tables = tables_if_small(concealed, limits.tobytes())
    if tables is None:
        tables_for(concealed)  # It raises, and states the limits, unless the melds are the cause.
        raise TazlabError("the tables cannot count these melds; use the concealed-only meld rule")
    outset = Outset(tables, held, query.available - held)
    if size % 3 == 1:
        return OddsQuestion(query.rules, outset, [], held[None, :])
    discards = np.flatnonzero(held)
    firsts = held - np.eye(len(held), dtype=np.uint8)[discards]
    return OddsQuestion(query.rules, outset, discards.tolist(), firsts)
