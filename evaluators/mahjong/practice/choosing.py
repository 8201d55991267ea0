"""How a bot picks a discard. These kernels get a hand and the rivers, and nothing hidden."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.intrinsics import count_bits, lowest_bit
from ....framework.kernels import kernel
from ....framework.taz import Counts
from ..lookup import acceptance_of
from ..tables import Tables
from .table import COPIES, HAND, KINDS

LUCK_A_TURN = 3
BEST, BLUNDER, ALONE, ASKS = range(4)
"""The places in a bot's settings. A bot that `ASKS` has an evaluator."""

Settings = NDArray[np.float64]

_RECORD = np.dtype(
    [
        ("count", np.int64),
        ("kinds", np.int64, HAND + 1),
        ("shanten", np.int64, HAND + 1),
        ("lowest", np.int64),
        ("merits", np.float64, HAND + 1),
        ("hand", np.uint8, KINDS),
        ("unseen", np.uint8, KINDS),
    ],
    align=True,
)

Options = NDArray[Any]
"""An array of one record: the discards of one hand."""


def new_options() -> Options:
    return np.zeros(1, _RECORD)


@kernel
def weigh(options: Options, tables: Tables, hand: Counts, shown: Counts) -> None:
    """List each discard with its shanten, and as its merit the unseen copies that it accepts."""
    found = options[0]
    found.count, found.lowest = 0, HAND + 1
    for kind in range(KINDS):
        found.hand[kind] = hand[kind]
        found.unseen[kind] = COPIES - hand[kind] - shown[kind]
    for kind in range(KINDS):
        if hand[kind]:
            found.hand[kind] -= 1
            shanten, accepted = acceptance_of(tables, found.hand)
            found.hand[kind] += 1
            copies = 0
            while accepted:
                copies += found.unseen[lowest_bit(np.uint64(accepted))]
                accepted &= accepted - 1
            shanten += copies == 0  # With all its tiles gone, a hand is at least one step further.
            found.kinds[found.count], found.shanten[found.count] = kind, shanten
            found.merits[found.count] = copies
            found.lowest = min(found.lowest, shanten)
            found.count += 1


@kernel
def pick(options: Options, settings: Settings, luck: NDArray[np.float64]) -> tuple[int, bool]:
    """The kind to discard, and whether the hand is then ready."""
    found = options[0]
    best = keeping = 0  # A bit for each option.
    top = -np.inf
    for option in range(found.count):
        keeps, merit = found.shanten[option] == found.lowest, found.merits[option]
        keeping |= keeps << option
        if (keeps or settings[ALONE]) and merit >= top:
            best, top = best * (merit == top) | 1 << option, merit
    raising, lesser = (1 << found.count) - 1 & ~keeping, keeping & ~best
    among = best
    if raising and luck[0] < settings[BLUNDER]:
        among = raising
    elif lesser and luck[1] >= settings[BEST]:
        among = lesser
    for _ in range(int(luck[2] * count_bits(np.uint64(among)))):
        among &= among - 1
    option = lowest_bit(np.uint64(among))
    return found.kinds[option], found.shanten[option] == 0
