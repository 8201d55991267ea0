import numpy as np
import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    TileSet,
    all_tazs,
    compare,
    evaluator,
)

TILES = TileSet("ab", 5, ["J"], 2)
waits = find_evaluator("waits", TILES)


@evaluator(TILES, higher_is_better=False)
def lumps(counts, unseen):
    return (counts**2) @ np.arange(11) + unseen[0]


@pytest.mark.parametrize("weighting", ["physical", "distinct"])
def test_correlations_agree_with_scipy(weighting):
    from scipy.stats import spearmanr

    tazs = [t for t, n in all_tazs(TILES, 3) for _ in range(n if weighting == "physical" else 1)]
    truth = spearmanr(waits(tazs), -lumps(tazs)).statistic
    assert compare(waits, lumps, 3, weighting=weighting).correlation == pytest.approx(truth)
    runs = [
        compare(waits, lumps, 3, 600, weighting=weighting, top=0, seed=seed, workers=1)
        for seed in range(60)
    ]
    assert sum(run.low <= truth <= run.high for run in runs) >= 51
    assert max(run.high - run.low for run in runs) < 0.3
