"""Shanten and accepted kinds of a batch of hands, by table look-up or by the dynamic program."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.errors import TazlabError
from ....framework.tiles.taz import Counts
from ..query import Query
from ..rules import RuleOptions, make_rules
from .batch_lookup import ROWS_IN_A_SWEEP, look_up_usual_shanten
from .lookup import NO_HAND, look_up_acceptance, look_up_shanten, look_up_wide_shanten
from .nearest import find_nearest, goal_of
from .tables import ROWS_WORTH_NEW_TABLES, Tables, tables_if_small, tables_if_useful
from .wilds import Found, nearest_with_wilds

# Work is cut into slices of well under a second, so that Ctrl-C is heard.
_LOOK_UPS_IN_A_SLICE = 1 << 20
_STEPS_IN_A_SLICE = 1 << 22


class Measures(NamedTuple):
    shanten: NDArray[np.int8]
    accepted: NDArray[np.bool_]
    copies: NDArray[np.int32]


def measure_wide_shanten(rows: Any, options: RuleOptions) -> NDArray[np.int8] | None:
    """A large batch of numpy's default integers. With None, the usual way finds any error."""
    if len(rows) < ROWS_WORTH_NEW_TABLES or not rows.flags.carray:
        return None
    rules = make_rules(**options)
    tables = (
        None if rules.tile_set.wilds else tables_if_small(rules, rules.tile_set.copies.tobytes())
    )
    if tables is None or rows.shape[1] != rules.tile_set.kinds:
        return None
    values, counts = np.empty(len(rows), np.int8), np.empty(rows.shape[1], np.uint8)
    for start in range(0, len(rows), _LOOK_UPS_IN_A_SLICE):
        part = slice(start, start + _LOOK_UPS_IN_A_SLICE)
        look_up_wide_shanten(tables, rows[part], counts, values[part])
    return None if values.min() == NO_HAND else values


def measure_shanten(query: Query) -> NDArray[np.int8]:
    tables = tables_if_useful(query)
    if tables is None:
        return measure_nearest(query, query.checked_groups()).shanten
    values = np.empty(len(query.rows), np.int8)
    by_trios = tables[0]["usual_shape"] and len(values) >= ROWS_WORTH_NEW_TABLES
    _look_up(_look_up_by_trios if by_trios else look_up_shanten, tables, query, values)
    return values


def _look_up_by_trios(tables: Tables, rows: Counts, shanten: NDArray[np.int8]) -> None:
    trios = np.empty(ROWS_IN_A_SWEEP * rows.shape[1], np.uint8)
    merged = tables[0]["merged_bytes" if tables[0]["few_classes"] else "merged"]
    look_up_usual_shanten(tables, merged, rows.ravel(), trios, shanten)


def measure_acceptance(query: Query) -> Measures:
    """For hands that have room to draw."""
    tables = tables_if_useful(query)
    if tables is None:
        return measure_nearest(query, _groups_with_room(query))
    size = len(query.rows)
    found = Measures(
        np.empty(size, np.int8), np.empty(query.rows.shape, np.bool_), np.empty(size, np.int32)
    )
    _look_up(look_up_acceptance, tables, query, *found)
    if query.available is query.limits:
        return found
    return found._replace(copies=_unseen_copies(query, found.accepted))


def _look_up(
    kernel: Callable[..., None], tables: Tables, query: Query, *results: NDArray[Any]
) -> None:
    for start in range(0, len(query.rows), _LOOK_UPS_IN_A_SLICE):
        part = slice(start, start + _LOOK_UPS_IN_A_SLICE)
        kernel(tables, query.rows[part], *(result[part] for result in results))
    if results[0].min(initial=0) == NO_HAND:
        find_fault = _groups_with_room if kernel is look_up_acceptance else Query.checked_groups
        find_fault(query)
        raise TazlabError("the counts changed while they were being read")


def _groups_with_room(query: Query) -> NDArray[np.int64]:
    groups, sizes = query.checked_groups(), query.sizes()
    if (full := sizes == 3 * groups + 2).any():
        row = int(full.argmax())
        raise TazlabError(
            f"{query.where(row)}{sizes[row]} tiles must discard before they draw; ask for discards"
        )
    return groups


def measure_nearest(query: Query, groups: NDArray[np.int64]) -> Measures:
    """For checked counts of any size, by the dynamic program."""
    found = (
        nearest_with_wilds(query, groups, _nearest) if query.has_wilds else _nearest(query, groups)
    )
    return Measures(*found, _unseen_copies(query, found[1]))


def _nearest(query: Query, groups: NDArray[np.int64]) -> Found:
    rows, tiles, most = query.rows, query.rules.tile_set, int(groups.max(initial=0))
    values, accepted = np.empty(len(rows), np.int8), np.empty(rows.shape, np.bool_)
    limits = np.broadcast_to(query.limits, rows.shape)
    goal = goal_of(query.rules, most)
    fixed = goal, np.empty(goal.scratch, np.int64)
    step = max(1, _STEPS_IN_A_SLICE // (tiles.kinds * (tiles.kinds // 64 + 1) * (most + 1) ** 2))
    for start in range(0, len(rows), step):
        part = slice(start, start + step)
        find_nearest(
            rows[part], limits[part].copy(), groups[part], *fixed, values[part], accepted[part]
        )
    return values, accepted


def _unseen_copies(query: Query, accepted: NDArray[np.bool_]) -> NDArray[np.int32]:
    return ((query.available - query.rows) * accepted).sum(axis=1, dtype=np.int32)
