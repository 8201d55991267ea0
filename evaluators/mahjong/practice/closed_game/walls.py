"""Shuffled mahjong walls, each fixed by a seed and its number."""

import numpy as np

from .....framework.rng.seeds import DEAL_STREAM
from .....framework.rng.streams import new_stream, shuffled_rows
from .....framework.tiles.taz import Counts
from .....framework.tiles.tile_names import LABELS


def shuffled(copies: Counts, seed: int, number: int) -> list[str]:
    return [LABELS[kind] for kind in seeded_walls(copies, seed, range(number, number + 1))[0]]


def seeded_walls(copies: Counts, seed: int, numbers: range) -> Counts:
    """A row of kinds for each wall. Published games depend on them, so they may never change."""
    kinds = np.repeat(np.arange(len(copies), dtype=np.uint8), copies)
    return shuffled_rows(new_stream(seed, DEAL_STREAM), kinds, len(numbers), numbers.start)
