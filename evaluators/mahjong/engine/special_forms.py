"""Kernels for the shanten of seven pairs (chiitoitsu) and thirteen orphans (kokushi).

Each gives the tiles missing, and the kinds among them as bits counted from kind `window`.
"""

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.kernel import kernel
from ....framework.tiles.taz import Counts
from .classes import FAR


@kernel
def kind_bit(kind: int, window: int) -> int:
    return 1 << (kind - window) if 0 <= kind - window < 64 else 0


@kernel
def seven_pairs(counts: Counts, limits: Counts, window: int) -> tuple[int, int]:
    pairs = singles = absent = single_bits = absent_bits = 0
    for kind in range(len(counts)):
        usable, bit = limits[kind] >= 2, kind_bit(kind, window)
        single, unheld = usable & (counts[kind] == 1), usable & (counts[kind] == 0)
        pairs += counts[kind] >= 2
        singles += single
        absent += unheld
        single_bits |= bit * single
        absent_bits |= bit * unheld
    if pairs + singles + absent < 7:
        return FAR, 0
    wanted = single_bits * (pairs < 7) | absent_bits * (pairs + singles < 7)
    return 0 if pairs >= 7 else 14 - 2 * pairs - min(singles, 7 - pairs), wanted


@kernel
def thirteen_orphans(
    counts: Counts, limits: Counts, orphans: NDArray[np.uint8], window: int
) -> tuple[int, int]:
    absent = absent_bits = pairing_bits = 0
    paired = can_pair = False
    for place in range(len(orphans)):
        kind = int(np.int64(orphans[place]))
        if limits[kind] == 0:
            return FAR, 0
        bit = kind_bit(kind, window)
        absent += counts[kind] == 0
        absent_bits |= bit * (counts[kind] == 0)
        pairing_bits |= bit * (limits[kind] >= 2)
        paired |= counts[kind] >= 2
        can_pair |= limits[kind] >= 2
    if paired:
        return absent, absent_bits
    return (absent + 1, int(absent_bits | pairing_bits)) if can_pair else (FAR, 0)
