"""The one signature through which a cached kernel calls any compiled evaluator.

A kernel takes `evaluator.compiled()` as an argument, and calls `value(counts, unseen, hand_size)`
with two contiguous int64 rows, which the evaluator must not change. Unsigned bytes would make a
user's `counts[a] - counts[b]` wrap round.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.core.registry import CPUDispatcher
from numpy.typing import NDArray

from ..jit.kernel import kernel

Row = NDArray[np.int64]
CompiledValue = Callable[[Row, Row, int], float]
SIGNATURE = types.float64(types.int64[::1], types.int64[::1], types.int64)


class _FixedSignature(CPUDispatcher):
    """Typed by its signature alone, so that one cached kernel serves every evaluator.

    A `cfunc` is typed in the same way, but would swallow the evaluator's exceptions.
    """

    _numba_type_: Any = types.FunctionType(SIGNATURE)


def with_fixed_signature(function: CompiledValue) -> CompiledValue:
    """Compile a Python function of (counts, unseen, hand_size) for use as a kernel's argument."""
    compiled: Any = _FixedSignature(function, targetoptions={"nopython": True, "nogil": True})
    compiled.compile(SIGNATURE)
    compiled.disable_compile()
    return compiled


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
