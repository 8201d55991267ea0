"""The strong player's playouts (rollouts): four policies at once, 64 games each, on sampled deals.

A sampled deal (a determinization) puts the unseen tiles on the hidden places at random. A policy
says how many faces pair off as soon as they can, and how many wait for a third free tile.
"""

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import count_bits, stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.jit.wide import WORDS, load, store
from ....framework.rng.streams import Stream, next_word, shuffle
from ...deal import Faces
from ...env.referee import HIDDEN, Position
from ..playouts import WORD, Lanes, lay_out, play_out, shares_of, sort_by_load

# For each policy, the faces in 32 that are eager, and those that are patient. The last, with
# neither, is the solver's relaxation. Result files record the policies by these names.
POLICIES = {"calm": (10, 8), "rash": (19, 5), "torn": (16, 8), "relaxed": (0, 0)}
_CHANCES = tuple(POLICIES.values())
_CHANCE_BITS = 5
_DRAW_BITS = 8
_DRAWS = 1 << _DRAW_BITS
Words = NDArray[np.uint64]


def sampled_deals(position: Position, stream: Stream, count: int) -> Faces:
    """Deals that agree with all that the player knows. Each is uniform among those.

    A block of them turns one shuffle round the hidden places, so that each place gets each unseen
    tile once. That is quicker than a shuffle for each deal, and leaves less to chance.
    """
    faces, copies = position["faces"][: position["tiles"]], position["unseen"]
    deals, unseen = np.tile(faces, (count, 1)), np.arange(len(copies), dtype=np.int16)
    _rotate_shuffles(deals, np.flatnonzero(faces == HIDDEN), unseen.repeat(copies), stream)
    return deals


@kernel
def _rotate_shuffles(deals: Faces, places: NDArray[np.intp], unseen: Faces, stream: Stream) -> None:
    hidden = len(places)
    for row in range(len(deals) if hidden else 0):
        turn = row % hidden
        if turn == 0:
            shuffle(stream, places)
            shuffle(stream, unseen)
        for place in range(hidden):
            deals[row, places[place]] = unseen[place - turn]


def shares_won(
    position: Position,
    lanes: Lanes,
    deals: Faces,
    moves: NDArray[np.int16],
    stream: Stream,
    stop: StopFlag,
) -> NDArray[np.float64]:
    """For each move and policy, the share of playouts won. All moves get the same luck."""
    won = np.zeros((len(moves), WORDS), np.int64)
    draws, own = np.empty((2, _DRAWS, WORDS), np.uint64), np.empty((len(moves), WORDS), np.uint64)
    _count_won(position, lanes, deals, moves, (draws, own, won), stream, stop)
    return won / (WORD // len(moves) * len(deals))


@kernel
def _random_bits(stream: Stream, chance: int) -> np.uint64:
    """A word in which `chance` bits in 32 are set, on average."""
    bits = np.uint64(0)
    for digit in range(_CHANCE_BITS if chance else 0):
        bits = bits | next_word(stream) if chance >> digit & 1 else bits & next_word(stream)
    return bits


@kernel
def _count_won(
    position: Position,
    lanes: Lanes,
    deals: Faces,
    moves: NDArray[np.int16],
    arrays: tuple[Words, Words, NDArray[np.int64]],
    stream: Stream,
    stop: StopFlag,
) -> None:
    draws, own, won = arrays
    present, (width, first_lanes, repeats) = sort_by_load(position, lanes), shares_of(len(moves))
    # A word is a policy, and each move owns some of its lanes. Random words for the eager and
    # the patient lanes are made once, and each face of each deal then picks one of them.
    for word in range(WORDS):
        for place in range(len(moves)):
            own[place, word] = first_lanes << np.uint64(place * width)
        for draw in range(_DRAWS):
            for trait in range(2):
                bits = _random_bits(stream, _CHANCES[word][trait])
                draws[trait, draw, word] = (bits & first_lanes) * repeats
    for row in range(len(deals)):
        if stop_requested(stop):
            return
        drawn = np.uint64(0)
        for face in range(position.kinds):
            drawn = drawn >> np.uint64(_DRAW_BITS) if face % 8 else next_word(stream)
            store(lanes.eager, face, load(draws[0], drawn & np.uint64(_DRAWS - 1)))
            store(lanes.patient, face, load(draws[1], drawn & np.uint64(_DRAWS - 1)))
        lay_out(position, lanes, present, deals[row])
        for place in range(len(moves)):
            for tile in position.moves[moves[place]]:
                face = deals[row, tile]
                store(lanes.gone, tile, load(lanes.gone, tile) | load(own, place))
                if position.remaining[face] == 4:  # The last two must go together.
                    store(lanes.eager, face, load(lanes.eager, face) | load(own, place))
        play_out(lanes, position.kinds)
        for place in range(len(moves)):
            for word in range(WORDS):
                won[place, word] += count_bits(lanes.cleared[0, word] & own[place, word])
