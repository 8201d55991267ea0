"""Records as the working memory of kernels."""

from typing import Any

import numpy as np

from .intrinsics import CACHE_LINE


def new_record(kind: np.dtype[Any]) -> Any:
    """A record of zeros that starts a cache line, so that vectors need not straddle two."""
    memory = np.zeros(kind.itemsize + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :][: kind.itemsize].view(kind)[0]
