"""Shanten of many hands by table look-up, for sets of the usual shape.

One sweep, which the compiler vectorizes, turns every three neighbouring counts into a byte. A suit
then takes three words in place of nine. As in `lookup.py`, any bytes are safe.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import prefetch
from ....framework.jit.kernel import kernel
from ....framework.tiles.taz import Counts
from .lookup import shanten_from
from .tables import INDEX_MASK, TRIO_BASE, Tables

KINDS = 34
ROWS_IN_A_SWEEP = 128


@kernel
def _sweep(counts: Counts, trios: Counts) -> None:
    seconds, thirds, cap = counts[1:], counts[2:], np.uint8(TRIO_BASE - 1)
    for at in range(len(thirds)):
        first, second, third = min(counts[at], cap), min(seconds[at], cap), min(thirds[at], cap)
        trios[at] = (first * TRIO_BASE + second) * TRIO_BASE + third


@kernel(forceinline=True)
def _word(table: Any, trios: Counts, row: int, block: int) -> int:
    """As `block_word`."""
    at, words = row * KINDS + min(9 * block, KINDS - 9), table.trio_words
    return (
        words[block, 0, trios[np.uint64(at)]]
        + words[block, 1, trios[np.uint64(at + 3)]]
        + words[block, 2, trios[np.uint64(at + 6)]]
    )


@kernel(forceinline=True)
def _class_of_both(table: Any, merged: Any, left: int, right: int) -> int:
    return merged[table.classes[left & INDEX_MASK], table.classes[right & INDEX_MASK]]


@kernel
def look_up_usual_shanten(
    tables: Tables, merged: NDArray[Any], counts: Counts, trios: Counts, shanten: NDArray[np.int8]
) -> None:
    """`counts` is all the rows end to end, and `trios` is scratch for one sweep."""
    table = tables[0]
    for start in range(0, len(shanten), ROWS_IN_A_SWEEP):
        values = shanten[start : start + ROWS_IN_A_SWEEP]
        _sweep(counts[start * KINDS : (start + len(values)) * KINDS], trios)
        next_sweep = np.int64(counts.ctypes.data) + (start + ROWS_IN_A_SWEEP) * KINDS
        for row in range(len(values)):
            prefetch(next_sweep + row * KINDS)
            m, p = _word(table, trios, row, 0), _word(table, trios, row, 1)
            s, z = _word(table, trios, row, 2), _word(table, trios, row, 3)
            whole = merged[_class_of_both(table, merged, m, p), _class_of_both(table, merged, s, z)]
            values[row] = shanten_from(table, int(whole), m + p + s + z)
