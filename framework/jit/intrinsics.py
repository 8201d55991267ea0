"""Machine operations that numba lacks. They are portable LLVM, and work only inside kernels."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types

CACHE_LINE = 64
as_int: Any = np.int64
"""Widens a small integer, so that a kernel which takes it compiles only once."""
SOURCES: dict[str, bytes] = {}
"""A hash of each module that has intrinsics. The types and operators that such a module registers
have no name that a kernel could use, so a kernel that reaches any of it depends on all of it."""


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """numba's decorator, typed so that callers may leave out the first parameter."""
    if definition.__module__ not in SOURCES:
        source = Path(definition.__code__.co_filename).read_bytes()
        SOURCES[definition.__module__] = hashlib.sha256(source).digest()
    return extending.intrinsic(definition)


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """The position of the lowest set bit of a word that is not 0."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.Constant(ir.IntType(1), 1))

    return types.int64(types.uint64), build


@intrinsic
def count_bits(_: Any, word: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.uint64), build


@intrinsic
def high_product(_: Any, left: Any, right: Any) -> Any:
    """The upper 64 bits of an unsigned 128-bit product."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
        return builder.trunc(builder.lshr(product, ir.Constant(wide, 64)), ir.IntType(64))

    return types.uint64(types.uint64, types.uint64), build


@intrinsic
def stop_requested(_: Any, stop: Any) -> Any:
    """Read a stop flag afresh. A plain `stop[0]` may be hoisted out of its loop."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flag = context.make_array(signature.args[0])(context, builder, args[0]).data
        value = builder.load_atomic(flag, "monotonic", 1, typ=ir.IntType(8))
        return builder.icmp_unsigned("!=", value, ir.Constant(ir.IntType(8), 0))

    return types.boolean(stop), build


@intrinsic
def take_next(_: Any, counter: Any) -> Any:
    """`counter[0]`, which then goes up by 1, so that no two threads take the same number."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        count = context.make_array(signature.args[0])(context, builder, args[0]).data
        return builder.atomic_rmw("add", count, ir.IntType(64)(1), "seq_cst")

    return types.int64(counter), build


@intrinsic
def prefetch(_: Any, address: Any) -> Any:
    """Start to load the cache line of an address. It is only a hint, so any address is safe."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], shape)
        for_reading, keep_close, is_data = number(0), number(3), number(1)
        builder.call(hint, [builder.inttoptr(args[0], pointer), for_reading, keep_close, is_data])
        return context.get_dummy_value()

    return types.void(types.int64), build
