"""The plan of one draw of the exact solver: the order of its work, and the place of every block.

Each block of hands after a draw is valued, added into the sums of the blocks that draw into it,
and dropped. Once a block's sums are whole, nothing reads its old values, so they take their place.
Memory thus holds one layer, and only part of the next.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ...jit.lanes import LANES
from ...symmetry.holdings import Holdings
from ...symmetry.index import HandIndex, Sizes
from .sweeps import AXIS, Block, Moves, scratch_cells
from .transposes import NOWHERE, Swap

# The cells of a slice and of a strip, which should stay in the cache.
_SLICE_CELLS, _STRIP_CELLS = 1 << 17, 1 << 19
_WIDEST_STRIP = 33 * LANES  # A power of two would put all its rows in the same sets of the cache.


class Stage(NamedTuple):
    """The work on one block of hands after a draw."""

    sizes: Sizes
    before: list[Swap]
    """They copy its sources, where those have the axes in another order."""
    block: Block
    scratch: list[int]
    """A place for each thread."""
    after: list[Swap]
    """They put the sums that are now whole in the layer."""


class _Link(NamedTuple):
    """How a discard in one part leads to a block between turns."""

    part: int
    last_tie: int
    """The last part of equal size. A discard there keeps the sizes sorted."""
    smaller: Sizes


class _Allocator:
    """Gives out the first gap that fits. `end` is the most that has been in use."""

    def __init__(self) -> None:
        self.end, self._gaps, self._ends = 0, {0: 1 << 62}, {}

    def take(self, cells: int) -> int:
        cells = (cells // LANES + 1) * LANES
        start = min(start for start, end in self._gaps.items() if end - start >= cells)
        self._ends[start], gap_end = start + cells, self._gaps.pop(start)
        if start + cells < gap_end:
            self._gaps[start + cells] = gap_end
        self.end = max(self.end, start + cells)
        return start

    def release(self, *starts: int) -> None:
        for start in starts:
            end = self._ends.pop(start)
            start = next((other for other in self._gaps if self._gaps[other] == start), start)
            self._gaps[start] = self._gaps.pop(end, end)


class Plan:
    """Its `stages` work on an array of `cells` values, which begins with the layer."""

    def __init__(self, index: HandIndex, workers: int) -> None:
        self.index, self._workers, self._memory = index, workers, _Allocator()
        self._memory.take(index.cells)
        self._sums: dict[Sizes, int] = {}
        self._matrices: list[Any] = []
        self._rows_of_moves = cache(self._add_moves)
        links = {sizes: list(self._links(sizes)) for sizes in index.blocks(index.size + 1)}
        self._last_term = {link.smaller: sizes for sizes in links for link in links[sizes]}
        self.stages = [self._stage(*each) for each in links.items()]
        widest = max(int(stage.block.axes[-1]["shorter"]) for stage in self.stages)
        self.cells = self._memory.end + LANES * (widest + 1)  # Loads may run a panel past the end.
        counts = np.concatenate([[0], *(np.diff(each.indptr) for each in self._matrices)])
        self.moves = Moves(
            np.cumsum(counts, dtype=np.uint32),
            np.concatenate([each.indices for each in self._matrices]).astype(np.uint32),
            np.concatenate([each.data for each in self._matrices]).astype(np.float32),
        )
        self._matrices.clear()

    def _links(self, sizes: Sizes) -> Iterator[_Link]:
        for part in np.flatnonzero(sizes).tolist():
            last = self.index.ties(sizes, part)[-1]
            yield _Link(part, last, (*sizes[:last], sizes[last] - 1, *sizes[last + 1 :]))

    def _tie_groups(self, sizes: Sizes) -> list[list[int]]:
        groups = [self.index.ties(sizes, part) for part in range(len(sizes))]
        return [ties for part, ties in enumerate(groups) if ties[0] == part and len(ties) > 1]

    def _stage(self, sizes: Sizes, links: list[_Link]) -> Stage:
        index, take = self.index, self._memory.take
        shape = (*index.shape(sizes), 1)[: max(2, len(sizes))]  # The first axis is not the last.
        axes, before = np.zeros(len(shape), AXIS), []
        axes["length"], axes["source"], axes["sums"] = shape, NOWHERE, NOWHERE
        axes["stride"] = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
        is_symmetric = len(sizes) > 2 and 2 in index.ties(sizes, 1)  # Their axes are the last two.
        for link in links:
            if not (is_symmetric and link.part == 1):
                before += self._set_axis(axes[index.axes[link.part]], link)
        length, stride = shape[0], math.prod(shape[1:])
        width = LANES * max(1, min(_WIDEST_STRIP, _STRIP_CELLS // length, stride) // LANES)
        strips = take(0 if axes[0]["sums"] == NOWHERE else length * width * -(-stride // width))
        slice_length = min(length, max(1, _SLICE_CELLS // stride))
        block = Block(axes, is_symmetric, slice_length, strips, width)
        threads = min(self._workers, -(-length // slice_length))
        scratch = [take(scratch_cells(block)) for _ in range(threads)]
        self._memory.release(strips, *scratch, *(swap.to for swap in before))
        whole = sorted({link.smaller for link in links if self._last_term[link.smaller] == sizes})
        after = [swap for smaller in whole for swap in self._finish(smaller)]
        return Stage(sizes, before, block, scratch, after)

    def _set_axis(self, axis: Any, link: _Link) -> list[Swap]:
        """Fill in an `AXIS`, and return any swap that its source needs."""
        index, (part, last_tie, smaller) = self.index, link
        holdings, size, source = index.holdings[part], smaller[last_tie], index.starts[smaller]
        # `_finish` will count these draws again for each order of the other tied parts.
        repeats = math.prod(len(ties) for ties in self._tie_groups(smaller) if part not in ties)
        axis["draws"], axis["discards"] = self._rows_of_moves(holdings, size, repeats)
        axis["shorter"] = len(holdings.rows[size])
        if part != last_tie:  # `_finish` adds the draws of such a part.
            axis["source"] = copy = self._memory.take(index.cells_in(smaller))
            return [Swap(copy, NOWHERE, source, self._around(smaller, part, last_tie))]
        axis["is_new"] = smaller not in self._sums
        if axis["is_new"]:
            self._sums[smaller] = self._memory.take(index.cells_in(smaller))
        axis["source"], axis["sums"] = source, self._sums[smaller]
        return []

    def _add_moves(self, holdings: Holdings, size: int, repeats: int) -> tuple[int, int]:
        """The first rows of the draws to the holdings of one tile more, and the discards back."""
        draws = holdings.draws(size) / ((self.index.tile_set.size - self.index.size) * repeats)
        first = sum(each.shape[0] for each in self._matrices)
        self._matrices += draws, draws.T.tocsr()
        return first, first + draws.shape[0]

    def _finish(self, sizes: Sizes) -> list[Swap]:
        """A draw in any tied part adds what one in the first did, with their axes exchanged."""
        index, totals, swaps = self.index, [self._sums.pop(sizes)], []
        for first, *others in self._tie_groups(sizes):
            block = totals[-1]
            for other in others:
                totals.append(self._memory.take(index.cells_in(sizes)))
                swaps.append(Swap(totals[-1], totals[-2], block, self._around(sizes, first, other)))
        self._memory.release(*totals)
        length, *rest = index.shape(sizes)
        # With no tie, the sums are only copied, by a swap that moves no axis.
        *swaps, last = swaps or [Swap(0, NOWHERE, totals[0], (1, 1, 1, length, math.prod(rest)))]
        return [*swaps, last._replace(to=index.starts[sizes])]

    def _around(self, sizes: Sizes, *parts: int) -> tuple[int, ...]:
        """A block's shape, with the axes before, between and after two parts' each made one."""
        shape, (low, high) = self.index.shape(sizes), sorted(self.index.axes[p] for p in parts)
        edges = 0, low, low + 1, high, high + 1, len(shape)
        return tuple(math.prod(shape[start:end]) for start, end in pairwise(edges))
