"""The shuffle of `streams.py` in plain Python, for one deal. numba takes longer to load."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def shuffled(items: NDArray[Any], seed: int, stream: int, trial: int) -> NDArray[Any]:
    counter = ((trial << 64) - 1) % 2**256  # numpy steps it before each block.
    next_word = np.random.Philox(key=seed | stream << 64, counter=counter).random_raw
    order = items.tolist()
    for span in range(len(order), 1, -1):
        other, low = divmod(next_word() * span, 2**64)
        while low < 2**64 % span:
            other, low = divmod(next_word() * span, 2**64)
        order[span - 1], order[other] = order[other], order[span - 1]
    return np.array(order, items.dtype)
