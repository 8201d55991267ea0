"""For `expected(discard=True)`: the orders in which tiles can be drawn, each played out."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..experiments.uniforms import random_numbers
from ..tiles.taz import BATCH_ROWS, Counts
from .discarding import discard_best
from .evaluator import Context, Evaluator, Values

Kinds = NDArray[np.intp]


class DrawOrders:
    """Every order of some draws, or a seeded sample of them."""

    def __init__(self, inner: Evaluator, draws: int, samples: int | None, seed: int) -> None:
        self._inner, self._draws, self._samples, self._seed = inner, draws, samples, seed

    def draws_from(self, pool: Counts) -> tuple[Kinds, Values]:
        """The orders of draws to try, one a row, and their relative chances."""
        if self._samples:
            return self._sampled(pool), np.ones(self._samples)
        orders, ways = np.zeros((1, 0), np.intp), np.ones(1)
        left = pool[None].astype(np.int16)
        for _ in range(self._draws):
            rows, kinds = np.nonzero(left)
            orders, ways = np.column_stack([orders[rows], kinds]), ways[rows] * left[rows, kinds]
            left = left[rows]
            left[np.arange(len(rows)), kinds] -= 1
        return orders, ways

    def _sampled(self, pool: Counts) -> Kinds:
        tiles = np.repeat(np.arange(len(pool)), pool)
        orders = np.empty(self._numbers.shape, np.intp)
        for start in range(0, len(orders), BATCH_ROWS):
            numbers = self._numbers[start : start + BATCH_ROWS]
            walls, rows = (
                np.tile(tiles.astype(np.uint8), (len(numbers), 1)),
                np.arange(len(numbers)),
            )
            for turn in range(self._draws):
                places = turn + (numbers[:, turn] * (len(tiles) - turn)).astype(np.intp)
                orders[start + rows, turn] = walls[rows, places]
                walls[rows, places] = walls[:, turn]
        return orders

    @cached_property
    def _numbers(self) -> Values:
        return random_numbers(self._seed, range(self._samples or 0), self._draws)

    def outcomes(self, rows: Counts, orders: Kinds, pool: Counts, context: Context) -> Values:
        """The last value of each taz (down) with each order of draws (across)."""
        outcomes, sizes = np.empty((len(rows), len(orders))), rows.sum(axis=1)
        for size in np.unique(sizes).tolist():
            alike, kept = np.flatnonzero(sizes == size), own_size(context, size)
            step = max(1, BATCH_ROWS // 4 // len(alike))
            for start in range(0, len(orders), step):
                part = slice(start, start + step)
                outcomes[alike, part] = self._play(rows[alike], orders[part], pool, kept).T
        return outcomes

    def _play(self, rows: Counts, orders: Kinds, pool: Counts, context: Context) -> Values:
        # Orders that begin alike are one line of play until they part.
        hands, pools, line_of = rows[None], pool[None], np.zeros(len(orders), np.intp)
        values: Any = None
        for drawn in orders.T:
            lines, line_of = np.unique(line_of * len(pool) + drawn, return_inverse=True)
            (before, kinds), every = np.divmod(lines, len(pool)), np.arange(len(lines))
            hands, pools = hands[before], pools[before]
            hands[every, :, kinds] += 1
            pools[every, kinds] -= 1
            unseen = None if context.unseen is None else pools.repeat(len(rows), axis=0)
            each = hands.reshape(-1, len(pool))
            values = discard_best(self._inner, each, unseen, context.hand_size)[1]
        return values.reshape(len(hands), len(rows))[line_of]


def own_size(context: Context, size: int) -> Context:
    """A taz that discards never grows, so it is its own finished hand."""
    return context if context.hand_size is None else context._replace(hand_size=size)
