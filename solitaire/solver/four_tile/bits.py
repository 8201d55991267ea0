"""Sets of faces, pairings and tiles that kernels keep in registers.

All three are planes of one bit a face: a set of faces has one plane, a set of pairings three,
and a set of tiles four, one for each copy. They combine with `&`, `|`, `^` and `~`, and a set of
faces stands for all its pairings or tiles. A plane is 64 bits wide, or 128 on large layouts.
"""

import operator
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from ....framework.jit.intrinsics import intrinsic

FaceSet = Pairings = Tiles = Any
_INDEX = ir.IntType(64)


class Planes(types.Type):
    def __init__(self, count: int, width: int) -> None:
        self.count, self.width = count, width
        super().__init__(f"Planes{count}x{width}")


@register_model(Planes)
class _PlanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Planes) -> None:
        super().__init__(manager, kind, ir.ArrayType(ir.IntType(kind.width), kind.count))


def unpack(builder: Any, value: Any) -> list[Any]:
    return [builder.extract_value(value, place) for place in range(len(value.type))]


def pack(builder: Any, items: list[Any], struct: Any = None) -> Any:
    value = ir.Constant(struct or ir.ArrayType(items[0].type, len(items)), ir.Undefined)
    for place, item in enumerate(items):
        value = builder.insert_value(value, item, place)
    return value


def _on_planes(result: Any, arguments: tuple[Any, ...], compute: Any) -> Any:
    """An intrinsic's definition, from a function of a builder and lists of planes."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(arguments, values, strict=True)
        planes = [unpack(builder, v) if isinstance(kind, Planes) else v for kind, v in pairs]
        value = compute(builder, *planes)
        return pack(builder, value) if isinstance(result, Planes) else value

    return result(*arguments), build


def _define(operations: tuple[Any, ...], instruction: str) -> None:
    def combine(builder: Any, left: list[Any], right: list[Any]) -> list[Any]:
        count, apply = max(len(left), len(right)), getattr(builder, instruction)
        return [apply(left[i % len(left)], right[i % len(right)]) for i in range(count)]

    def typed(_: Any, left: Any, right: Any) -> Any:
        if isinstance(left, Planes) and isinstance(right, Planes):
            return _on_planes(left if left.count > 1 else right, (left, right), combine)
        return None

    for operation in operations:
        _as_operator(operation, typed, 2)


def _as_operator(operation: Any, typed: Any, arity: int) -> None:
    """Register directly: `overload` would compile a function for every use."""

    def typer(*arguments: Any) -> Any:
        fits = all(isinstance(argument, Planes) for argument in arguments)
        return typed(None, *arguments)[0] if fits else None

    # numba reads the number of operands from the typer's parameters.
    typers = {1: lambda bits: typer(bits), 2: lambda left, right: typer(left, right)}
    type_callable(operation)(lambda _: typers[arity])

    @lower_builtin(operation, *[Planes] * arity)
    def _lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return typed(None, *signature.args)[1](context, builder, signature, values)


def _inverted(_: Any, bits: Any) -> Any:
    return _on_planes(bits, (bits,), lambda builder, planes: [builder.not_(p) for p in planes])


def _not_empty(_: Any, bits: Any) -> Any:
    def compute(builder: Any, planes: list[Any]) -> Any:
        return builder.icmp_unsigned("!=", reduce(builder.or_, planes), planes[0].type(0))

    return _on_planes(types.boolean, (bits,), compute)


_define((operator.and_, operator.iand), "and_")
_define((operator.or_, operator.ior), "or_")
_define((operator.xor, operator.ixor), "xor")
_as_operator(operator.invert, _inverted, 1)
_as_operator(bool, _not_empty, 1)


@intrinsic
def faces_of(_: Any, bits: Any) -> Any:
    """The faces that have any pairing, or any tile, in a set."""
    return _on_planes(Planes(1, bits.width), (bits,), lambda b, planes: [reduce(b.or_, planes)])


@intrinsic
def empty(_: Any, like: Any) -> Any:
    """The empty set of the same kind as `like`."""
    return _on_planes(like, (like,), lambda _, planes: [plane.type(0) for plane in planes])


@intrinsic
def split(_: Any, bits: Any) -> Any:
    """A tuple of the faces in each plane."""
    result = types.UniTuple(Planes(1, bits.width), bits.count)
    return _on_planes(result, (bits,), lambda b, planes: pack(b, [pack(b, [p]) for p in planes]))


@intrinsic
def join(_: Any, planes: Any) -> Any:
    """The inverse of `split`."""

    def compute(builder: Any, values: Any) -> list[Any]:
        return [builder.extract_value(value, 0) for value in unpack(builder, values)]

    return _on_planes(Planes(planes.count, planes.dtype.width), (planes,), compute)


@intrinsic
def first_face(_: Any, faces: Any) -> Any:
    """The lowest face of a set; for the empty set, the width of a plane."""

    def compute(builder: Any, planes: list[Any]) -> Any:
        return builder.trunc(builder.cttz(planes[0], ir.IntType(1)(0)), _INDEX)

    return _on_planes(types.int64, (faces,), compute)


@intrinsic
def but_first(_: Any, bits: Any) -> Any:
    """A set without the lowest face of each plane."""

    def compute(builder: Any, planes: list[Any]) -> list[Any]:
        return [builder.and_(plane, builder.sub(plane, plane.type(1))) for plane in planes]

    return _on_planes(bits, (bits,), compute)


@intrinsic
def count_faces(_: Any, faces: Any) -> Any:
    return _on_planes(types.int64, (faces,), lambda b, planes: b.trunc(b.ctpop(planes[0]), _INDEX))


@intrinsic
def just(_: Any, face: Any, like: Any) -> Any:
    """The set of one face, as wide as the set `like`."""

    def compute(builder: Any, face: Any, planes: list[Any]) -> list[Any]:
        word = planes[0].type
        return [builder.shl(word(1), builder.zext(face, word))]

    return _on_planes(Planes(1, like.width), (types.int64, like), compute)


@intrinsic
def nibble(_: Any, bits: Any, face: Any) -> Any:
    """One face's part of a set, as an integer with a bit for each plane."""

    def compute(builder: Any, planes: list[Any], face: Any) -> Any:
        shifted = [
            builder.trunc(builder.lshr(p, builder.zext(face, p.type)), _INDEX) for p in planes
        ]
        ones = [builder.and_(value, _INDEX(1)) for value in shifted]
        return reduce(builder.or_, [builder.shl(one, _INDEX(i)) for i, one in enumerate(ones)])

    return _on_planes(types.int64, (bits, types.int64), compute)


