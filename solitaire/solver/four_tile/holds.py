"""How many neighbours hold each tile back: a byte a tile, all updated at once in vector lanes.

The vectors are generic LLVM, which uses whatever instructions the processor has.
"""

from functools import reduce
from itertools import compress, product
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from ....framework.jit.intrinsics import intrinsic
from ...free_rule import has_opening
from .bits import Planes, loading, pack, unpack

Holds = Any
# Kernels compile once for each of these numbers of faces, so there are few.
FACE_CLASSES = (40, 64, 80, 128)

# A tile's byte counts its left neighbours in two bits, its right in two, and its covers in three.
# Each count starts just short of its highest bit, so that bit says whether there are any.
LEFT_HOLD, RIGHT_HOLD, COVER_HOLD = 1, 4, 16
MAX_COVERS = 4
NO_HOLDS = LEFT_HOLD + RIGHT_HOLD + 3 * COVER_HOLD
_HIGHEST_BITS = 4 * COVER_HOLD, 2 * LEFT_HOLD, 2 * RIGHT_HOLD  # Above, left and right.
# The cover's bit outweighs the others, so the bytes of free tiles are just those below this one.
_LEAST_BLOCKED = min(
    sum(compress(_HIGHEST_BITS, held))
    for held in product((False, True), repeat=3)
    if not has_opening([not side for side in held])
)
_LANES = 64


class HoldsType(types.Type):
    """Copy c of face f has the byte `c * faces + f`."""

    def __init__(self, faces: int) -> None:
        self.faces = faces
        super().__init__(f"Holds{faces}")


@register_model(HoldsType)
class _HoldsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: HoldsType) -> None:
        slots = 4 * kind.faces
        lanes = [min(slots - first, _LANES) for first in range(0, slots, _LANES)]
        vectors = [ir.VectorType(ir.IntType(8), count) for count in lanes]
        super().__init__(manager, kind, ir.LiteralStructType(vectors))


def plane_width(faces: int) -> int:
    return 64 if faces <= 64 else 128


def row_bytes(faces: int) -> int:
    """LLVM pads holds in memory to whole vectors, so that none straddles two cache lines."""
    return -(-4 * faces // _LANES) * _LANES


@intrinsic
def holds_at(_: Any, array: Any, index: Any) -> Any:
    (faces,) = (faces for faces in FACE_CLASSES if row_bytes(faces) == array.shape[1])
    return loading(HoldsType(faces), array)


@intrinsic
def released(_: Any, holds: Any, lifted: Any) -> Any:
    """`holds` less those of a lifted tile."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(*(unpack(builder, value) for value in values), strict=True)
        return pack(builder, [builder.sub(*pair) for pair in pairs], values[0].type)

    return holds(holds, lifted), build


@intrinsic
def free_tiles(_: Any, holds: Any) -> Any:
    """The free tiles. Tiles that have left stay among them.

    Past its last face a plane holds stray bits, where no tile is ever waiting.
    """
    width = plane_width(holds.faces)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        plane, pieces = ir.IntType(width), [[], [], [], []]
        for place, vector in enumerate(unpack(builder, values[0])):
            lanes = vector.type.count
            held = builder.and_(vector, vector.type([sum(_HIGHEST_BITS)] * lanes))
            free = builder.icmp_signed("<", held, vector.type([_LEAST_BLOCKED] * lanes))
            bits = builder.zext(builder.bitcast(free, ir.IntType(lanes)), plane)
            for copy, own in enumerate(pieces):
                if -lanes < (face := place * _LANES - copy * holds.faces) < holds.faces:
                    own.append((builder.shl if face > 0 else builder.lshr)(bits, plane(abs(face))))
        return pack(builder, [reduce(builder.or_, own) for own in pieces])

    return Planes(4, width)(holds), build
