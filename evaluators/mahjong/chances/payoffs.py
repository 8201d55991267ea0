"""The score of each self-drawn win that the search for a hand's expected score can reach."""

import numpy as np
from numpy.typing import NDArray

from ....framework.tiles.taz import Counts
from ..scoring.scorer import Scorer
from .moves import HANDS, HandList, Outset, accepted_kinds


class Payoffs:
    """A red five counts for as long as the hand has a five of its suit. Drawn fives are plain."""

    def __init__(self, scorer: Scorer, reds: Counts, known: dict[bytes, list[int]]) -> None:
        """`known` remembers points, and may be shared by all that have the same scorer."""
        self._scorer, self._reds, self._known = scorer, reds, known

    def of(self, outset: Outset, listed: HandList) -> NDArray[np.int64]:
        """By hand and kind drawn. A draw that has no yaku is struck from what its hand accepts."""
        hands, kinds = int(listed.sizes[HANDS]), len(self._reds)
        payoffs = np.zeros((hands, kinds), np.int64)
        ready = np.flatnonzero(listed.shanten[:hands] == 0)
        if not len(ready):
            return payoffs
        row, waits = np.nonzero(accepted_kinds(listed, ready))
        ids, ends = (4 * waits + 1).tolist(), np.searchsorted(row, range(len(ready) + 1)).tolist()
        points = []
        for tiles, start, end in zip(self._ids(listed.counts[ready]), ends, ends[1:], strict=False):
            points += self._points(tiles, ids[start:end])
        payoffs[ready[row], waits] = points
        wins = payoffs[ready] > 0
        left = outset.unseen - np.maximum(listed.counts[ready].astype(np.int64) - outset.held, 0)
        listed.accepted[ready] = (wins << np.arange(kinds)).sum(axis=1)
        listed.width[ready] = (wins * left).sum(axis=1)
        return payoffs

    def _ids(self, counts: Counts) -> list[list[int]]:
        """Each hand's tiles as `tile_id` gives them: four a kind, the first of them red."""
        reds = np.minimum(counts, self._reds)
        both = np.stack((reds, counts - reds), axis=2).ravel()
        ids = (4 * np.arange(counts.shape[1])[:, None] + [0, 1]).ravel()
        return np.tile(ids, len(counts)).repeat(both).reshape(len(counts), -1).tolist()

    def _points(self, tiles: list[int], waits: list[int]) -> list[int]:
        if (key := bytes(tiles + waits)) not in self._known:
            results = self._scorer.results(tiles, waits)
            self._known[key] = [sum(self._scorer.payments(result)) for result in results]
        return self._known[key]
