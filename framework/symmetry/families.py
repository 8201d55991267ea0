"""The symmetries of a tile set: suits that can be exchanged or mirrored, and like honours."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import TazlabError, quoted
from ..tiles.taz import Counts
from ..tiles.tile_set import TileSet

FIXED, MIRROR, ANY_ORDER = "fixed", "mirror", "any order"
NO_MIRROR = "no-mirror"


class Family(NamedTuple):
    """Parts of a tile set that can be exchanged. A part is a suit, or a group of honours."""

    parts: tuple[tuple[int, ...], ...]
    """The kinds of each part."""
    order: str
    """How the kinds within one part may move: `FIXED`, `MIRROR` or `ANY_ORDER`."""


Symmetry = tuple[Family, ...]


def symmetry_of(tile_set: TileSet, *traits: Sequence[Any], mirror: bool) -> Symmetry:
    """The exchanges that keep each kind's copies, whether it is wild, and any other `traits`.

    With `mirror`, each suit's numbers may also be reversed, apart from the other suits'.
    """
    is_wild = [label in tile_set.wilds for label in tile_set.labels]
    trait = list(zip(tile_set.copies.tolist(), is_wild, *traits, strict=True))
    suited, suits, honours = len(tile_set.colours) * tile_set.numbers, defaultdict(list), {}
    for first in range(0, suited, tile_set.numbers or 1):
        kinds = tuple(range(first, first + tile_set.numbers))
        suits[tuple(trait[kind] for kind in kinds)].append(kinds)
    for kind in range(suited, tile_set.kinds):
        honours[trait[kind]] = (*honours.get(trait[kind], ()), kind)
    families = [
        Family(tuple(parts), MIRROR if mirror and pattern == pattern[::-1] else FIXED)
        for pattern, parts in sorted(suits.items(), key=lambda item: -len(item[1]))
    ]
    families += [Family((kinds,), ANY_ORDER) for kinds in honours.values()]
    return tuple(family for family in families if tile_set.copies[list(family.parts[0])].any())


def declared_symmetry(tile_set: TileSet, symmetric: bool | str) -> Symmetry | None:
    """What a user's `symmetric` means: all of mahjong's symmetries, all but the mirror, or none."""
    if symmetric not in (False, True, NO_MIRROR):
        raise TazlabError(f"symmetric is True, False or {NO_MIRROR!r}, not {quoted(symmetric)}")
    return symmetry_of(tile_set, mirror=symmetric != NO_MIRROR) if symmetric else None


def symmetry_from(stored: Any) -> Symmetry:
    """A symmetry that has been through JSON."""
    return tuple(Family(tuple(map(tuple, parts)), order) for parts, order in stored)


def group_order(symmetry: Symmetry) -> int:
    """The number of ways to rearrange a hand, which is the most hands that a class can have."""
    ways = 1
    for parts, order in symmetry:
        within = {FIXED: 1, MIRROR: 2, ANY_ORDER: math.factorial(len(parts[0]))}[order]
        ways *= math.factorial(len(parts)) * within ** len(parts)
    return ways


def rearranged(symmetry: Symmetry, rows: Counts, random: np.random.Generator) -> Counts:
    """The hands under one random rearrangement that the symmetry allows."""
    moved = rows.copy()
    for parts, order in symmetry:
        for part, source in zip(parts, random.permutation(parts), strict=True):
            if order == ANY_ORDER:
                source = random.permutation(source)
            elif order == MIRROR and random.integers(2):
                source = source[::-1]
            moved[:, part] = rows[:, source]
    return moved
