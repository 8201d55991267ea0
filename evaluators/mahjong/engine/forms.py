"""Shanten in each winning form apart: standard, seven pairs and thirteen orphans.

It reads the tables with numpy, a column of hands at a time. That is ten times slower than the
kernels of `lookup.py`, but a million hands are done before numba would have loaded.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.tiles.taz import Counts
from ..query import Query
from ..rules import IMPOSSIBLE, SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS
from .classes import FAR
from .tables import FORM_MASK, INDEX_MASK, ORPHAN_PAIRS, PAIRS, tables_if_useful


def shanten_by_form(query: Query) -> dict[str, NDArray[np.int8]]:
    groups, forms = query.checked_groups(), query.rules.forms
    if (tables := tables_if_useful(query)) is None:
        return {form: _by_program(query, groups, form) for form in forms}
    missing = _missing_by_form(tables[0], query.rows, groups)
    return {
        form: np.where(missing[form] < FAR, missing[form].astype(np.int8) - 1, IMPOSSIBLE)
        for form in forms
    }


def _missing_by_form(table: Any, rows: Counts, groups: NDArray[np.int64]) -> dict[str, Counts]:
    by_kind, totals, whole = np.ascontiguousarray(rows.T), 0, 0
    for block in range(table["blocks"]):
        window = by_kind[table["windows"][block] :][: table["width"]]
        word = sum(map(np.take, table["words"][block], window), table["starts"][block])
        totals += word
        whole = table["merged"][whole, table["classes"][word & INDEX_MASK]]
    return {
        STANDARD: table["missing"][groups, whole],
        SEVEN_PAIRS: table["missing_pairs"][groups, totals >> PAIRS & FORM_MASK],
        THIRTEEN_ORPHANS: table["missing_orphans"][groups, totals >> ORPHAN_PAIRS & FORM_MASK],
    }


def _by_program(query: Query, groups: NDArray[np.int64], form: str) -> NDArray[np.int8]:
    from .measures import measure_nearest  # It loads numba.

    alone = query._replace(rules=replace(query.rules, forms=(form,)))
    return measure_nearest(alone, groups).shanten
