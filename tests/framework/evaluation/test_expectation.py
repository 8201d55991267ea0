import itertools
import statistics

import numpy as np
import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    Context,
    Taz,
    TileSet,
    evaluator,
    expected,
    keep,
)

TILES = TileSet("ab", 5, ["J"], 2)
BOX = Taz(TILES, TILES.copies)
waits = find_evaluator("waits", TILES)


@evaluator(TILES, higher_is_better=False)
def lumps(counts, unseen):
    return (counts**2) @ np.arange(11) + unseen[0]


@pytest.mark.parametrize("judge", [waits, lumps])
def test_keep_after_draws_agrees_with_trying_every_draw(judge):
    rack = Taz(TILES, "1135a2b")
    pool = BOX - rack - "J"
    keeps = keep(expected(judge, 2), rack, 2, seen="J", top=None)
    assert len(keeps) == 7
    for kept, given, value, error in keeps:
        draws = map(" ".join, itertools.combinations(pool, 2))
        mean = statistics.fmean(judge(kept + draw, Context(pool - draw)) for draw in draws)
        assert (value, error, kept + given) == (pytest.approx(mean), 0, rack)
    values = [row.value for row in keeps]
    assert values == sorted(values, reverse=judge.higher_is_better)


def test_sampled_draws_carry_their_error():
    exact = {row.kept: row.value for row in keep(expected(waits, 3), "1135a2b", 3)}
    for row in keep(expected(waits, 3, samples=3000, seed=1), "1135a2b", 3):
        assert abs(row.value - exact[row.kept]) < 4 * row.standard_error < 0.2
