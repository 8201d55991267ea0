"""The mean value of a taz after some draws, as an evaluator."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..errors import TazlabError, whole_number
from ..rng.seeds import MAX_SEED
from ..tiles.enumeration import MAX_SIZE, count_batches, count_tazs, physical_weights, sample_counts
from ..tiles.taz import BATCH_ROWS, Counts, Taz
from ..tiles.tile_set import TileSet
from .draw_orders import DrawOrders, own_size
from .evaluator import Context, Evaluator, Values, checked_evaluator, evaluate

MOST_EXACT_DRAWS = 50_000
DEFAULT_SAMPLES = 2_000
MAX_SAMPLES = 1_000_000


class Expected(Evaluator):
    """See `expected`. `samples` is None when the mean is exact."""

    def __init__(
        self, inner: Evaluator, draws: int, samples: int | None, seed: int, discard: bool = False
    ) -> None:
        self.inner = inner
        self.tile_set = inner.tile_set
        self.higher_is_better = inner.higher_is_better
        self.draws = whole_number(draws, "the draws", 0, min(self.tile_set.size, MAX_SIZE))
        self.name = f"{inner.name} after {self.draws} draw{'s' * (self.draws != 1)}"
        self.discard = bool(discard and self.draws)
        self.name += f" and discard{'s' * (self.draws != 1)}" * self.discard
        if samples is not None:
            samples = whole_number(samples, "the number of samples", 2, MAX_SAMPLES)
        elif self._distinct_draws() > MOST_EXACT_DRAWS:
            samples = DEFAULT_SAMPLES
        self.samples = samples
        self.seed = whole_number(seed, "the seed", 0, MAX_SEED)
        self._orders = DrawOrders(inner, self.draws, samples, self.seed) if self.discard else None

    def _distinct_draws(self) -> int:
        if self.discard:  # Their order matters.
            return int(np.count_nonzero(self.tile_set.copies)) ** self.draws
        return count_tazs(self.tile_set, self.draws)

    @property
    def draws_tried(self) -> int:
        """The most draws that one value is the mean of."""
        return self.samples or self._distinct_draws()

    def parse(self, text: str) -> Taz:
        return self.inner.parse(text)

    def counts(self, tiles: "str | Taz | ArrayLike") -> Counts:
        return self.inner.counts(tiles)

    def defines(self, size: int, context: Context) -> bool:
        if self.discard:
            return self.inner.defines(size, own_size(context, size))
        return self.inner.defines(size + self.draws, context)

    def values(self, counts: Counts, context: Context) -> Values:
        return self._estimates(counts, context)[0]

    def standard_errors(self, counts: Counts, context: Context) -> Values:
        if self.samples is None:
            return super().standard_errors(counts, context)
        return self._estimates(counts, context)[1]

    def _estimates(self, counts: Counts, context: Context) -> Values:
        """A row of means and a row of standard errors."""
        pools = self.tile_set.copies - np.minimum(counts, self.tile_set.copies)
        if context.unseen is not None:
            pools = np.minimum(pools, context.unseen)
        # Tazs that draw from one pool share their draws.
        groups: dict[bytes, list[int]] = {}
        for row, pool in enumerate(pools):
            groups.setdefault(pool.tobytes(), []).append(row)
        estimates = np.zeros((2, len(counts)))
        for members in groups.values():
            pool = pools[members[0]]
            draws, chances = self._draws_from(pool)
            step = max(1, 256 * BATCH_ROWS // len(draws))
            for start in range(0, len(members), step):
                some = members[start : start + step]
                outcomes = self._outcomes(counts[some], draws, pool, context)
                with np.errstate(invalid="ignore"):
                    estimates[0, some] = (outcomes * chances).sum(axis=1) / chances.sum()
                    if self.samples:
                        estimates[1, some] = outcomes.std(axis=1, ddof=1) / math.sqrt(self.samples)
        return estimates

    @cached_property
    def _every_draw(self) -> Counts:
        return np.concatenate(list(count_batches(self.tile_set, self.draws)))

    def _draws_from(self, pool: Counts) -> tuple[Any, Values]:
        """The draws to try, and their relative chances."""
        if pool.sum() < self.draws:
            raise TazlabError(f"cannot draw {self.draws} tiles when {pool.sum()} are unseen")
        if self._orders:
            return self._orders.draws_from(pool)
        if self.samples:
            draws = sample_counts(pool, self.draws, True, self.seed, range(self.samples))
            return draws, np.ones(self.samples)
        weights = physical_weights(pool, self._every_draw).astype(np.float64)
        return self._every_draw[weights > 0], weights[weights > 0]

    def _outcomes(self, rows: Counts, draws: Any, pool: Counts, context: Context) -> Values:
        """The value of each taz (down) with each draw (across)."""
        if self._orders:
            return self._orders.outcomes(rows, draws, pool, context)
        outcomes = np.empty((len(rows), len(draws)))
        if context.unseen is not None and self.inner.uses_unseen:
            for column, draw in enumerate(draws):
                after = context._replace(unseen=pool - draw)
                outcomes[:, column] = evaluate(self.inner, rows + draw, after)
            return outcomes
        for row, counts in enumerate(rows):
            for start in range(0, len(draws), BATCH_ROWS):
                part = slice(start, start + BATCH_ROWS)
                outcomes[row, part] = evaluate(self.inner, counts + draws[part], context)
        return outcomes

    def for_tile_set(self, tile_set: TileSet) -> Evaluator:
        if tile_set == self.tile_set:
            return self
        inner = self.inner.for_tile_set(tile_set)
        return Expected(inner, self.draws, self.samples, self.seed, self.discard)

    def describe(self) -> dict[str, Any]:
        sampling = {"samples": self.samples, "seed": self.seed} if self.samples else {}
        play = {"draws": self.draws, **({"discard": True} if self.discard else {}), **sampling}
        return {**super().describe(), "of": self.inner.describe(), **play}


def expected(
    evaluator: Evaluator,
    draws: int,
    *,
    samples: int | None = None,
    seed: int = 0,
    discard: bool = False,
) -> Expected:
    """The mean of an evaluator after drawing from the unseen tiles, without replacement.

    It is exact while the set has at most 50,000 distinct draws. Beyond that, or when `samples`
    is given, it is the mean over that many seeded draws, 2,000 by default.

    With `discard`, each draw is followed by the discard that leaves the best value, so the taz
    keeps its size. Draws in another order are then distinct.
    """
    return Expected(checked_evaluator(evaluator), draws, samples, seed, discard)
