import numpy as np
import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    TazlabError,
    TileSet,
    all_tazs,
    evaluator,
    rank,
)
from tazlab.framework.tiles.tile_set import FOUR_PLAYER

TILES = TileSet("ab", 5, ["J"], 2)
waits = find_evaluator("waits", TILES)


def test_shapes_merge_colours_and_lose_no_taz():
    shapes = rank(find_evaluator("waits"), 1)
    assert [(str(s.taz), s.value, s.tazs) for s in shapes[-3:]] == [
        *(("1m", 3, 3), ("9m", 3, 3), ("1z", 1, 7))
    ]
    assert sum(shape.weight for shape in rank(waits, 3, top=999)) == 22 * 21 * 20 // 6


def test_ranking_across_batches_agrees_with_sorting():
    weights = np.random.default_rng(1).integers(0, 9, 34)
    judge = evaluator(batch=True, higher_is_better=False)(lambda counts: counts @ weights)
    every = sorted(
        (t for t, _ in all_tazs(FOUR_PLAYER, 4)), key=lambda t: -t.counts.astype(int) @ weights
    )
    assert [s.taz for s in rank(judge, 4, top=99, worst=True, merge=False)] == every[:99]
    with pytest.raises(TazlabError, match="limit"):
        rank(judge, 14)
