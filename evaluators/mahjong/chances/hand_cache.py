"""What simulated play knows of each mahjong hand, worked out once and kept in a cache: its shanten,
its acceptance, the `chance` network's values, and what its wins pay."""

import ctypes
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from ....framework.jit.intrinsics import intrinsic, lowest_bit
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.play.learning.learned import LearnedEvaluator
from ....framework.play.learning.network import (
    Matrix,
    Memo,
    Network,
    Views,
    log_odds_of_rows,
    work_shape,
)
from ....framework.rng.streams import new_stream, next_word
from ....framework.tiles.taz import Counts
from ...registry import CHANCE, find_evaluator
from ..engine.lookup import acceptance_of
from ..rules import USUAL_GROUPS
from .outset import Outset, measure
from .payoffs import DRAWS, KINDS, Payoffs

MOST_KINDS = 64
"""A set of kinds is one word, with a bit for each."""
NETWORK_DRAWS = 18
_SLOTS = 1 << 14
# Work is counted in steps, not timed, so that an answer repeats.
_MEASURE_STEPS, _SLOW_MEASURE_STEPS, _NETWORK_STEPS, _SCORE_STEPS = 1, 15, 6, 70

_HAND = np.dtype(
    [
        ("key", np.int64),
        ("accepted", np.int64),
        ("shanten", np.int32),
        ("has_chances", np.bool_),
        ("log_odds", np.float32, NETWORK_DRAWS),
    ],
    align=True,
)
_PAID = np.dtype([("key", np.int64), ("ahead", np.float32), ("by_draw", np.float32, DRAWS)])


class HandCache(NamedTuple):
    """A hand's key is the sum of its tiles' keys. A new hand replaces the one in its slot."""

    outset: Outset
    keys: NDArray[np.int64]
    """A random number for each kind, and last one for the red fives."""
    hands: NDArray[Any]
    paid: NDArray[Any]
    steps: NDArray[np.int64]
    """The work so far, in an array of one."""
    network: Network
    views: Views
    memo: Memo
    work: Matrix
    row: Counts
    """The hand that the network or the scorer is asked about."""
    answer: Matrix
    request: NDArray[np.int64]
    """For the scorer: that hand's red fives, its waits, and the slot of `paid` to fill."""
    scorer: int
    """The address of a function that fills it."""


@cache
def _chance() -> LearnedEvaluator:
    return cast(LearnedEvaluator, find_evaluator(CHANCE))


class Scoring:
    """Lets a kernel call the scorer, which is Python. It must outlive the cache that uses it."""

    def __init__(self, outset: Outset, payoffs: Payoffs | None, stop: StopFlag) -> None:
        self._payoffs, self._stop, self._error = payoffs, stop, None
        self._function = ctypes.CFUNCTYPE(None)(self._score)
        chance, stream = _chance(), new_stream(0, 0)
        keys = np.array([next_word(stream) for _ in range(MOST_KINDS + 1)], np.uint64)
        self.cache = HandCache(
            outset=outset,
            keys=keys.view(np.int64),
            hands=np.zeros(_SLOTS, _HAND),
            paid=np.zeros(4 * _SLOTS if payoffs else 0, _PAID),
            steps=np.zeros(1, np.int64),
            network=chance.network,
            views=chance._views,
            memo=chance._memo,
            work=np.empty(work_shape(chance.network), np.float32),
            row=np.zeros((1, KINDS), np.uint8),
            answer=np.zeros((1, NETWORK_DRAWS), np.float32),
            request=np.zeros(3, np.int64),
            scorer=ctypes.cast(self._function, ctypes.c_void_p).value or 0,
        )
        self._by_draw, self._row = self.cache.paid["by_draw"], self.cache.row[0]

    def _score(self) -> None:
        try:
            assert self._payoffs is not None
            reds, bits, slot = self.cache.request.tolist()
            waits = []
            while bits:
                waits.append(bits.bit_length() - 1)
                bits ^= 1 << waits[-1]
            self._payoffs.fill(self._by_draw[slot], self._row, reds, waits)
        except BaseException as error:  # No exception can pass through a kernel.
            self._error, self._stop[0] = error, 1

    def check(self) -> None:
        """Raise whatever the scorer raised."""
        if self._error is not None:
            raise self._error


@intrinsic
def _call(_: Any, address: Any) -> Any:
    """Call a C function that takes and returns nothing."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.call(builder.inttoptr(args[0], ir.FunctionType(ir.VoidType(), []).as_pointer()), [])
        return context.get_dummy_value()

    return types.void(types.int64), build


@kernel(inner=True)
def _measure_bits(outset: Outset, hand: Counts) -> tuple[int, int]:
    shanten, bits = measure(outset, hand, outset.accepted), 0
    for kind in range(len(hand)):
        bits |= np.int64(outset.accepted[kind]) << kind
    return shanten, int(bits)


@kernel(inner=True, forceinline=True)
def look_up(known: HandCache, hand: Counts, key: int) -> Any:
    """A hand's record, which is good until the next look-up."""
    found = known.hands[key >> 32 & _SLOTS - 1]
    if found.key != key:
        if len(known.outset.tables):
            found.shanten, found.accepted = acceptance_of(known.outset.tables, hand)
            known.steps[0] += _MEASURE_STEPS
        else:
            found.shanten, found.accepted = _measure_bits(known.outset, hand)
            known.steps[0] += _SLOW_MEASURE_STEPS
        found.key, found.has_chances = key, False
    return found


@kernel(inner=True, forceinline=True)
def add_chances(known: HandCache, hand: Counts, found: Any) -> None:
    """Fill in a record's `log_odds`. A triplet of an absent honour stands for each meld."""
    melds = USUAL_GROUPS - known.outset.groups
    for kind in range(KINDS - 1, -1, -1):
        stands_in = melds > 0 and hand[kind] == 0
        known.row[0, kind] = 3 if stands_in else hand[kind]
        melds -= stands_in
    first = np.int64(0)
    log_odds_of_rows(
        known.network, known.views, known.memo, known.row, known.work, int(first), known.answer
    )
    for draws in range(NETWORK_DRAWS):
        found.log_odds[draws] = known.answer[0, draws]
    found.has_chances = True
    known.steps[0] += _NETWORK_STEPS


@kernel(inner=True, forceinline=True)
def paid_slot(known: HandCache, key: int, reds: int) -> tuple[int, int]:
    """The slot in `paid` of a hand with red fives, and its key."""
    key += reds * known.keys[-1]
    return key >> 32 & len(known.paid) - 1, key


@kernel(inner=True)
def payoffs_of(known: HandCache, hand: Counts, key: int, reds: int, waits: int) -> Any:
    """A record of what a ready hand is paid `by_draw`, which is good until the next call."""
    slot, key = paid_slot(known, key, reds)
    if known.paid[slot].key != key:
        for kind in range(KINDS):
            known.row[0, kind] = hand[kind]
        known.request[0], known.request[1], known.request[2] = reds, waits, slot
        for draw in range(DRAWS):
            known.paid[slot].by_draw[draw] = 0
        _call(known.scorer)
        known.paid[slot].key = key
        known.steps[0] += _SCORE_STEPS
    return known.paid[slot]


@kernel(inner=True, forceinline=True)
def copies_of(kinds: int, counts: Counts) -> int:
    """The sum of the counts of a set of kinds."""
    total = 0
    while kinds:
        total += counts[lowest_bit(np.uint64(kinds))]
        kinds &= kinds - 1
    return int(total)
