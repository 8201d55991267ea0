"""A growing list of hands of 3n+1 tiles, and the moves between them, for the exact search.

A move is a draw and then a discard.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.tiles.taz import Counts
from .outset import Outset, measure


class HandList(NamedTuple):
    counts: Counts
    shanten: NDArray[np.int8]
    accepted: NDArray[np.bool_]
    """The kinds that lower each hand's shanten."""
    span: NDArray[np.uint32]
    """Where each hand's moves begin and end. They are in the order of their draws."""
    draw: NDArray[np.uint8]
    after: NDArray[np.uint32]
    slots: NDArray[np.int32]
    """A hash table of each hand's number plus 1."""
    size: NDArray[np.int64]
    """The number of hands, in an array of one."""
    rest_shanten: NDArray[np.int64]
    rest_accepted: NDArray[np.bool_]
    """With `rest_shanten`, those of the hand in work less a tile of each kind."""


def new_hand_list(outset: Outset, firsts: Counts, hands: int, moves: int) -> HandList:
    """A list that starts with the different hands `firsts`, and has room as given."""
    kinds, hands = len(outset.held), hands + len(firsts)
    listed = HandList(
        counts=np.zeros((hands + 1, kinds), np.uint8),
        shanten=np.zeros(hands, np.int8),
        accepted=np.zeros((hands, kinds), np.bool_),
        span=np.zeros((hands, 2), np.uint32),
        draw=np.zeros(moves, np.uint8),
        after=np.zeros(moves, np.uint32),
        slots=np.zeros(2 << hands.bit_length(), np.int32),
        size=np.zeros(1, np.int64),
        rest_shanten=np.zeros(kinds, np.int64),
        rest_accepted=np.zeros((kinds, kinds), np.bool_),
    )
    for counts in firsts:
        listed.counts[-1] = counts
        add_hand(outset, listed)
    return listed


@kernel
def add_hand(outset: Outset, listed: HandList) -> int:
    """The number of the hand in the last row of `counts`; -1 if it is new and there is no room."""
    counts, code = listed.counts[-1], 0
    for kind in range(len(counts)):
        code = code * 0x2545F4914F6CDD1D + counts[kind]
    slot = (code ^ code >> 29) * 0x2545F4914F6CDD1D >> 32 & len(listed.slots) - 1
    while listed.slots[slot]:
        hand, differences = listed.slots[slot] - 1, 0
        for kind in range(len(counts)):
            differences |= listed.counts[hand, kind] ^ counts[kind]
        if not differences:
            return hand
        slot = slot + 1 & len(listed.slots) - 1
    hand = listed.size[0]
    if hand == len(listed.shanten):
        return -1
    listed.size[0] = listed.slots[slot] = hand + 1
    for kind in range(len(counts)):
        listed.counts[hand, kind] = counts[kind]
    listed.shanten[hand] = measure(outset, counts, listed.accepted[hand])
    return hand


@kernel
def list_moves(
    outset: Outset, listed: HandList, hands: NDArray[np.intp], worst: int, stop: StopFlag
) -> bool:
    """List anew each move of `hands` that leaves a shanten of up to `worst`, if there is room."""
    counts, move = listed.counts[-1], 0
    for hand in hands:
        if stop_requested(stop) or move + len(counts) ** 2 > len(listed.draw):
            return False
        for kind in range(len(counts)):
            counts[kind] = listed.counts[hand, kind]
        # The acceptance of the hand less one tile gives the shanten after every draw in its place.
        for kind in range(len(counts)):
            if counts[kind]:
                counts[kind] -= 1
                listed.rest_shanten[kind] = measure(outset, counts, listed.rest_accepted[kind])
                counts[kind] += 1
        listed.span[hand, 0] = move
        for draw in range(len(counts)):
            if counts[draw] >= np.int64(outset.held[draw]) + outset.unseen[draw]:
                continue
            counts[draw] += 1
            for discard in range(len(counts)):
                shanten = listed.rest_shanten[discard] - listed.rest_accepted[discard, draw]
                if discard == draw:
                    shanten = listed.shanten[hand]
                if counts[discard] and shanten <= worst:
                    counts[discard] -= 1
                    after = add_hand(outset, listed)
                    if after < 0:
                        return False
                    listed.draw[move], listed.after[move] = draw, after
                    move += 1
                    counts[discard] += 1
            counts[draw] -= 1
        listed.span[hand, 1] = move
    return True
