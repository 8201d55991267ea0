"""Four 64-bit words as one value inside kernels, for `&`, `|`, `^`, `~` and truth.

LLVM keeps one in a vector register, or in several where the machine's are narrower.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from .intrinsics import intrinsic

WORDS = 4
Wide = Any
_VECTOR = ir.VectorType(ir.IntType(64), WORDS)


class _WideType(types.Type):
    def __init__(self) -> None:
        super().__init__("Wide")


_WIDE = _WideType()


@register_model(_WideType)
class _WideModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _WideType) -> None:
        super().__init__(manager, kind, _VECTOR)


def _define(operation: Any, arity: int, result: Any, build: Callable[..., Any]) -> None:
    typers = {
        1: lambda value: result if value == _WIDE else None,
        2: lambda left, right: result if left == right == _WIDE else None,
    }
    type_callable(operation)(lambda _: typers[arity])
    lower_builtin(operation, *[_WideType] * arity)(
        lambda _, builder, __, args: build(builder, *args)
    )


def _is_not_zero(builder: Any, value: Any) -> Any:
    whole = ir.IntType(64 * WORDS)
    return builder.icmp_unsigned("!=", builder.bitcast(value, whole), whole(0))


for _name in "and_", "or_", "xor":
    for _operation in _name, f"i{_name.rstrip('_')}":
        _define(getattr(operator, _operation), 2, _WIDE, getattr(ir.IRBuilder, _name))
_define(operator.invert, 1, _WIDE, ir.IRBuilder.not_)
_define(bool, 1, types.boolean, _is_not_zero)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    rows = context.make_array(signature.args[0])(context, builder, args[0]).data
    row = context.cast(builder, args[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(rows, _VECTOR.as_pointer()), [row], source_etype=_VECTOR)


@intrinsic
def load(_: Any, rows: Any, row: Any) -> Any:
    """One row of a contiguous array of uint64 that is WORDS wide."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=8, typ=_VECTOR)

    return _WIDE(rows, row), build


@intrinsic
def store(_: Any, rows: Any, row: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=8)
        return context.get_dummy_value()

    return types.void(rows, row, value), build


@intrinsic
def zeros(_: Any) -> Any:
    return _WIDE(), lambda *_: _VECTOR(None)


@intrinsic
def take_lowest(_: Any, value: Any) -> Any:
    """The place of the lowest set bit of a value that is not 0, and the value without it."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[0], ir.IntType(64 * WORDS))
        place = builder.trunc(builder.cttz(bits, ir.IntType(1)(1)), ir.IntType(64))
        rest = builder.bitcast(builder.and_(bits, builder.sub(bits, bits.type(1))), _VECTOR)
        return context.make_tuple(builder, signature.return_type, [place, rest])

    return types.Tuple([types.int64, _WIDE])(_WIDE), build
