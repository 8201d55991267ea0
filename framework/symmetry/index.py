"""A perfect hash of the hands of one size, up to symmetry: each hand's *cell* in a dense table.

Hands with the same number of tiles in each part make a *block*: an array with an axis for each
part, indexed by the class of its holding. The parts of a family are sorted by size, largest first.
Two of equal size are stored in both orders, which keeps every block dense.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError
from ..jit.kernel import kernel
from ..tiles.taz import Counts
from ..tiles.tile_set import TileSet
from .families import FIXED, Symmetry
from .holdings import MAX_CODES, Numbers, code_terms, codes_of, holdings_of

_MOST_AXES = 63  # That numpy can index.

Sizes = tuple[int, ...]
"""The tiles in each part, which names a block."""


class Lookup(NamedTuple):
    """What `cell_of` reads. The first six have a row for each part."""

    widths: Numbers
    kinds: Numbers
    terms: Numbers
    first_code: Numbers
    """Where the part's codes begin in `classes`."""
    first_of_family: Numbers
    lengths: Numbers
    """`[part, size]` is the number of classes."""
    classes: NDArray[np.int32]
    size_terms: Numbers
    """They give a code to the sizes of the parts, as `terms` do to the counts of a holding."""
    starts: Numbers
    """Each block's first cell, by that code."""


class HandIndex:
    def __init__(self, tile_set: TileSet, symmetry: Symmetry, size: int) -> None:
        self.tile_set, self.symmetry, self.size = tile_set, symmetry, size
        self.parts = [part for family in symmetry for part in family.parts]
        self.families = [n for n, family in enumerate(symmetry) for _ in family.parts]
        """The family of each part."""
        if len(self.parts) > _MOST_AXES or math.comb(size + len(self.parts), size) > MAX_CODES:
            raise TazlabError(
                f"the {tile_set.name} set has too many unlike tiles to index its hands of {size}"
            )
        # One tile more serves the hands after a draw too.
        self.holdings = [
            holdings_of(tuple(tile_set.copies[list(part)].tolist()), family.order, size + 1)
            for family in symmetry
            for part in family.parts
        ]
        # The longest axis is outermost, and the next longest is the one that is contiguous.
        self.axes = [0, *range(len(self.parts) - 1, 0, -1)]
        """The part on each axis of a block, and also the axis of each part."""
        self.starts: dict[Sizes, int] = {}
        self.cells = 0
        for sizes in self.blocks(size):
            self.starts[sizes] = self.cells
            self.cells += self.cells_in(sizes)

    def blocks(self, size: int, chosen: Sizes = ()) -> Iterator[Sizes]:
        """The blocks of hands of a size, in dictionary order."""
        part = len(chosen)
        if part == len(self.parts):
            yield from [chosen] * (size == 0)
            return
        most = min(size, int(self.holdings[part].copies.sum()))
        if part and self.families[part] == self.families[part - 1]:
            most = min(most, chosen[-1])
        for tiles in range(most + 1):
            yield from self.blocks(size - tiles, (*chosen, tiles))

    def shape(self, sizes: Sizes) -> tuple[int, ...]:
        return tuple(len(self.holdings[part].rows[sizes[part]]) for part in self.axes)

    def cells_in(self, sizes: Sizes) -> int:
        return math.prod(self.shape(sizes))

    def ties(self, sizes: Sizes, part: int) -> list[int]:
        """The parts of one family that hold as many tiles as this one, itself among them."""
        keys = list(zip(self.families, sizes, strict=True))
        return [other for other, key in enumerate(keys) if key == keys[part]]

    def orders(self, sizes: Sizes) -> int:
        """The ways to share out a block's sizes among exchangeable parts."""
        ways = math.prod(math.factorial(len(family.parts)) for family in self.symmetry)
        return ways // math.prod(self.ties(sizes, p).index(p) + 1 for p in range(len(sizes)))

    @cached_property
    def lookup(self) -> Lookup:
        count, widths = len(self.parts), np.array(list(map(len, self.parts)), np.int64)
        size_terms, codes = code_terms((self.size or 1,) * count, FIXED, self.size)
        starts = np.zeros(codes, np.int64)
        blocks = np.array(list(self.starts), np.uint8)
        starts[codes_of(size_terms, blocks)] = list(self.starts.values())
        firsts = [self.families.index(family) for family in self.families]
        classes = [self.holdings[part].classes for part in sorted(set(firsts))]
        return Lookup(
            widths,
            padded([np.array(part) for part in self.parts]),
            padded([holdings.terms for holdings in self.holdings]),
            np.cumsum([0, *map(len, classes)])[self.families],
            np.array(firsts, np.int64),
            np.array([list(map(len, holdings.rows)) for holdings in self.holdings], np.int64),
            np.concatenate(classes),
            size_terms,
            starts,
        )

    def cells_of(self, rows: Counts) -> Numbers:
        """The rows must be hands of the index's size, with no more copies than the set."""
        cells, keys = np.empty(len(rows), np.int64), np.empty(len(self.parts), np.int64)
        _cells_of(self.lookup, np.require(rows, np.uint8, ["C", "W"]), keys, cells)
        return cells


def padded(arrays: list[Numbers]) -> Numbers:
    """Arrays of different shapes as one, filled out with zeros."""
    whole = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), np.int64)
    for place, array in enumerate(arrays):
        whole[(place, *map(slice, array.shape))] = array
    return whole


@kernel
def cell_of(lookup: Lookup, counts: Counts, keys: Numbers) -> int:
    """`keys` is working memory, with a place for each part."""
    for part in range(len(keys)):
        code, size = lookup.first_code[part], 0
        for slot in range(lookup.widths[part]):
            count = counts[lookup.kinds[part, slot]]
            code += lookup.terms[part, slot, size, count]
            size += count
        key, place = size << 32 | lookup.classes[code], part
        while place > lookup.first_of_family[part] and keys[place - 1] < key:
            keys[place] = keys[place - 1]
            place -= 1
        keys[place] = key
    block = before = 0
    for part in range(len(keys)):
        block += lookup.size_terms[part, before, keys[part] >> 32]
        before += keys[part] >> 32
    cell = keys[0] & 0xFFFFFFFF
    for part in range(len(keys) - 1, 0, -1):
        cell = cell * lookup.lengths[part, keys[part] >> 32] + (keys[part] & 0xFFFFFFFF)
    return lookup.starts[block] + cell


@kernel
def _cells_of(lookup: Lookup, rows: Counts, keys: Numbers, cells: Numbers) -> None:
    for row in range(len(rows)):
        cells[row] = cell_of(lookup, rows[row], keys)
