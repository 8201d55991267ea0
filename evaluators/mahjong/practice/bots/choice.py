"""How a mahjong bot picks a discard. These kernels see its hand and the rivers, nothing hidden."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .....framework.jit.intrinsics import count_bits, lowest_bit
from .....framework.jit.kernel import kernel
from .....framework.tiles.taz import Counts
from ...engine.lookup import acceptance_of, shanten_of
from ...engine.tables import Tables
from ...evaluators import SHANTEN_STEP
from ..closed_game.turns import COPIES, HAND, KINDS

UNIFORMS_A_TURN = 3
"""Random numbers from 0 to 1: whether to blunder, whether to play the best, and to break ties."""
_UNCOUNTED = -1.0
BEST, BLUNDER, ALONE, ASKS = range(4)
"""The places in a bot's settings. A bot that `ASKS` has an evaluator."""

Settings = NDArray[np.float64]

_RECORD = np.dtype(
    [
        ("count", np.int64),
        ("kinds", np.int64, HAND + 1),
        ("shanten", np.int64, HAND + 1),
        ("waits", np.int64, HAND + 1),
        ("is_ample", np.uint8, HAND + 1),  # The tiles seen rule out no nearest winning hand.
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
    """List each discard with its shanten. For the lowest, the merit is the copies accepted."""
    found = options[0]
    found.count, found.lowest = 0, HAND + 1
    kept = found.hand[:]  # As a plain array, or its callees would be compiled a second time.
    for kind in range(KINDS):
        kept[kind], found.unseen[kind] = hand[kind], COPIES - hand[kind] - shown[kind]
    for kind in range(KINDS):
        if hand[kind]:
            kept[kind] -= 1
            shanten = shanten_of(tables, kept)
            kept[kind] += 1
            found.kinds[found.count], found.shanten[found.count] = kind, shanten
            found.merits[found.count], found.waits[found.count] = _UNCOUNTED, 0
            found.is_ample[found.count] = False
            found.lowest = min(found.lowest, shanten)
            found.count += 1
    while True:
        for option in range(found.count):
            if found.shanten[option] == found.lowest and found.merits[option] == _UNCOUNTED:
                kept[found.kinds[option]] -= 1
                accepted, copies, is_ample = acceptance_of(tables, kept)[1], 0, True
                found.waits[option] = accepted * (found.lowest == 0)
                while accepted:
                    kind = lowest_bit(np.uint64(accepted))
                    copies += found.unseen[kind]
                    # A nearest winning hand lacks shanten + 1 tiles, all of accepted kinds.
                    is_ample &= found.unseen[kind] >= min(found.lowest + 1, COPIES - kept[kind])
                    accepted &= accepted - 1
                kept[found.kinds[option]] += 1
                found.merits[option], found.is_ample[option] = copies, is_ample and copies > 0
                # With all that it accepts gone, a hand is at least one step further.
                found.shanten[option] += copies == 0
        for option in range(found.count):
            if found.shanten[option] == found.lowest:
                return
        found.lowest += 1


@kernel
def efficiency_ceiling(options: Options, option: int) -> float:
    """What `efficiency` cannot exceed after a discard that `weigh` has just listed.

    Tiles seen only rule out winning hands. So shanten rises, or else no new kind is accepted.
    If the option `is_ample`, they rule out none that matters, and this is its very value.
    """
    found = options[0]
    copies = found.merits[option] if found.merits[option] > 0 else COPIES * KINDS
    return copies - SHANTEN_STEP * found.shanten[option]


@kernel
def pick(
    options: Options, settings: Settings, uniforms: NDArray[np.float64]
) -> tuple[int, bool, int]:
    """The kind to discard, whether a tile that is still unseen would then win, and the waits."""
    found = options[0]
    best = keeping = 0  # A bit for each option.
    top = -np.inf
    for option in range(found.count):
        keeps, merit = found.shanten[option] == found.lowest, found.merits[option]
        keeping |= keeps << option
        if (keeps or settings[ALONE]) and merit >= top:
            if merit > top:
                best, top = 0, merit
            best |= 1 << option
    raising, lesser = (1 << found.count) - 1 & ~keeping, keeping & ~best
    among = best
    if raising and uniforms[0] < settings[BLUNDER]:
        among = raising
    elif lesser and uniforms[1] >= settings[BEST]:
        among = lesser
    for _ in range(int(uniforms[2] * count_bits(np.uint64(among)))):
        among &= among - 1
    option = lowest_bit(np.uint64(among))
    return found.kinds[option], found.shanten[option] == 0, found.waits[option]
