"""Deadwood with a bit for each tile, for hands with no wild, and no second copy that could meld.

It serves games like gin and Rummikub: runs and sets of different colours, each of three or more.
Only a tile that could be in both a run and a set leaves a choice, and few hands have one.
"""

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import as_int, count_bits
from ...framework.jit.kernel import kernel
from .melding import COLOURS, Melding

NOT_FOR_BITS = -1
_MOST_CHOICES = 8
_BYTE_BITS = 0x0101010101010101
_GATHER = 0x0102040810204080  # A product with it has the low bit of each byte in its top byte.


def numbers_for_bits(game: Melding) -> int:
    """The numbers in a colour if bits suit the game, and otherwise 0."""
    tiles = game.tile_set
    usual = game.runs[:3] == range(3, 6) and game.sets == range(3, 5) and game.sets_of == COLOURS
    fits = len(tiles.colours) == 4 and 8 <= tiles.kinds < 63
    return tiles.numbers if usual and fits and not game.wrap and not game.pairs else 0


def points_by_byte(game: Melding) -> NDArray[np.int64]:
    """`[i, byte]` is the points of the tiles whose bits make byte i of a hand."""
    points = np.zeros(64, np.int64)
    points[: game.tile_set.kinds] = game.tile_set.points[:64]
    return points.reshape(8, 8) @ (np.arange(256) >> np.arange(8)[:, None] & 1)


@kernel(forceinline=True)
def _eight_counts(hand: NDArray[np.uint8], first: int) -> int:
    word = 0
    for place in range(8):  # The compiler makes one load of these.
        word |= as_int(hand[np.uint64(first + place)]) << 8 * place
    return word


@kernel(forceinline=True)
def _in_runs(tiles: int, can_start: int) -> int:
    starts = tiles & tiles >> 1 & tiles >> 2 & can_start
    return starts | starts << 1 | starts << 2


@kernel(forceinline=True)
def _in_sets(tiles: int, numbers: int, lowest: int) -> int:
    a, b, c, d = tiles, tiles >> numbers, tiles >> 2 * numbers, tiles >> 3 * numbers
    return tiles & ((a & b & (c | d) | c & d & (a | b)) & (1 << numbers) - 1) * lowest


@kernel(forceinline=True)
def _points(tiles: int, by_byte: NDArray[np.int64]) -> int:
    total = 0
    for byte in range(8):
        total += by_byte[byte, tiles >> 8 * byte & 255]
    return total


@kernel(forceinline=True)
def deadwood_by_bits(
    hand: NDArray[np.uint8],
    numbers: int,
    once: int,
    twice: int,
    by_byte: NDArray[np.int64],
    most: int,
) -> int:
    """`once` and `twice` have the kinds that may be held so often. Any bytes are safe."""
    singles = doubles = every = 0
    for start in range(0, len(hand), 8):
        first = min(start, len(hand) - 8)
        word = _eight_counts(hand, first)
        every |= word
        singles |= ((word & _BYTE_BITS) * _GATHER >> 56 & 255) << first
        doubles |= ((word >> 1 & _BYTE_BITS) * _GATHER >> 56 & 255) << first
    if every & ~(3 * _BYTE_BITS) or singles & (doubles | ~once) or doubles & ~twice:
        return NOT_FOR_BITS
    tiles = singles | doubles
    if count_bits(np.uint64(tiles)) + count_bits(np.uint64(doubles)) > most:
        return NOT_FOR_BITS
    lowest = 1 | 1 << numbers | 1 << 2 * numbers | 1 << 3 * numbers
    can_start = ((1 << numbers - 2) - 1) * lowest
    in_runs, in_sets = _in_runs(tiles, can_start), _in_sets(tiles, numbers, lowest)
    contested = in_runs & in_sets
    if doubles & (in_runs | in_sets) or count_bits(np.uint64(contested)) > _MOST_CHOICES:
        return NOT_FOR_BITS
    least, for_sets = 1 << 62, contested
    while True:
        rest = tiles & ~_in_runs(tiles & ~for_sets, can_start)
        least = min(least, _points(rest & ~_in_sets(rest, numbers, lowest), by_byte))
        if not for_sets:
            return least + _points(doubles, by_byte) if doubles else least
        for_sets = for_sets - 1 & contested
