"""The solvers' answers (won, lost or undecided), a loss's proof steps, and the effort limit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import whole_number

LOST, WON, UNDECIDED = 0, 1, 2
NO_LIMIT = 2**62
UNDECIDED_MESSAGE = "the deal is undecided within the effort limit; raise the limit"


class Findings(NamedTuple):
    """A row for each deal."""

    verdicts: NDArray[np.int8]
    dead_ends: NDArray[np.int64]
    partners: NDArray[np.int16]
    """For a win, each tile's partner in it. There are no columns unless they were asked for."""


class Steps(NamedTuple):
    """The proof of a loss. A step says that every win uses one of its pairs; the last has none."""

    pairs: NDArray[np.int64]
    """Rows of a step's number and two tiles, in the order of the steps."""
    length: int


def checked_effort(effort: int | None) -> int:
    return NO_LIMIT if effort is None else whole_number(effort, "the effort limit", 0, NO_LIMIT)
