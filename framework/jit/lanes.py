"""SIMD on 32-bit floats inside kernels: `LANES` of them as one value, and a small transpose.

They are portable LLVM. Arrays are contiguous, and places count from an array's first element.
Unlike a loop that the compiler vectorizes, a sum can stay in registers over all its terms.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import models, register_model

from .intrinsics import CACHE_LINE, intrinsic

LANES = 32
SQUARE = 16 if "+avx512f" in get_host_cpu_features() else 8
"""The floats in a register. A larger square would not fit the registers."""
Lanes = Any
_INT32 = ir.IntType(32)
_VECTOR, _ROW = (ir.VectorType(ir.FloatType(), width) for width in (LANES, SQUARE))


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, _VECTOR)


def _address(context: Any, builder: Any, kind: Any, array: Any, place: Any, vector: Any) -> Any:
    first = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(first, [place]), vector.as_pointer())


def _shuffled(builder: Any, one: Any, other: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(_INT32, len(order))(order))


def _in_every_lane(builder: Any, value: Any) -> Any:
    one = builder.insert_element(ir.VectorType(value.type, 1)(None), value, _INT32(0))
    return _shuffled(builder, one, one, [0] * LANES)


def _masked(builder: Any, verb: str, before: list[Any], count: Any, after: list[Any]) -> Any:
    """LLVM's load or store of the first `count` lanes, which touches no memory beyond them."""
    numbers = ir.VectorType(_INT32, LANES)(list(range(LANES)))
    mask = builder.icmp_signed("<", numbers, _in_every_lane(builder, builder.trunc(count, _INT32)))
    arguments = [*before, _INT32(4), mask, *after]
    shape = ir.FunctionType(_VECTOR if after else ir.VoidType(), [each.type for each in arguments])
    name = f"llvm.masked.{verb}.v{LANES}f32.p0"
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)


@intrinsic
def load(_: Any, array: Any, place: Any, count: Any) -> Any:
    """Up to `count` floats from a place on. Any other lanes are 0."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, array, args[0], args[1], _VECTOR)
        value = cgutils.alloca_once(builder, _VECTOR)
        with builder.if_else(builder.icmp_signed(">=", args[2], args[2].type(LANES))) as cases:
            with cases[0]:
                builder.store(builder.load(address, align=4, typ=_VECTOR), value)
            with cases[1]:
                builder.store(_masked(builder, "load", [address], args[2], [_VECTOR(None)]), value)
        return builder.load(value)

    return _LANES(array, types.int64, types.int64), build


@intrinsic
def store(_: Any, array: Any, place: Any, count: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, array, args[0], args[1], _VECTOR)
        with builder.if_else(builder.icmp_signed(">=", args[2], args[2].type(LANES))) as cases:
            with cases[0]:
                builder.store(args[3], address, align=4)
            with cases[1]:
                _masked(builder, "store", [args[3], address], args[2], [])
        return context.get_dummy_value()

    return types.void(array, types.int64, types.int64, _LANES), build


@intrinsic
def zeros(_: Any) -> Any:
    return _LANES(), lambda *_: _VECTOR(None)


@intrinsic
def maximum(_: Any, one: Any, other: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # With no NaN or signed zero to mind, this is one instruction, and never a masked store.
        flags = "nnan", "nsz"
        return builder.select(builder.fcmp_ordered(">", *args, flags=flags), *args, flags=flags)

    return _LANES(_LANES, _LANES), build


@intrinsic
def add_product(_: Any, total: Any, factor: Any, value: Any) -> Any:
    """`total + factor * value`, rounded twice, so that every processor gives the same bits."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.fadd(args[0], builder.fmul(_in_every_lane(builder, args[1]), args[2]))

    return _LANES(_LANES, types.float32, _LANES), build


@intrinsic
def stream(_: Any, array: Any, place: Any, value: Any) -> Any:
    """Store past the cache, which spares reading the old values. The place starts a cache line."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, array, args[0], args[1], _VECTOR)
        stored = builder.store(args[2], address, align=CACHE_LINE)
        stored.set_metadata("nontemporal", builder.module.add_metadata([_INT32(1)]))
        return context.get_dummy_value()

    return types.void(array, types.int64, _LANES), build


@intrinsic
def transpose_square(_: Any, array: Any, to: Any, step: Any, at: Any, by: Any) -> Any:
    """Copy `SQUARE` rows of as many floats, `by` apart from `at`, to rows `step` apart."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cells, to, step, at, by = args

        def address(first: Any, apart: Any, row: int) -> Any:
            place = builder.add(first, builder.mul(apart, apart.type(row)))
            return _address(context, builder, array, cells, place, _ROW)

        rows = [builder.load(address(at, by, row), align=4, typ=_ROW) for row in range(SQUARE)]
        for bit in (1 << place for place in range(SQUARE.bit_length() - 1)):
            # Each round exchanges one bit of the row's number with that bit of the column's.
            low = [(lane & ~bit) + SQUARE * bool(lane & bit) for lane in range(SQUARE)]
            for row in (row for row in range(SQUARE) if not row & bit):
                pair = rows[row], rows[row + bit]
                rows[row] = _shuffled(builder, *pair, low)
                rows[row + bit] = _shuffled(builder, *pair, [lane + bit for lane in low])
        for row in range(SQUARE):
            builder.store(rows[row], address(to, step, row), align=4)
        return context.get_dummy_value()

    whole = types.int64
    return types.void(array, whole, whole, whole, whole), build
