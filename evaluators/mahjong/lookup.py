"""Shanten and acceptance by table look-up.

Counts must have one byte for each kind of the set. Any bytes are safe: what is no hand under the
tables' rules gives `NO_HAND`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.intrinsics import lowest_bit
from ...framework.kernels import kernel
from ...framework.taz import Counts
from .classes import FAR
from .rules import IMPOSSIBLE, USUAL_GROUPS
from .special_forms import missing_for_pairs, seven_pairs, thirteen_orphans
from .tables import INDEX_MASK, ORPHAN_PAIRS, ORPHANS, PAIRS, SINGLES, SIZE, SIZE_MASK, Tables

NO_HAND = -128


@kernel(inner=True, forceinline=True)
def block_word(table: Any, counts: Counts, block: int) -> int:
    """The sum of a block's words. Its low bits are the block's place in `table.classes`."""
    first = np.int64(table.first_kind[block])
    width, word = table.first_kind[block + 1] - first, table.starts[block]
    # The usual widths are spelt out so that their loops are unrolled.
    if width == 9:
        for rank in range(9):
            word += table.words[counts[first + rank], first + rank]
    elif width == 7:
        for rank in range(7):
            word += table.words[counts[first + rank], first + rank]
    else:
        for rank in range(width):
            word += table.words[counts[first + rank], first + rank]
    return word


@kernel(inner=True, forceinline=True)
def _missing_by_form(table: Any, whole: int, totals: int, groups: int) -> tuple[int, int, int]:
    standard = np.int64(table.missing[groups, whole]) if table.standard else FAR
    pairs = orphans = FAR
    if groups == USUAL_GROUPS and table.seven_pairs:
        pairs = missing_for_pairs(totals >> PAIRS & 127, totals >> SINGLES & 127)
    if groups == USUAL_GROUPS and table.thirteen_orphans:
        orphans = 14 - (totals >> ORPHANS & 15) - (totals >> ORPHAN_PAIRS != 0)
    return int(standard), pairs, orphans


@kernel(forceinline=True)
def shanten_of(tables: Tables, counts: Counts) -> int:
    """The shanten of a hand: -1 and up, `IMPOSSIBLE` or `NO_HAND`."""
    table = tables[0]
    totals, whole = 0, np.uint16(0)
    for block in range(table.blocks):
        word = block_word(table, counts, block)
        totals += word & ~INDEX_MASK
        whole = table.merged[whole, table.classes[word & INDEX_MASK]]
    groups = table.groups_of_size[totals >> SIZE & SIZE_MASK]
    if groups < 0:
        return NO_HAND
    missing = min(_missing_by_form(table, int(whole), totals, groups))
    return missing - 1 if missing < FAR else IMPOSSIBLE


@kernel
def acceptance_of(tables: Tables, counts: Counts) -> tuple[int, int]:
    """The shanten of a hand of up to 3n+1 tiles, and a bit for each kind that lowers it."""
    table = tables[0]
    totals, classes, whole = 0, 0, np.uint16(0)
    for block in range(table.blocks):
        word = block_word(table, counts, block)
        totals += word & ~INDEX_MASK
        own = table.classes[word & INDEX_MASK]
        classes |= np.int64(own) << 8 * block
        whole = table.merged[whole, own]
    size = totals >> SIZE & SIZE_MASK
    groups = table.groups_of_size[size]
    if size > 3 * groups + 1:
        return NO_HAND, 0
    standard, pairs, orphans = _missing_by_form(table, int(whole), totals, groups)
    missing, accepted = min(standard, pairs, orphans), 0
    if missing >= FAR:
        return IMPOSSIBLE, 0
    for block in range(table.blocks if standard == missing else 0):
        rest = np.uint16(0)
        for other in range(table.blocks):
            rest = table.merged[rest, (classes >> 8 * other & 255) * (other != block)]
        word = block_word(table, counts, block)
        for kind in range(table.first_kind[block], table.first_kind[block + 1]):
            held = np.int64(counts[kind])
            drawn = held + (held < table.limits[kind])
            index = word - table.words[held, kind] + table.words[drawn, kind] & INDEX_MASK
            after = table.missing[groups & 7, table.merged[rest, table.classes[index]]]
            accepted |= np.int64(after < missing) << kind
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
def look_up_acceptance(
    tables: Tables,
    rows: Counts,
    shanten: NDArray[np.int8],
    accepted: NDArray[np.bool_],
    copies: NDArray[np.int32],
) -> None:
    """Fill in each row's shanten, its accepted kinds (all False before), and their copies."""
    limits = tables[0].limits
    for row in range(len(rows)):
        shanten[row], bits = acceptance_of(tables, rows[row])
        total = 0
        while bits:
            kind = lowest_bit(np.uint64(bits))
            bits &= bits - 1
            accepted[row, kind] = True
            total += np.int64(limits[kind]) - rows[row, kind]
        copies[row] = total
