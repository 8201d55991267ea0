"""Scores of faces and pairings, compared all at once in vector lanes.

A score is a whole number, so the search is the same on every machine. Its lowest bits name its
pairing, so the highest score also says whose it is.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types

from ....framework.jit.intrinsics import intrinsic
from .bits import Planes, address, pack, unpack
from .holds import plane_width

NAMES = 511
"""The bits of a pairing's score that hold 511 - (4 * face + pairing)."""
POINT = 64 * (NAMES + 1)
EVEN = 1 << 27
"""The merit of a pairing that is as good as its face's best other. An impossible one has 0."""
_LANES = 8
_WORD = ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, _LANES)


def _rows(context: Any, builder: Any, kind: Any, array: Any) -> list[list[Any]]:
    """The vectors of each row of a record's matrix."""
    rows, each = kind.shape[0], kind.shape[1] // _LANES
    places = (address(context, builder, kind, array, _WORD(n), _VECTOR) for n in range(rows * each))
    vectors = [builder.load(place, align=4, typ=_VECTOR) for place in places]
    return [vectors[first : first + each] for first in range(0, len(vectors), each)]


def _in_every_lane(builder: Any, word: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), builder.trunc(word, _WORD), _WORD(0))
    return builder.shuffle_vector(first, first, _VECTOR(None))


@intrinsic
def above(_: Any, matrix: Any, limit: Any) -> Any:
    """A plane for each row of a matrix, with the faces whose numbers are above a limit."""
    result = Planes(matrix.shape[0], plane_width(matrix.shape[1]))
    plane = ir.IntType(result.width)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        limits = _in_every_lane(builder, values[1])

        def bits(place: int, vector: Any) -> Any:
            byte = builder.bitcast(builder.icmp_signed(">", vector, limits), ir.IntType(_LANES))
            return builder.shl(builder.zext(byte, plane), plane(_LANES * place))

        rows = _rows(context, builder, matrix, values[0])
        return pack(builder, [reduce(builder.or_, map(bits, range(len(r)), r)) for r in rows])

    return result(matrix, types.int64), build


@intrinsic
def best_score(_: Any, merit: Any, activity: Any, choices: Any) -> Any:
    """Among some pairings, the highest sum of a pairing's merit and its face's activity."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def higher(left: Any, right: Any) -> Any:
            return builder.select(builder.icmp_signed(">", left, right), left, right)

        (bonuses,), scores = _rows(context, builder, activity, values[1]), []
        planes = unpack(builder, values[2])
        for plane, merits in zip(planes, _rows(context, builder, merit, values[0]), strict=True):
            for place, (own, bonus) in enumerate(zip(merits, bonuses, strict=True)):
                word, first = divmod(_LANES * place, 32)
                words = _in_every_lane(builder, builder.lshr(plane, plane.type(32 * word)))
                signs = builder.shl(words, _VECTOR([31 - first - lane for lane in range(_LANES)]))
                chosen = builder.icmp_signed("<", signs, _VECTOR(None))
                scores.append(builder.select(chosen, builder.add(own, bonus), _VECTOR(None)))
        best = reduce(higher, scores)
        for step in (4, 2, 1):
            swap = _VECTOR([lane ^ step for lane in range(_LANES)])
            best = higher(best, builder.shuffle_vector(best, best, swap))
        return builder.zext(builder.extract_element(best, _WORD(0)), ir.IntType(64))

    return types.int64(merit, activity, choices), build
