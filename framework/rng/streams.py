"""Counter-based random streams for kernels: Philox4x64-10 (Salmon et al., SC 2011).

The key is (seed, stream) and the counter (block, trial, 0, 0), with blocks from 0. Each block
gives four words, used in order. Published deals depend on every detail of this file.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..jit.intrinsics import high_product
from ..jit.kernel import kernel
from .seeds import Stream

# A stream's array holds the current block's four words, and then:
_SEED, _STREAM, _TRIAL, _DRAWN = 4, 5, 6, 7
_MULTIPLIER_0, _MULTIPLIER_1 = np.uint64(0xD2E7470EE14C6C93), np.uint64(0xCA5A826395121157)
_KEY_STEP_0, _KEY_STEP_1 = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBB67AE8584CAA73B)


def new_stream(seed: int, stream: int, trial: int = 0) -> Stream:
    return np.array([0, 0, 0, 0, seed, stream, trial, 0], np.uint64)


def new_streams(seed: int, streams: ArrayLike, trials: ArrayLike) -> Stream:
    """A row for each trial, each a stream of its own."""
    rows = np.zeros((np.size(trials), _DRAWN + 1), np.uint64)
    rows[:, _SEED], rows[:, _STREAM], rows[:, _TRIAL] = seed, streams, trials
    return rows


@kernel
def start_trial(stream: Stream, trial: int) -> None:
    """Move to the first word of a trial."""
    stream[_TRIAL] = trial
    stream[_DRAWN] = 0


@kernel
def trial_of(stream: Stream) -> int:
    return np.int64(stream[_TRIAL])  # pyright: ignore[reportReturnType]


@kernel
def next_word(stream: Stream) -> np.uint64:
    drawn = stream[_DRAWN]
    place = drawn & np.uint64(3)
    if place == 0:
        a, b, c, d = drawn >> np.uint64(2), stream[_TRIAL], np.uint64(0), np.uint64(0)
        key_0, key_1 = stream[_SEED], stream[_STREAM]
        for _ in range(10):
            high_a, high_c = high_product(_MULTIPLIER_0, a), high_product(_MULTIPLIER_1, c)
            a, b, c, d = (
                high_c ^ b ^ key_0,
                _MULTIPLIER_1 * c,
                high_a ^ d ^ key_1,
                _MULTIPLIER_0 * a,
            )
            key_0 += _KEY_STEP_0
            key_1 += _KEY_STEP_1
        stream[0], stream[1], stream[2], stream[3] = a, b, c, d
    stream[_DRAWN] = drawn + np.uint64(1)
    return stream[place]


@kernel
def below(stream: Stream, bound: int) -> int:
    """A uniform integer from 0 to `bound` - 1, by Lemire's multiply-and-reject."""
    span = np.uint64(bound)
    while True:
        word = next_word(stream)
        low = word * span
        if low >= span or low >= (np.uint64(0) - span) % span:
            return np.int64(high_product(word, span))  # pyright: ignore[reportReturnType]


@kernel
def uniform(stream: Stream) -> float:
    """A uniform real number from 0 up to, but not including, 1."""
    return float(next_word(stream) >> np.uint64(11)) * 2.0**-53


@kernel
def luck(stream: Stream) -> int:
    """A number below 2**63 for a user's code. The stream itself would give away the seed."""
    return np.int64(next_word(stream) >> np.uint64(1))  # pyright: ignore[reportReturnType]


@kernel
def shuffle(stream: Stream, items: NDArray[Any]) -> None:
    """Fisher-Yates, from the last item down."""
    for last in range(len(items) - 1, 0, -1):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]


def shuffled_rows(
    stream: Stream, items: NDArray[Any], count: int, first_trial: int | None = None
) -> NDArray[Any]:
    """`count` shuffles of the items, one a row.

    With `first_trial`, each row is a trial of its own. Without, the stream just runs on.
    """
    rows = np.tile(items, (count, 1))
    _shuffle_each(stream, rows, first_trial)
    return rows


@kernel
def _shuffle_each(stream: Stream, rows: NDArray[Any], first_trial: int | None) -> None:
    for row in range(len(rows)):
        if first_trial is not None:
            start_trial(stream, first_trial + row)
        shuffle(stream, rows[row])
