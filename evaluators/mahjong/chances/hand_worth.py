"""A rough guess at what an unfinished mahjong hand will pay if it wins, to steer simulated play.

It counts the dora, and how near the hand is to all simples, value triplets, a flush, a straight and
three colours of one run. No reported figure is made of it: wins are paid what the scorer says.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import count_bits
from ....framework.jit.kernel import kernel
from ....framework.tiles.taz import Counts
from ..hand import Hand
from ..labels import KIND_OF, every_tile
from .payoffs import KINDS, Payoffs
from .question import red_set

_HONOURS, _DRAGONS = 27, 31
_FIXED = 19
"""A melded tile cannot be discarded, so it counts as this many."""
_POINTS = 100.0 * np.array([5, 11, 21, 40, 70, 88, 115, 135, 160, 160, 180, 230, 250, 320])
"""About what a self-drawn win pays a non-dealer, by its han."""
_OTHER_HAN, _OTHER_YAKU = 0.3, 0.05
"""What patterns that are not counted add to a closed hand's han, and to an open one's chances."""
_SIMPLES, _FLUSH = (1.0, 0.5, 0.2, 0.06), (1.0, 0.35, 0.12, 0.04, 0.01)
"""The chance that a hand ends as each, by the tiles that do not fit it."""
_THREE_RUNS = (0.9, 0.4, 0.1, 0.02)
"""The same for a straight or three colours, by the tiles that it lacks."""
_STRAIGHT, _COLOURS = 0o777, 0o007007007
_TRIPLET = (0.0, 0.03, 0.25, 1.0, 1.0)
"""The chance that a value honour ends as a triplet, by the copies held."""
_DORA_KEPT = 0.9

_RECORD = np.dtype(
    [
        ("dora", np.float64, KINDS),  # The han of each tile.
        ("value", np.float64, KINDS),  # The han of each triplet.
        ("melded", np.uint8, KINDS),
        ("sure_han", np.float64),
        ("scale", np.float64),  # 0 where every win pays 1.
        ("is_open", np.bool_),
        ("counts_simples", np.bool_),
    ],
    align=True,
)
Prospects = NDArray[Any]
"""An array of one record: what the situation and the melds add to any hand."""


def prospects_of(hand: Hand, payoffs: Payoffs | None) -> Prospects:
    """With no payoffs, it is empty."""
    if payoffs is None:
        return np.zeros(0, _RECORD)
    prospects, situation = np.zeros(1, _RECORD), payoffs.situation
    own, is_open = prospects[0], payoffs.scorer.is_open
    for indicator in map(KIND_OF.__getitem__, situation.dora):
        first, length = indicator // 9 * 9, 9
        if indicator >= _HONOURS:
            first, length = (_HONOURS, 4) if indicator < _DRAGONS else (_DRAGONS, 3)
        own["dora"][first + (indicator - first + 1) % length] += 1
    for kind in (_HONOURS + situation.round, _HONOURS + situation.seat, *range(_DRAGONS, KINDS)):
        own["value"][kind] += 1
    own["melded"], own["is_open"] = hand.melded(), is_open
    own["sure_han"] = red_set(every_tile(*hand.melds)).bit_count()
    own["sure_han"] += 0 if is_open else 1 + situation.riichi + _OTHER_HAN
    own["scale"] = payoffs.points * (1.5 if situation.seat == 0 else 1.0)
    own["counts_simples"] = situation.open_simples or not is_open
    return prospects


@kernel(inner=True, forceinline=True)
def _chance(table: tuple[float, ...], wrong: int) -> float:
    return table[wrong] if wrong < len(table) else 0.0


@kernel(inner=True, forceinline=True)
def _points(han: float) -> float:
    whole = min(int(han), len(_POINTS) - 2)
    return _POINTS[whole] + min(han - whole, 1.0) * (_POINTS[whole + 1] - _POINTS[whole])


@kernel(inner=True, forceinline=True)
def _lacking_for_three_runs(kinds: int) -> int:
    """The fewest tiles that a set of kinds lacks for a straight or for three colours."""
    lacking = 9
    for suit in range(3):
        lacking = min(lacking, count_bits(np.uint64(_STRAIGHT << 9 * suit & ~kinds)))
    for number in range(7):
        lacking = min(lacking, count_bits(np.uint64(_COLOURS << number & ~kinds)))
    return lacking


@kernel(inner=True)
def rough_worth(
    prospects: Prospects, hand: Counts, unseen: Counts, reds: int
) -> tuple[float, bool]:
    """In points, or where every win pays 1, as the chance of having a yaku; and whether the guess
    is doubtful, since a flush or the hand's only yaku hangs on the next tiles."""
    own = prospects[0]
    dora, triplets, no_triplet = float(count_bits(np.uint64(reds))), 0.0, 1.0
    kinds = not_simple = suited = longest = honours = 0
    for suit in range(4):
        size = 0
        for kind in range(9 * suit, min(9 * suit + 9, KINDS)):
            held, melded = np.int64(hand[kind]), np.int64(own.melded[kind])
            dora += own.dora[kind] * (held + melded) * (0.1 if suit == 3 and held == 1 else 1.0)
            kinds |= np.int64(held + melded > 0) << kind
            size += held + _FIXED * melded
            not_simple += (suit == 3 or kind % 9 % 8 == 0) * (held + _FIXED * melded)
            if own.value[kind] and held + melded + unseen[kind] >= 3:
                triplets += own.value[kind] * _TRIPLET[held + melded]
                no_triplet *= 1 - _TRIPLET[held + melded]
        if suit < 3:
            suited, longest = suited + size, max(longest, size)
        else:
            honours = size
    simples = _chance(_SIMPLES, int(not_simple)) * own.counts_simples
    runs = _chance(_THREE_RUNS, _lacking_for_three_runs(int(kinds)))
    flush = _chance(_FLUSH, int(suited - longest))
    no_yaku = no_triplet * (1 - simples) * (1 - runs) * (1 - flush) * (1 - _OTHER_YAKU)
    has_yaku = 1 - own.is_open * no_yaku
    if not own.scale:
        return has_yaku, has_yaku < 1
    han = own.sure_han + _DORA_KEPT * dora
    han += (triplets + simples + runs * (2 - own.is_open)) / has_yaku
    flush_han = 3 + 3 * _chance(_FLUSH, int(honours)) - own.is_open
    points = (has_yaku - flush) * _points(han) + flush * _points(han + flush_han)
    return own.scale * points, has_yaku < 1 or flush >= _FLUSH[2]
