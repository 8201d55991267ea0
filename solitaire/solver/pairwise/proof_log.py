"""The log of the clauses that the general solver learns, which is its proof of a loss.

Its first item is the length that it needs. The clauses follow as far as they fit, each ended by -1.
"""

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.kernel import kernel
from ...deal import MAX_COPIES, Faces
from ..verdict import Steps
from .clauses import DRAFT, DRAFTED, Numbers

_END = -1


@kernel
def log_draft(log: NDArray[np.int32], pairs: Numbers, counts: Numbers) -> None:
    start, length = log[0], counts[DRAFTED]
    log[0] = min(start + length + 1, 2**31 - 1)
    if log[0] <= len(log):
        for place in range(length):
            log[start + place] = pairs[place, DRAFT]
        log[start + length] = _END


def read_steps(log: NDArray[np.int32], faces: Faces) -> Steps:
    """After a loss. To deny a pair is to claim one of its first tile's other pairs."""
    copies = [np.flatnonzero(faces == face).tolist() for face in faces]
    rows, number = [], 0
    for literal in log[1 : log[0]].tolist():
        if literal == _END:
            number += 1
            continue
        tile, copy = divmod(literal >> 1, MAX_COPIES)
        named = copies[tile][copy]
        partners = [t for t in copies[tile] if t not in (tile, named)] if literal & 1 else [named]
        rows += [(number, tile, partner) for partner in partners]
    return Steps(np.array(rows, np.int64).reshape(-1, 3), number + 1)
