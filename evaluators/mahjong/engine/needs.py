"""What a hand lacks for a win, packed in one integer, a *need*: the number of missing tiles,
above a bit for each kind that can be among them.

Two needs with no kind in common add up as plain numbers.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from ....framework.jit.intrinsics import intrinsic

KIND_BITS = 56
KIND_MASK = (1 << KIND_BITS) - 1
LANES = 4
"""The needs that fill one AVX2 register."""

Needs = NDArray[np.int64]


@intrinsic
def offer(_: Any, needs: Any, target: Any, source: Any, more: Any) -> Any:
    """Offer `needs[source + lane] + more` to `needs[target + lane]`, in all the lanes at once.

    The target keeps the fewer missing tiles, and on a tie the kinds of both.
    """

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.IntType(64), LANES)
        start = context.make_array(signature.args[0])(context, builder, args[0]).data
        to, origin = (
            builder.bitcast(builder.gep(start, [at]), vector.as_pointer()) for at in args[1:3]
        )
        added = zeros = vector([0] * LANES)
        for lane in range(LANES):
            added = builder.insert_element(added, args[3], ir.IntType(32)(lane))
        old, new = builder.load(to, align=8), builder.add(builder.load(origin, align=8), added)

        def unless_worse(need: Any, rival: Any) -> Any:
            worse = builder.icmp_signed(">", need, builder.or_(rival, vector([KIND_MASK] * LANES)))
            return builder.select(worse, zeros, need)

        builder.store(builder.or_(unless_worse(old, new), unless_worse(new, old)), to, align=8)
        return context.get_dummy_value()

    return types.void(needs, types.int64, types.int64, types.int64), build
