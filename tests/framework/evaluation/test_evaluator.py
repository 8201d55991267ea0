"""Ranking, checking, comparing, keeping and expecting, each beside a brute-force twin."""

import itertools
import statistics

import numba
import numpy as np
import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    Context,
    Taz,
    TazlabError,
    TileSet,
    all_tazs,
    check,
    compare,
    evaluator,
    expected,
    keep,
    rank,
    terminal_is_worst,
    wait_count,
)
from tazlab.framework.tiles.tile_set import FOUR_PLAYER

TILES = TileSet("ab", 5, ["J"], 2)
BOX = Taz(TILES, TILES.copies)
waits = find_evaluator("waits", TILES)


@evaluator(TILES, higher_is_better=False)
def lumps(counts, unseen):
    return (counts**2) @ np.arange(11) + unseen[0]


def test_a_numba_function_gets_signed_counts():
    gap = evaluator(TILES, sizes=1)(numba.njit(lambda counts: counts[0] - counts[1]))
    np.testing.assert_equal(gap(["1a", "2a", "12a"]), [1, -1, np.nan])


def test_a_failing_function_names_the_taz():
    with pytest.raises(TazlabError, match="failed on 12a: ZeroDivisionError"):
        evaluator(TILES)(lambda counts: 1 / int(counts[5]))("12a")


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


def test_the_theorem_holds_only_as_proved():
    assert terminal_is_worst(find_evaluator("waits")).checked == 6 * 21
    assert terminal_is_worst(find_evaluator("waits", "three-player"))
    upset = terminal_is_worst(find_evaluator("waits-literal")).counterexample
    assert (upset.terminal_value, upset.simple_value) == (34, 22)
    assert not terminal_is_worst(find_evaluator("waits", TileSet("a", 3)))


def test_check_finds_the_first_counterexample():
    assert check(lambda taz: wait_count(taz) >= 0, TILES, 2).checked == 66
    assert str(check(lambda taz: not taz.is_suzi, TILES, 2).counterexample) == "14a"
    assert str(check(lambda rows: rows[:, 10] < 2, TILES, 2, batch=True).counterexample) == "J J"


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


def test_keep_skips_undefined_sizes():
    pairs = evaluator(TILES, sizes=2)(lambda counts: counts.max())
    assert {len(row.kept) for row in keep(pairs, "1135a")} == {2}
    with pytest.raises(TazlabError, match="does not value 3 tiles"):
        keep(pairs, "1135a", 1)


def test_a_pass_values_ten_tiles_as_part_of_a_full_hand():
    best = keep(find_evaluator("shanten"), "123m456p789s1357z", 3)[0]
    assert (str(best.kept).startswith("123m456p789s"), best.value) == (True, 3)
