"""The moves from many hands of 3n+1 tiles at once. A move is a draw and then a discard."""

from typing import NamedTuple

import numpy as np

from ....framework.tiles.taz import Counts
from ..rules import IMPOSSIBLE
from .question import Numbers, OddsQuestion, without

_CELLS_IN_A_SLICE = 1 << 22


class TooLarge(Exception):
    """A search needs more moves than it may take."""


class Moves(NamedTuple):
    """They are in the order of their hands, and then of their draws."""

    hand: Numbers
    draw: Numbers
    after: Numbers
    """The row of `hands` that each leaves."""
    hands: Counts


def list_moves(question: OddsQuestion, hands: Counts, worst: int, most: float = np.inf) -> Moves:
    """Every move that leaves a shanten of up to `worst`, if there are no more than `most`."""
    kinds = hands.shape[1]
    step, found = _CELLS_IN_A_SLICE // kinds**2 + 1, [np.zeros(0, np.intp)]
    for first in range(0, len(hands), step):
        shanten = _shanten_after(question, hands[first : first + step])
        found.append(first * kinds**2 + np.flatnonzero(shanten <= worst))
        if sum(map(len, found)) > most:
            raise TooLarge
    hand, draw, discard = np.unravel_index(np.concatenate(found), (len(hands), kinds, kinds))
    after = _numbered(hands, hand, draw, discard)
    example = np.zeros(after.max(initial=-1) + 1, np.intp)
    example[after] = np.arange(len(after))
    left = without(hands, hand[example], discard[example])
    left[np.arange(len(left)), draw[example]] += 1
    return Moves(hand, draw, after, left)


def _shanten_after(question: OddsQuestion, hands: Counts) -> np.ndarray:
    """By hand, draw and discard; `IMPOSSIBLE` for what is no move."""
    kinds = np.arange(hands.shape[1])
    shanten = np.full((*hands.shape, len(kinds)), IMPOSSIBLE, np.int8)
    hand, discard = np.nonzero(hands)
    # The acceptance of a hand less one tile gives the shanten after every draw in its place.
    rest = question.measure(without(hands, hand, discard))
    shanten[hand, :, discard] = rest.shanten[:, None] - rest.accepted
    shanten[:, kinds, kinds] = question.measure(hands).shanten[:, None]
    shanten[hands >= question.concealed.rows + question.unseen] = IMPOSSIBLE
    return shanten


def _numbered(hands: Counts, hand: Numbers, draw: Numbers, discard: Numbers) -> Numbers:
    """A number for each different hand after a move. Its counts are digits, a word at a time."""
    base, numbers, first = int(hands.max(initial=0)) + 2, np.zeros_like(hand), 0
    while first < hands.shape[1]:
        places, unit = np.zeros(hands.shape[1], np.int64), int(numbers.max(initial=0)) + 1
        while first < len(places) and unit * base < 2**63:
            places[first], unit, first = unit, unit * base, first + 1
        keys = numbers + (hands @ places)[hand] + places[draw] - places[discard]
        numbers = np.unique(keys, return_inverse=True)[1]
    return numbers
