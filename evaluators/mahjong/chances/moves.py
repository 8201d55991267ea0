"""A growing list of hands of 3n+1 tiles, and the moves between them.

A move is a draw and then a discard. Exact play and the restricted policy both search this list.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import lowest_bit, stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.tiles.taz import Counts
from ..engine.lookup import acceptance_of, shanten_of
from ..engine.tables import Tables

UNLISTED, EFFICIENT, WIDEST, WIDENING, LEVEL, EVERY = range(6)
"""How many of a hand's moves are listed. Each breadth includes the one before.

EFFICIENT: after each draw that lowers shanten, the discard that leaves the widest acceptance.
WIDEST: the same after every draw, if it keeps shanten and widens acceptance.
WIDENING: every move that lowers shanten, or keeps it and widens acceptance.
LEVEL: every move that does not raise shanten.
"""
HANDS, MOVES, CLOSED = range(3)
ANY_SHANTEN = 127


class Aim(NamedTuple):
    shanten: int
    live: bool = False
    """Whether a ready hand must also have a copy of its wait left to draw."""


WIN, READY, LIVE = Aim(-1), Aim(0), Aim(0, live=True)


class Outset(NamedTuple):
    """What a search starts from."""

    tables: Tables
    held: Counts
    unseen: Counts


class HandList(NamedTuple):
    counts: Counts
    shanten: NDArray[np.int8]
    accepted: NDArray[np.int64]
    """A bit for each kind that lowers shanten."""
    width: NDArray[np.int32]
    """The copies of those kinds, if no draw so far was discarded."""
    breadth: NDArray[np.int8]
    span: NDArray[np.uint32]
    """Where each hand's moves begin and end. They are in the order of their draws."""
    draw: NDArray[np.uint8]
    copies: NDArray[np.uint8]
    """The copies of each move's draw, counted as for `width`."""
    after: NDArray[np.uint32]
    slots: NDArray[np.int32]
    """A hash table of each hand's number plus 1."""
    sizes: NDArray[np.int64]
    """The hands, the moves, and the hands from the first that have been given moves."""
    scratch: NDArray[np.int64]


def new_hand_list(outset: Outset, firsts: Counts, hands: int, moves: int) -> HandList:
    """A list that starts with the different hands `firsts`, and has room as given."""
    kinds, hands = len(outset.held), hands + len(firsts)
    listed = HandList(
        counts=np.zeros((hands + 1, kinds), np.uint8),
        shanten=np.zeros(hands, np.int8),
        accepted=np.zeros(hands, np.int64),
        width=np.zeros(hands, np.int32),
        breadth=np.zeros(hands, np.int8),
        span=np.zeros((hands, 2), np.uint32),
        draw=np.zeros(moves, np.uint8),
        copies=np.zeros(moves, np.uint8),
        after=np.zeros(moves, np.uint32),
        slots=np.zeros(2 << hands.bit_length(), np.int32),
        sizes=np.zeros(3, np.int64),
        scratch=np.zeros((3, kinds), np.int64),
    )
    for counts in firsts:
        listed.counts[-1] = counts
        add_hand(outset, listed)
    return listed


