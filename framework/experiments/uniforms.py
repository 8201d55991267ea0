"""Random numbers for a user's own experiment."""

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError, quoted, whole_number
from ..jit.kernel import kernel
from ..rng.seeds import MAX_SEED, USER_STREAM
from ..rng.streams import Stream, new_stream, start_trial, uniform

MAX_NUMBERS = 1 << 28


def random_numbers(seed: int, trials: range, count: int) -> NDArray[np.float64]:
    """One row a trial, of `count` uniform numbers from 0 up to 1.

    A row depends only on the seed and the trial, in every release. `argsort` makes it a shuffle.
    """
    if not isinstance(trials, range) or trials.step != 1 or trials.start < 0:
        raise TazlabError(f"the trials must be a range like range(0, 100), not {quoted(trials)}")
    stream = new_stream(whole_number(seed, "the seed", 0, MAX_SEED), USER_STREAM)
    count = whole_number(count, "the count of numbers", 0, MAX_NUMBERS // max(1, len(trials)))
    numbers = np.empty((len(trials), count))
    _fill(stream, trials.start, numbers)
    return numbers


@kernel
def _fill(stream: Stream, first: int, numbers: NDArray[np.float64]) -> None:
    for row in range(numbers.shape[0]):
        start_trial(stream, first + row)
        for column in range(numbers.shape[1]):
            numbers[row, column] = uniform(stream)
