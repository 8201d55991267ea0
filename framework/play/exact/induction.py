"""Backward induction on the put-back game: every hand's best chance, with one more draw.

V[t](hand) = mean over draws of (1 if complete, else max over discards of V[t-1])
"""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from functools import cache, partial, reduce
from itertools import repeat
from operator import methodcaller

import numpy as np

from ...jit.lanes import LANES
from ...symmetry.classes import in_batches, list_hands, product_of
from ...symmetry.holdings import Numbers
from ...symmetry.index import Sizes
from ..rules import DrawGame
from .plan import Plan, Stage
from .sweeps import draw_strips, value_slices, weighted_sum
from .transposes import NOWHERE, Counter, add_swapped

_TOUCHED_TOGETHER = 1 << 22  # Cells.
_PAST_ALL_PIECES = 1 << 40


class Induction:
    """`layer` holds every hand's chance, by cell, with as many draws left as steps were made."""

    def __init__(self, game: DrawGame, plan: Plan, pool: Executor) -> None:
        self._game, self._index, self._plan, self._pool = game, plan.index, plan, pool
        self.full_cells = sum(plan.index.cells_in(stage.sizes) for stage in plan.stages)
        memory = np.zeros(plan.cells + LANES, np.float32)
        self._cells = memory[-memory.ctypes.data // memory.itemsize % LANES :]  # Aligned.
        self.layer = self._cells[: plan.index.cells]
        self._candidates = cache(self._may_complete)
        self._wins = cache(self._complete)
        self._deals = cache(lambda part, size: plan.index.holdings[part].deals(size).astype(float))

    def start(self) -> None:
        """With no draw left. A hand that has won stays won, since it can discard what it draws."""
        # Memory is slow to touch for the first time, so the threads share that.
        pieces = np.array_split(self._cells, len(self._cells) // _TOUCHED_TOGETHER + 1)
        list(self._pool.map(methodcaller("fill", 0), pieces))
        if self._game.wins_after_discard:
            for sizes, start in self._index.starts.items():
                self.layer[start + self._complete(sizes)] = 1

    def step(self, advance: Callable[[int], None]) -> None:
        """Allow one more draw. `advance` is told of the hands after a draw just done."""
        for stage in self._plan.stages:
            self._run(stage)
            advance(self._index.cells_in(stage.sizes))

    def _run(self, stage: Stage) -> None:
        cells, moves = self._cells, self._plan.moves
        block, threads = stage.block, len(stage.scratch)
        sources = partial(np.empty, self._game.size + 1, np.int64)
        value = partial(value_slices, cells, moves, block, self._wins(stage.sizes))
        phases = [[partial(add_swapped, cells, swap)] * threads for swap in stage.before]
        phases.append([partial(value, scratch, sources()) for scratch in stage.scratch])
        if block.axes[0]["sums"] != NOWHERE:
            phases.append([partial(draw_strips, cells, moves, block)] * threads)
        phases += [[partial(add_swapped, cells, swap)] * threads for swap in stage.after]
        is_small = block.slice_length == block.axes[0]["length"]
        run_all = map if is_small else self._pool.map
        for calls in phases:
            counter: Counter = np.zeros(1, np.int64)
            try:
                list(run_all(lambda call, shared: call(shared), calls, repeat(counter)))
            finally:
                counter[0] = _PAST_ALL_PIECES  # On Ctrl-C, the threads stop after their pieces.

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
            *outer, last = (self._deals(part, sizes[part]) for part in index.axes)
            weights = reduce(np.multiply.outer, outer, np.ones(1)).ravel()
            rows = self.layer[index.starts[sizes] :][: index.cells_in(sizes)].reshape(-1, len(last))
            return index.orders(sizes) * weighted_sum(rows, weights, last)

        deals = math.comb(self._game.tile_set.size, self._game.size)
        return min(1.0, math.fsum(self._pool.map(total, index.starts)) / deals)
