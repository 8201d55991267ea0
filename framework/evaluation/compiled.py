"""The one signature through which a cached kernel calls any compiled evaluator.

A kernel takes `evaluator.compiled()` as an argument, and calls `value(counts, unseen, hand_size)`
with two contiguous int64 rows, which the evaluator must not change. Unsigned bytes would make a
user's `counts[a] - counts[b]` wrap round.
"""

from collections.abc import Callable

import numpy as np
from numba import types
from numpy.typing import NDArray

from ..jit.kernel import kernel
from ..jit.user_functions import typed_by_signature

Row = NDArray[np.int64]
CompiledValue = Callable[[Row, Row, int], float]
SIGNATURE = types.float64(types.int64[::1], types.int64[::1], types.int64)


def with_fixed_signature(function: CompiledValue) -> CompiledValue:
    """Compile a Python function of (counts, unseen, hand_size) for use as a kernel's argument."""
    return typed_by_signature(function, SIGNATURE)


@kernel
def value_rows(
    value: CompiledValue,
    counts: NDArray[np.int64],
    unseen: NDArray[np.int64],
    hand_sizes: Row,
    values: NDArray[np.float64],
) -> None:
    for row in range(len(counts)):
        values[row] = value(counts[row], unseen[row], hand_sizes[row])
