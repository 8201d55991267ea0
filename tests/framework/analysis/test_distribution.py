from math import comb

import numpy as np
import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import TazlabError, census, evaluator


@evaluator("cards", batch=True)
def clubs(counts):
    return counts[:, :13].sum(axis=1)


@evaluator("one-suit", batch=True)
def spread(counts):
    return np.where(counts[:, 0], np.nan, counts @ np.sqrt(np.arange(9)))


def test_an_exact_census_is_the_hypergeometric_distribution(tmp_path):
    found = census(clubs, 3, plot=tmp_path / "clubs.png")
    assert [level[:2] for level in found.levels] == [
        (n, comb(13, n) * comb(39, 3 - n)) for n in range(4)
    ]
    assert found.exact and found.mean.value == 0.75 and (tmp_path / "clubs.png").stat().st_size
    assert found.standard_deviation == pytest.approx((3 * 3 / 16 * 49 / 51) ** 0.5)


def test_a_large_census_is_sampled_with_intervals_and_resumes(tmp_path):
    census(clubs, 13, 1000, seed=1, workers=1, out=tmp_path / "clubs.json")
    found = census(clubs, 13, seed=1, workers=1, confidence=0.999, out=tmp_path / "clubs.json")
    assert not found.exact and found.tazs == 100_000 and found.mean.low < 3.25 < found.mean.high
    for value, _, _, low, high in found.levels:
        assert low < comb(13, int(value)) * comb(39, 13 - int(value)) / comb(52, 13) < high


@pytest.mark.parametrize("samples", [None, 5000])
def test_many_values_are_binned_and_undefined_ones_counted_apart(samples):
    found = census(spread, 6, samples, seed=1, workers=1)
    assert found.bin_width and len(found.levels) <= 66
    assert sum(level.tazs for level in found.levels) + found.undefined == found.tazs
    assert found.undefined / found.tazs == pytest.approx(1 - comb(32, 6) / comb(36, 6), abs=0.03)


def test_an_exact_census_keeps_no_result_file(tmp_path):
    with pytest.raises(TazlabError, match="give a number of samples"):
        census(clubs, 2, out=tmp_path / "clubs.json")


@pytest.mark.parametrize("weighting", ["physical", "distinct"])
@pytest.mark.parametrize(
    ("name", "tile_set"),
    [
        ("waits", "three-player"),
        ("waits-literal", "four-player"),
        ("efficiency", "four-player"),
        ("gin", "cards"),
    ],
)
def test_a_census_by_symmetry_equals_one_taz_by_taz(name, tile_set, weighting, monkeypatch):
    judge = find_evaluator(name, tile_set)
    plain = census(judge, 4, weighting=weighting)
    monkeypatch.setattr("tazlab.framework.analysis.distribution.MOST_LISTED", 0)
    found = census(judge, 4, weighting=weighting)
    assert found.exact and found.levels == plain.levels
    assert found.standard_deviation == pytest.approx(plain.standard_deviation)
    assert judge(list(found.examples)).tolist() == [level.value for level in found.levels]


def test_a_symmetry_that_is_not_there_is_refused():
    with pytest.raises(TazlabError, match="not symmetric"):
        census(evaluator("cards", batch=True, symmetric="no-mirror")(clubs.function), 3)
