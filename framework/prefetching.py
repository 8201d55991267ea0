"""Asking for memory before a kernel needs it."""

from typing import Any

from llvmlite import ir
from numba import types

from .intrinsics import intrinsic

CACHE_LINE = 64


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
