"""Holdings, the tiles that a hand has of one suit or group of honours, numbered up to symmetry.

A holding's *code* is a perfect hash, and holdings that are images of each other share a *class*.
"""

import math
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import TazlabError
from ..jit.kernel import kernel
from ..tiles.enumeration import physical_weights
from ..tiles.taz import Counts
from ..tiles.tile_set import ways_to_choose
from .families import ANY_ORDER, MIRROR

MAX_CODES = 4_000_000

Numbers = NDArray[np.int64]


def code_terms(copies: tuple[int, ...], order: str, most: int) -> tuple[Numbers, int]:
    """The terms whose sum is the code of a holding of up to `most` tiles; and how many codes.

    `terms[slot, before, count]` is for `count` tiles in a slot, with `before` in earlier slots.
    The code is the holding's rank in dictionary order. Where any order of the slots is the same
    holding, it has instead a digit for each count, which says how many slots have that count.
    """
    counts = range(1, min(max(copies), most) + 1)
    if order == ANY_ORDER:
        bases = [min(len(copies), most // count) + 1 for count in counts]
        ways, codes = [], math.prod(bases)
    else:
        ways = ways_to_choose(copies, most, physical=False)
        bases, codes = [], sum(ways[0])
    if codes > MAX_CODES:
        raise TazlabError(
            f"one suit of this set has {codes:,} holdings of up to {most} tiles, "
            f"and the limit is {MAX_CODES:,}"
        )
    terms = np.zeros((len(copies), most + 1, len(counts) + 1), np.int64)
    if order == ANY_ORDER:
        terms[:, :, 1:] = np.cumprod([1, *bases[:-1]])
        return terms, codes
    up_to = np.cumsum(ways[1:], axis=1)  # The ways to fill the later slots with at most n tiles.
    for count in counts:
        terms[:, :, count] = terms[:, :, count - 1]
        terms[:, : most - count + 1, count] += up_to[:, :0:-1][:, count - 1 :]
    return terms, codes


@kernel
def _sum_terms(terms: Numbers, rows: Counts, codes: Numbers) -> None:
    for row in range(len(rows)):
        code = before = 0
        for slot in range(rows.shape[1]):
            code += terms[slot, before, rows[row, slot]]
            before += rows[row, slot]
        codes[row] = code


def codes_of(terms: Numbers, rows: Counts) -> Numbers:
    codes = np.empty(len(rows), np.int64)
    _sum_terms(terms, np.ascontiguousarray(rows), codes)
    return codes


class Holdings:
    """The classes of one part's holdings of up to `most` tiles. Each size numbers its own from 0,
    in the order of their least codes."""

    def __init__(self, copies: tuple[int, ...], order: str, most: int) -> None:
        self.copies, self.order = np.array(copies, np.uint8), order
        self.terms, codes = code_terms(copies, order, most)
        self.classes = np.zeros(codes, np.int32)
        """By code."""
        self.rows = [np.zeros((1, len(copies)), np.uint8)]
        """By size, one holding of each class."""
        for size in range(most):
            grown = self._grown(size)[2]
            _, firsts = np.unique(self._image_codes(grown).min(axis=0), return_index=True)
            self.rows.append(grown[firsts])
            self.classes[self._image_codes(self.rows[-1])] = np.arange(len(firsts))

    def _grown(self, size: int) -> tuple[Any, Any, Counts]:
        """For each class of a size and each slot with room: both, and the holding after a draw."""
        classes, slots = np.nonzero(self.rows[size] < self.copies)
        grown = self.rows[size][classes]
        grown[np.arange(len(slots)), slots] += 1
        return classes, slots, grown

    def _image_codes(self, rows: Counts) -> Numbers:
        images = (rows, rows[:, ::-1]) if self.order == MIRROR else (rows,)
        return np.array([codes_of(self.terms, image) for image in images])

    def draws(self, size: int) -> Any:
        """A sparse matrix of the copies that lead from each class of a size to each of the next."""
        from scipy.sparse import csr_array

        classes, slots, grown = self._grown(size)
        left = (self.copies[slots] - self.rows[size][classes, slots]).astype(np.float64)
        ends = classes, self.classes[codes_of(self.terms, grown)]
        return csr_array((left, ends), (len(self.rows[size]), len(self.rows[size + 1])))

    @cached_property
    def members(self) -> list[Numbers]:
        """By size, the distinct holdings in each class."""
        if self.order != ANY_ORDER:
            codes = map(self._image_codes, self.rows)
            return [1 + (images[0] != images[-1]) for images in codes]
        return [np.array(list(map(_arrangements, rows)), np.int64) for rows in self.rows]

    def deals(self, size: int) -> NDArray[Any]:
        """The ways to be dealt any holding of each class."""
        return physical_weights(self.copies, self.rows[size]) * self.members[size]


def _arrangements(counts: Counts) -> int:
    repeats = np.bincount(counts).tolist()
    return math.factorial(len(counts)) // math.prod(map(math.factorial, repeats))


holdings_of = lru_cache(maxsize=8)(Holdings)
