import numpy as np
import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import Context, sample_tazs


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("gin", 10),
        ("rummikub", 20),
        ("gin:distance", 7),
        ("gin:distance:10", 8),
        ("demo", 3),
        ("demo", 5),
    ],
)
def test_a_compiled_evaluator_gives_the_values_of_the_plain_one(name, size):
    judge = find_evaluator(name)
    tiles, compiled = judge.tile_set, judge.compiled()
    seen = sample_tazs(tiles, 30, 100, seed=2).astype(np.int64)
    for hand, gone in zip(
        sample_tazs(tiles, size, 100, seed=1).astype(np.int64), seen, strict=True
    ):
        unseen = np.maximum(tiles.copies - hand - gone, 0)
        np.testing.assert_equal(compiled(hand, unseen, size), judge(hand, Context(unseen, size)))
