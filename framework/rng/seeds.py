"""Seeds, and the numbers of the streams that one seed feeds. None of these may ever change."""

import secrets

import numpy as np
from numpy.typing import NDArray

from ..errors import whole_number

Stream = NDArray[np.uint64]

DEAL_STREAM = 0
PLAYER_STREAM = 1
SAMPLE_STREAM = 2
USER_STREAM = 3

MAX_SEED = 2**63 - 1
# Pilot trials are numbered from here, so they share nothing with the trials that are reported.
FIRST_PILOT_TRIAL = 2**62


def checked_seed(seed: int | None) -> int:
    """The seed itself, or for None a fresh one that is short enough to type."""
    return secrets.randbelow(2**32) if seed is None else whole_number(seed, "the seed", 0, MAX_SEED)
