"""Shanten and acceptance by table look-up.

Counts must have one byte for each kind of the set. Any bytes are safe: what is no hand under the
tables' rules gives `NO_HAND`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import CACHE_LINE, prefetch
from ....framework.jit.kernel import kernel
from ....framework.tiles.taz import Counts
from ..rules import IMPOSSIBLE
from .classes import FAR
from .special_forms import seven_pairs, thirteen_orphans
from .tables import (
    BOTH_FORMS_MASK,
    FORM_MASK,
    INDEX_MASK,
    ORPHAN_PAIRS,
    PAIRS,
    SIZE,
    SIZE_MASK,
    Tables,
)

NO_HAND = -128
_BYTES_AHEAD = 4096


@kernel(forceinline=True)
def block_word(table: Any, counts: Counts, block: int) -> int:
    """The sum of a block's words. Its low bits are the block's place in `table.classes`."""
    first, word = np.int64(table.windows[block]), table.starts[block]
    if table.width == 9:  # Spelt out, so that the usual loop is unrolled.
        for slot in range(9):
            word += table.words[block, slot, counts[first + slot]]
    else:
        for slot in range(table.width):
            word += table.words[block, slot, counts[first + slot]]
    return word


@kernel(forceinline=True)
def _draws_that_help(table: Any, counts: Counts, block: int, index: int, missing: Counts) -> int:
    """A bit for each kind of a block whose draw lowers `missing`, which is indexed by class."""
    first, width, total = np.int64(table.windows[block]), np.int64(table.width), 0
    if width == 9:
        for slot in range(9):
            drawn = index + table.steps[block, slot, counts[first + slot]]
            total += np.int64(missing[table.classes[drawn]]) << slot
    else:
        for slot in range(width):
            drawn = index + table.steps[block, slot, counts[first + slot]]
            total += np.int64(missing[table.classes[drawn]]) << slot
    # A draw lowers the number by 0 or 1, so the differences are the bits, with no comparisons.
    return int(np.int64(missing[table.classes[index]]) * ((1 << width) - 1) - total << first)


@kernel(forceinline=True)
def shanten_from(table: Any, whole: int, totals: int) -> int:
    """The shanten of a hand, given its class and the sum of its words."""
    groups = table.groups_of_size[totals >> SIZE & SIZE_MASK]
    if groups < 0:
        return NO_HAND
    standard = table.missing[np.uint8(groups), whole]
    special = table.missing_special[np.uint8(groups), totals >> PAIRS & BOTH_FORMS_MASK]
    # `min` compiles to branches here, and the processor cannot guess which form is nearest.
    return table.shanten_of_less[special, standard]


@kernel(forceinline=True)
def shanten_of(tables: Tables, counts: Counts) -> int:
    """The shanten of a hand: -1 and up, `IMPOSSIBLE` or `NO_HAND`."""
    table = tables[0]
    totals, whole = 0, np.uint16(0)
    for block in range(table.blocks):
        word = block_word(table, counts, block)
        totals += word
        whole = table.merged[whole, table.classes[word & INDEX_MASK]]
    return shanten_from(table, int(whole), totals)


@kernel
def acceptance_of(tables: Tables, counts: Counts) -> tuple[int, int]:
    """The shanten of a hand of up to 3n+1 tiles, and a bit for each kind that lowers it."""
    table = tables[0]
    totals, later, whole = 0, 0, np.uint16(0)
    for block in range(table.blocks - 1, -1, -1):
        word = block_word(table, counts, block & 7)
        totals += word
        later = later << 9 | np.int64(whole)  # A stack: the class of all that follows each block.
        whole = table.merged[whole, table.classes[word & INDEX_MASK]]
    size = totals >> SIZE & SIZE_MASK
    groups = table.groups_of_size[size]
    if size > 3 * groups + 1:
        return NO_HAND, 0
    standard = table.missing[groups, whole]
    pairs = table.missing_pairs[groups, totals >> PAIRS & FORM_MASK]
    orphans = table.missing_orphans[groups, totals >> ORPHAN_PAIRS & FORM_MASK]
    missing, accepted = int(np.int64(min(standard, pairs, orphans))), 0
    if missing >= FAR:
        return IMPOSSIBLE, 0
    earlier = np.uint16(0)
    for block in range(table.blocks if standard == missing else 0):
        index = block_word(table, counts, block) & INDEX_MASK
        by_class = table.missing_beside[groups, table.merged[earlier, later & 511]]
        accepted |= _draws_that_help(table, counts, block, index, by_class)
        earlier, later = table.merged[earlier, table.classes[index]], later >> 9
    limits, window = table.limits[: len(counts)], np.int64(0)
    if pairs == missing:
        accepted |= seven_pairs(counts, limits, int(window))[1]
    if orphans == missing:
        accepted |= thirteen_orphans(counts, limits, table.orphans, int(window))[1]
    return missing - 1, int(accepted)


@kernel
def look_up_shanten(tables: Tables, rows: Counts, shanten: NDArray[np.int8]) -> None:
    for row in range(len(rows)):
        shanten[row] = shanten_of(tables, rows[row])


@kernel
def look_up_wide_shanten(
    tables: Tables, rows: NDArray[np.int64], counts: Counts, shanten: NDArray[np.int8]
) -> None:
    """Narrowing each row just before its look-up hides most of the wait for memory."""
    for row in range(len(rows)):
        wide, bits = rows[row], 0
        ahead = np.int64(wide.ctypes.data) + _BYTES_AHEAD
        for offset in range(0, 8 * len(wide), CACHE_LINE):
            prefetch(ahead + offset)
        for kind in range(len(counts)):
            count = wide[kind]
            counts[kind], bits = count, bits | count
        shanten[row] = shanten_of(tables, counts) if 0 <= bits < 256 else NO_HAND


@kernel
def look_up_acceptance(
    tables: Tables,
    rows: Counts,
    shanten: NDArray[np.int8],
    accepted: NDArray[np.bool_],
    copies: NDArray[np.int32],
) -> None:
    """Fill in each row's shanten, its accepted kinds, and their copies."""
    limits = tables[0].limits
    for row in range(len(rows)):
        shanten[row], bits = acceptance_of(tables, rows[row])
        total = 0
        for kind in range(rows.shape[1]):
            wanted = bits >> kind & 1
            accepted[row, kind] = wanted
            total += wanted * (np.int64(limits[kind]) - rows[row, kind])
        copies[row] = total