def accepted_kinds(listed: HandList, hands: NDArray[np.intp]) -> NDArray[np.uint8]:
    """For each hand and kind, 1 if that draw lowers shanten."""
    words = listed.accepted[hands].astype("<i8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(words, axis=1, count=listed.counts.shape[1], bitorder="little")


@kernel(inner=True, forceinline=True)
def copies_left(held: Counts, unseen: Counts, counts: Counts, kind: int) -> int:
    """The most copies of a kind that can be unseen once `held` has turned into `counts`."""
    return np.int64(unseen[kind]) - max(np.int64(counts[kind]) - np.int64(held[kind]), 0)  # pyright: ignore[reportReturnType]


@kernel(inner=True, forceinline=True)
def _width(outset: Outset, counts: Counts, accepted: int) -> int:
    total = 0
    while accepted:
        total += copies_left(outset.held, outset.unseen, counts, lowest_bit(np.uint64(accepted)))
        accepted &= accepted - 1
    return total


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
    hand = listed.sizes[HANDS]
    if hand == len(listed.shanten):
        return -1
    listed.sizes[HANDS] = listed.slots[slot] = hand + 1
    for kind in range(len(counts)):
        listed.counts[hand, kind] = counts[kind]
    listed.shanten[hand], listed.accepted[hand] = acceptance_of(outset.tables, counts)
    listed.width[hand] = _width(outset, counts, int(listed.accepted[hand]))
    listed.breadth[hand] = EFFICIENT if listed.shanten[hand] == 0 else UNLISTED
    return hand


@kernel(inner=True)
def _list_moves(outset: Outset, listed: HandList, hand: int, breadth: int, worst: int) -> bool:
    """List a hand's moves anew, to hands of shanten up to `worst`. False means no room."""
    counts, shanten, accepted = listed.counts[-1], listed.shanten[hand], listed.accepted[hand]
    if listed.sizes[MOVES] + len(counts) * (len(counts) + 1) > len(listed.draw):
        return False
    for kind in range(len(counts)):
        counts[kind] = listed.counts[hand, kind]
    # The acceptance of the hand less one tile gives the shanten after every draw in its place.
    discards, rest_shanten, rest_accepted = listed.scratch[0], listed.scratch[1], listed.scratch[2]
    choices, move = 0, listed.sizes[MOVES]
    for kind in range(len(counts) - 1, -1, -1):  # A tie discards an honour first.
        if counts[kind]:
            counts[kind] -= 1
            if breadth > EFFICIENT or shanten_of(outset.tables, counts) == shanten:
                discards[choices] = kind
                rest_shanten[choices], rest_accepted[choices] = acceptance_of(outset.tables, counts)
                choices += 1
            counts[kind] += 1
    for draw in range(len(counts)):
        copies, lowers = copies_left(outset.held, outset.unseen, counts, draw), accepted >> draw & 1
        if copies <= 0 or (shanten == 0 if lowers else breadth == EFFICIENT):
            continue
        # Until its hand is listed, a move holds its discard in `after`.
        first, limit = move, worst if breadth == EVERY else shanten - lowers
        for choice in range(choices):
            result = rest_shanten[choice] - (rest_accepted[choice] >> draw & 1)
            listed.after[move] = discards[choice]
            move += (result <= limit) & (discards[choice] != draw)
        if shanten <= worst < ANY_SHANTEN:  # The policy needs no move to discard its draw.
            listed.after[move] = draw
            move += 1
        counts[draw] += 1
        by_width = (breadth <= WIDEST and move > first + 1) if lowers else breadth <= WIDENING
        if by_width:
            end, move, to_beat = move, first, -1 if lowers else listed.width[hand]
            for candidate in range(first, end):
                discard = listed.after[candidate]
                counts[discard] -= 1
                width = _width(outset, counts, acceptance_of(outset.tables, counts)[1])
                counts[discard] += 1
                if width > to_beat:
                    if breadth <= WIDEST:  # Only the widest so far is kept.
                        move, to_beat = first, width
                    listed.after[move] = discard
                    move += 1
        for new in range(first, move):
            discard = listed.after[new]
            counts[discard] -= 1
            after = add_hand(outset, listed)
            if after < 0:
                return False
            listed.draw[new], listed.copies[new], listed.after[new] = draw, copies, after
            counts[discard] += 1
        counts[draw] -= 1
    listed.span[hand, 0], listed.span[hand, 1] = listed.sizes[MOVES], move
    listed.sizes[MOVES], listed.breadth[hand] = move, breadth
    return True


@kernel
def list_moves(
    outset: Outset,
    listed: HandList,
    hands: NDArray[np.intp],
    breadths: NDArray[np.int8],
    worst: int,
    enough: int,
    stop: StopFlag,
) -> int:
    """List the moves of `hands` in turn until `enough` moves are listed; return how many hands.

    Unless `worst` limits shanten, each hand that this adds gets its efficient moves too.
    """
    for done in range(len(hands)):
        hand, breadth = hands[done], np.int64(breadths[done])
        if listed.sizes[MOVES] >= enough:
            return done
        while True:
            if stop_requested(stop) or not _list_moves(outset, listed, hand, int(breadth), worst):
                return done
            while (
                listed.sizes[CLOSED] < listed.sizes[HANDS] and listed.breadth[listed.sizes[CLOSED]]
            ):
                listed.sizes[CLOSED] += 1
            hand = listed.sizes[CLOSED]
            if worst < ANY_SHANTEN or hand == listed.sizes[HANDS]:
                break
            breadth = listed.breadth[hand] + EFFICIENT
    return len(hands)
