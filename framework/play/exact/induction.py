"""Backward induction on the put-back game: every hand's best chance, with one more draw.

    V[t](hand) = mean over draws of (1 if complete, else max over discards of V[t-1])

The hands after a draw are three times as many as those between turns, so they are never all held:
each block of them is valued, added into the blocks that draw into it, and dropped.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import cache, lru_cache, partial, reduce
from itertools import pairwise
from operator import methodcaller
from typing import Any, NamedTuple

import numpy as np

from ...jit.lanes import LANES
from ...jit.records import new_record
from ...symmetry.classes import in_batches, list_hands, product_of
from ...symmetry.holdings import Holdings, Numbers
from ...symmetry.index import HandIndex, Sizes
from ..rules import DrawGame
from . import sweeps
from .sweeps import Chances

# Of a slice. A smaller one costs more in calls, and a larger leaves the cache.
_CACHED_CELLS = 1 << 18
_TASKS = 32
_LAST_AXIS = 1  # The part that `HandIndex.axes` puts there.


class Link(NamedTuple):
    """How a discard in one part leads from a block of full hands to a block between turns."""

    part: int
    last_tie: int
    """The last part of equal size. A discard there keeps the sizes sorted."""
    smaller: Sizes


def links_of(index: HandIndex, sizes: Sizes) -> Iterator[Link]:
    for part in np.flatnonzero(sizes).tolist():
        last = index.ties(sizes, part)[-1]
        yield Link(part, last, (*sizes[:last], sizes[last] - 1, *sizes[last + 1 :]))


def working_cells(index: HandIndex) -> int:
    """The most values that one block of full hands needs, beside the two layers."""
    return max(
        index.cells_in(sizes)
        + sum(
            index.cells_in(each.smaller)
            for each in links_of(index, sizes)
            if each.part != each.last_tie
        )
        for sizes in index.blocks(index.size + 1)
    )


class Induction:
    """`layer` holds every hand's chance, by block, with as many draws left as steps were made."""

    def __init__(self, game: DrawGame, index: HandIndex, pool: Executor) -> None:
        self._game, self._index, self._pool = game, index, pool
        self._links = {sizes: list(links_of(index, sizes)) for sizes in index.blocks(game.size + 1)}
        self.full_cells = sum(map(index.cells_in, self._links))
        self.layer, self._next = self._new_layer(), self._new_layer()
        self._working = np.empty(working_cells(index), np.float32)
        self._moves = cache(self._draws_and_discards)
        self._candidates = cache(self._may_complete)
        self._wins = cache(self._complete)

    def _new_layer(self) -> dict[Sizes, Chances]:
        index, cells = self._index, np.zeros(self._index.cells, np.float32)
        return {
            sizes: _view(cells[start:], index.shape(sizes)) for sizes, start in index.starts.items()
        }

    def start(self) -> None:
        """With no draw left. A hand that has won stays won, since it can discard what it draws."""
        # Memory is slow to touch for the first time, so the threads share that.
        list(self._pool.map(methodcaller("fill", 0), self.layer.values()))
        for sizes, block in self.layer.items():
            if self._game.wins_after_discard:
                block.flat[self._complete(sizes)] = 1

    def step(self, advance: Callable[[int], None]) -> None:
        """Allow one more draw. `advance` is told of the full hands just done."""
        begun: set[Sizes] = set()
        for sizes, links in self._links.items():
            self._add_block(sizes, links, begun)
            begun.update(link.smaller for link in links)
            advance(self._index.cells_in(sizes))
        for sizes in self.layer:
            self._add_ties(sizes)
        self.layer, self._next = self._next, self.layer

    def _add_block(self, sizes: Sizes, links: list[Link], begun: set[Sizes]) -> None:
        """Value a block of full hands, and add it into the next layer."""
        index, shape = self._index, self._index.shape(sizes)
        full, wins, slab = _view(self._working, shape), self._wins(sizes), math.prod(shape[1:])
        sources = self._sources(links, self._working[full.size :])
        discards, draws, sums = {}, {}, {}
        for part, last_tie, smaller in links:
            (starts, targets, chances), discards[part] = self._moves(
                index.holdings[part], smaller[last_tie]
            )
            # `_add_ties` will count these again for each order of the other tied parts.
            repeats = math.prod(len(ties) for ties in self._tie_groups(smaller) if part not in ties)
            draws[part] = starts, targets, chances / np.float32(repeats)
            if part == last_tie:  # A draw in the other tied parts is added by `_add_ties`.
                sums[part] = self._next[smaller], smaller not in begun
        between = [(part, index.axes[part]) for part in sources if part > _LAST_AXIS]

        def value_slice(first: int, end: int) -> None:
            # Only draws along the first axis need the whole block. Else a slice can stay cached.
            some = full[first:end] if 0 in sums else np.empty_like(full[first:end])
            if 0 in sources:
                (starts, targets), source = discards[0], _around(sources[0], 0)
                sweeps.take_best(_around(some, 0), source, True, starts[first:], targets)
            else:
                some.fill(0)
            some.flat[
                wins[slice(*wins.searchsorted((first * slab, end * slab)))] - first * slab
            ] = 1
            for part, axis in between:
                source = _around(sources[part][first:end], axis)
                sweeps.take_best(_around(some, axis), source, False, *discards[part])
            if (part := _LAST_AXIS) in sources:
                out, is_new = sums.get(part, (sources[part][:0], False))
                rows, source, out = map(_as_rows, (some, sources[part][first:end], out[first:end]))
                sweeps.sweep_last_axis(
                    rows,
                    source,
                    out,
                    is_new,
                    discards[part],
                    draws[part],
                    (_panel(rows), _panel(source)),
                )
            for part, axis in between:
                if part in sums:
                    out, is_new = sums[part]
                    sweeps.add_draws(
                        _around(out[first:end], axis), _around(some, axis), is_new, *draws[part]
                    )

        def draw_slice(first: int, end: int) -> None:
            (out, is_new), (starts, *moves) = sums[0], draws[0]
            sweeps.add_draws(
                _around(out[first:end], 0), _around(full, 0), is_new, starts[first:], *moves
            )

        self._in_slices(value_slice, full)
        if 0 in sums:
            self._in_slices(draw_slice, sums[0][0], least=64)

    def _sources(self, links: list[Link], spare: Chances) -> dict[int, Chances]:
        """For each part, the block that its discards lead to, with axes as the full hands' are."""
        sources, axes = {}, self._index.axes
        for part, last_tie, smaller in links:
            block = sources[part] = self.layer[smaller]
            if part != last_tie:
                out = sources[part] = _view(spare, block.swapaxes(axes[part], axes[last_tie]).shape)
                spare = spare[out.size :]

                self._in_slices(partial(self._copy_slice, out, block, (part, last_tie)), out, LANES)
        return sources

    def _tie_groups(self, sizes: Sizes) -> list[list[int]]:
        groups = [self._index.ties(sizes, part) for part in range(len(sizes))]
        return [ties for part, ties in enumerate(groups) if ties[0] == part and len(ties) > 1]

    def _add_ties(self, sizes: Sizes) -> None:
        """A draw in any tied part adds what one in the first did, with their axes exchanged."""
        for ties in self._tie_groups(sizes):
            block, out = self._next[sizes], self.layer[sizes]  # The old layer is spare by now.
            self._in_slices(partial(self._add_swapped, out, block, ties), out, least=LANES)
            self._next[sizes], self.layer[sizes] = out, block

    def _copy_slice(
        self, out: Chances, block: Chances, parts: tuple[int, int], first: int, end: int
    ) -> None:
        self._copy_swapped(out[first:end], block, first, *parts)

    def _add_swapped(
        self, out: Chances, block: Chances, ties: list[int], first: int, end: int
    ) -> None:
        some = out[first:end]
        self._copy_swapped(some, block, first, *ties[:2])
        some += block[first:end]
        for other in ties[2:]:
            self._copy_swapped(swapped := np.empty_like(some), block, first, ties[0], other)
            some += swapped

    def _copy_swapped(self, out: Chances, block: Chances, first: int, *parts: int) -> None:
        """Fill `out` with a slice, from `first` on, of a block with two parts' axes exchanged."""
        low, high = sorted(self._index.axes[part] for part in parts)
        shape = _grouped(block.shape, low, high)
        if low:
            sweeps.copy_swapped(out.ravel(), block[first:].ravel(), shape, 0, shape[3])
        else:
            sweeps.copy_swapped(out.ravel(), block.ravel(), shape, first, len(out))

    def _in_slices(self, work: Callable[[int, int], None], block: Chances, least: int = 1) -> None:
        """Call `work` on the threads, with the ends of slices that cover a block's first axis."""
        step = max(least, _CACHED_CELLS * len(block) // block.size)
        firsts = range(0, len(block), step)

        def task(number: int) -> None:
            for first in firsts[
                number * len(firsts) // _TASKS : (number + 1) * len(firsts) // _TASKS
            ]:
                work(first, min(first + step, len(block)))

        list((self._pool.map if len(firsts) > 1 else map)(task, range(_TASKS)))

    def _draws_and_discards(self, holdings: Holdings, size: int) -> tuple[Any, Any]:
        """Between the holdings of a size and those of one tile more."""
        draws = holdings.draws(size) / (self._game.tile_set.size - self._game.size)
        up, down = (
            (m.indptr.astype(np.uint32), m.indices.astype(np.uint32))
            for m in (draws, draws.T.tocsr())
        )
        return (*up, draws.data.astype(np.float32)), down

    def _may_complete(self, part: int, size: int) -> Numbers:
        holdings = self._index.holdings[part].rows[size]
        return np.flatnonzero(self._game.may_complete(self._index.parts[part], holdings))

    def _complete(self, sizes: Sizes) -> Numbers:
        """The cells of a block's complete hands, in order."""
        index, chosen = self._index, list(map(self._candidates, range(len(sizes)), sizes))
        product = product_of(index, sizes, chosen)

        def search(places: range) -> Numbers:
            rows = list_hands(index, product, places).rows
            return places.start + np.flatnonzero(self._game.is_complete(rows))

        found = list(self._pool.map(search, in_batches(product.hands)))
        if not found:
            return np.zeros(0, np.int64)
        picks = np.unravel_index(np.concatenate(found), list(map(len, chosen)))
        classes = [chosen[part][picks[part]] for part in index.axes]
        return np.sort(np.ravel_multi_index(classes, index.shape(sizes)))

    def dealt_mean(self) -> float:
        """The mean chance over all deals."""
        index = self._index

        def total(sizes: Sizes) -> float:
            *outer, last = (index.holdings[p].deals(sizes[p]).astype(float) for p in index.axes)
            weights = reduce(np.multiply.outer, outer, np.ones(1)).ravel()
            rows = _as_rows(self.layer[sizes])
            return index.orders(sizes) * sweeps.weighted_sum(rows, weights, last)

        deals = math.comb(self._game.tile_set.size, self._game.size)
        return min(1.0, math.fsum(self._pool.map(total, self.layer)) / deals)


def _view(cells: Chances, shape: tuple[int, ...]) -> Chances:
    return cells[: math.prod(shape)].reshape(shape)


def _panel(rows: Chances) -> Chances:
    return new_record(np.dtype([("panel", np.float32, (1, rows.shape[1], LANES))]))["panel"]


def _as_rows(block: Chances) -> Chances:
    return block.reshape(-1, block.shape[-1])


def _around(block: Chances, axis: int) -> Chances:
    """A block as (outer, axis, inner)."""
    return block.reshape(_grouped(block.shape, axis))


@lru_cache(maxsize=256)
def _grouped(shape: tuple[int, ...], *axes: int) -> tuple[int, ...]:
    """A shape in which the axes before, between and after those named are each made one."""
    edges = [0, *(edge for axis in axes for edge in (axis, axis + 1)), len(shape)]
    return tuple(math.prod(shape[start:end]) for start, end in pairwise(edges))