@intrinsic
def one_pairing(_: Any, faces: Any, pairing: Any) -> Any:
    """The same pairing, 0 to 2, of each face in a set."""

    def compute(builder: Any, planes: list[Any], pairing: Any) -> list[Any]:
        chosen = [builder.icmp_signed("==", pairing, _INDEX(place)) for place in range(3)]
        return [builder.and_(builder.sext(yes, planes[0].type), planes[0]) for yes in chosen]

    return _on_planes(Planes(3, faces.width), (faces, types.int64), compute)


def address(context: Any, builder: Any, kind: Any, array: Any, index: Any, item: Any) -> Any:
    """That of one of the items, of an LLVM type, that fill an array."""
    data = builder.bitcast(
        context.make_array(kind)(context, builder, array).data, item.as_pointer()
    )
    return builder.gep(data, [index], source_etype=item)


def loading(result: Any, array: Any) -> Any:
    """The definition of an intrinsic that reads an item of an array."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        item = context.get_value_type(result)
        place = address(context, builder, array, values[0], values[1], item)
        return builder.load(place, align=8, typ=item)

    return result(array, types.int64), build


@intrinsic
def set_at(_: Any, array: Any, index: Any) -> Any:
    """Read from a record's array of bytes, whose shape is (sets, planes, bytes in a plane)."""
    return loading(Planes(array.shape[1], 8 * array.shape[2]), array)


@intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        place = address(context, builder, array, values[0], values[1], values[2].type)
        builder.store(values[2], place, align=8)

    return types.none(array, types.int64, value), build
