"""Checks that a seed repeats: a trial gives the same outcomes each time, and as a file holds."""

import random
import time
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import TazlabError
from ..jit.stop import interruptible
from .stats.estimates import is_rate
from .stats.tally import UNDECIDED, joined
from .store.part import Part
from .workers.chunks import run_chunk

MOST_REPEATED = 1000
REPEAT_SECONDS = 3.0
_PROBE_TRIALS, _PROBE_SECONDS = 64, 0.1


def check_repeatable(part: Part) -> None:
    """Run the first trials alone and then together, and refuse code that gives two answers."""
    alone = [_outcomes(part, range(1))]  # This may compile, so the clock starts after it.
    deadline = time.monotonic() + _PROBE_SECONDS
    while len(alone) < 2 or (len(alone) < _PROBE_TRIALS and time.monotonic() < deadline):
        alone.append(_outcomes(part, range(len(alone), len(alone) + 1)))
    apart, together = joined(alone), _outcomes(part, range(len(alone)))
    if not _agree(*(np.ma.filled(rows.astype(float), np.nan) for rows in (apart, together))):
        raise TazlabError(
            f"{part.saved.title} cannot be repeated from its seed: a trial gave different outcomes "
            "in different ranges. Your code must keep nothing between trials, and take its chance "
            "from the luck that it is given, or from random_numbers"
        )


def seeds_a_global_generator(part: Part) -> bool:
    """Whether trials call `random.seed` or `numpy.random.seed`, which all threads share."""
    states = []
    for trial in (0, 1, 0):
        _outcomes(part, range(trial, trial + 1))
        _, words, place, *_ = np.random.get_state()
        states.append((random.getstate(), (np.asarray(words).tobytes(), place)))
    return any(first == again != other for first, other, again in zip(*states, strict=True))


def repeats_its_file(part: Part, fresh: Part, seconds: float) -> bool:
    """Count a part's first trials again in `fresh`, for about so long, and compare the two."""
    most = min(part.tally.trials, MOST_REPEATED)
    # Before version 3, the first thing that a file holds is its estimate after ten trials.
    least = 1 if part.saved.first_trials else 10
    fresh.add(0, _outcomes(part, range(min(least, most))))
    deadline = time.monotonic() + seconds
    while (done := fresh.tally.trials) < most and time.monotonic() < deadline:
        fresh.add(done, _outcomes(part, range(done, min(2 * done, most))))
    return _same_outcomes(part, fresh) and _same_history(part, fresh)


def _same_outcomes(part: Part, fresh: Part) -> bool:
    """Which trials a solver leaves undecided may change with its version, so those are let off."""
    rows = list(zip(part.saved.first_trials, fresh.saved.first_trials, strict=False))
    if fresh.tally.trials == part.tally.trials:
        old, new = ([each.tally.sum(name) for name in part.columns] for each in (part, fresh))
        rows.append((old, new))
    if UNDECIDED in part.columns:
        place = part.columns.index(UNDECIDED)
        rows = [(old, new) for old, new in rows if not (old[place] or new[place])]
    fixed = [name not in part.experiment.varying_columns for name in part.columns]
    return all(_agree(*np.array(pair, float)[:, fixed]) for pair in rows)


def _same_history(part: Part, fresh: Part) -> bool:
    held = part.saved.history
    pairs = [(held[trials], new) for trials, new in fresh.saved.history.items() if trials in held]
    if part.tally.undecided() or fresh.tally.undecided():
        overlap = all(old.value <= new.high and new.value <= old.high for old, new in pairs)
        return overlap or not is_rate(part.tally, part.columns[0])  # Only a rate has bounds.
    return all(_agree(old.value, new.value) for old, new in pairs)


def _outcomes(part: Part, trials: range) -> NDArray[Any]:
    return interruptible(
        lambda stop: run_chunk(part.experiment, part.saved.seed, trials, stop)
    ).rows


def _agree(one: ArrayLike, other: ArrayLike) -> bool:
    """Another processor may round otherwise, and leave a speck where the other has 0."""
    first, second = np.asarray(one), np.asarray(other)
    speck = 1e-12 * np.abs(np.nan_to_num(first)).max(initial=0)
    return np.allclose(first, second, 1e-6, speck, equal_nan=True)
