"""Between the labels that games show, such as `3m`, and the counts that kernels take."""

from collections.abc import Iterable

import numpy as np

from .....framework.errors import TazlabError, quoted
from .....framework.rng.seeds import DEAL_STREAM
from .....framework.rng.streams import new_stream, shuffled_rows
from .....framework.tiles.taz import Counts
from .....framework.tiles.tile_set import FOUR_PLAYER
from ...hand import grouped_by_suit

LABELS = FOUR_PLAYER.labels


def in_order(tiles: Iterable[str]) -> list[str]:
    """By kind, with a red five before the plain ones."""
    return sorted(tiles, key=lambda tile: (FOUR_PLAYER.kind(tile), tile))


def mpsz(tiles: Iterable[str]) -> str:
    return grouped_by_suit(in_order(tiles))


def labels_of_counts(counts: Counts) -> list[str]:
    return [LABELS[kind] for kind, count in enumerate(counts.tolist()) for _ in range(count)]


def labels_of_bits(bits: int) -> list[str]:
    bits = int(bits)
    return [label for kind, label in enumerate(LABELS) if bits >> kind & 1]


def one_kind(tile: str, hand: Counts) -> int:
    """The kind of a tile of `hand`, typed in any notation."""
    try:
        kind = FOUR_PLAYER.kind(tile)
    except TazlabError:
        raise TazlabError(f"name one tile to discard, such as 3m, not {quoted(tile)}") from None
    if not hand[kind]:
        raise TazlabError(f"{LABELS[kind]} is not in your hand")
    return kind


def shuffled(copies: Counts, seed: int, number: int) -> list[str]:
    return [LABELS[kind] for kind in seeded_walls(copies, seed, range(number, number + 1))[0]]


def seeded_walls(copies: Counts, seed: int, numbers: range) -> Counts:
    """A row of kinds for each wall. Published games depend on them, so they may never change."""
    kinds = np.repeat(np.arange(len(copies), dtype=np.uint8), copies)
    return shuffled_rows(new_stream(seed, DEAL_STREAM), kinds, len(numbers), numbers.start)
