"""Memory that kernels on several threads fill in as they go, with no lock."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from .intrinsics import intrinsic


@intrinsic
def pointer_to(_: Any, address: Any) -> Any:
    """For `numba.carray`, since numba freezes an array that a function closes over.

    Whoever takes the address must keep its array alive.
    """

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], cgutils.voidptr_t)

    return types.voidptr(types.int64), build


def _flag(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    flags = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(flags, [args[1]])


@intrinsic
def mark_written(_: Any, flags: Any, place: Any) -> Any:
    """Set a byte. A thread that finds it `is_written` sees all that this one wrote before."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store_atomic(
            ir.IntType(8)(1), _flag(context, builder, signature, args), "release", 1
        )
        return context.get_dummy_value()

    return types.void(flags, types.int64), build


@intrinsic
def is_written(_: Any, flags: Any, place: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flag = _flag(context, builder, signature, args)
        return builder.trunc(
            builder.load_atomic(flag, "acquire", 1, typ=ir.IntType(8)), ir.IntType(1)
        )

    return types.boolean(flags, types.int64), build
