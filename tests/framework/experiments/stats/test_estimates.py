from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tazlab.framework.experiments import Tally
from tazlab.framework.experiments.experiment import PILOT_TRIALS
from tazlab.framework.experiments.stats import estimates as ours
from tazlab.framework.experiments.stats.sample_size import Precision, planned_trials


def tally_of(*columns, chunk=10**9):
    tally = Tally("ab", joint=["ab"])
    rows = np.column_stack(columns)
    for start in range(0, len(rows), chunk):
        tally.add(rows[start : start + chunk])
        tally.sum("a")
    return tally


REAL = st.floats(-(2.0**53), 2.0**53)


@settings(max_examples=25)
@given(st.lists(st.tuples(REAL, REAL), min_size=1, max_size=8), st.integers(1, 4))
def test_totals_of_real_outcomes_are_exact(rows, chunk):
    tally = tally_of(*zip(*rows, strict=True), chunk=chunk)
    assert tally.sum("a") == sum(Fraction(a) for a, _ in rows)
    assert tally.product("b", "a") == sum(Fraction(a) * Fraction(b) for a, b in rows)


def test_histograms_are_bounded_and_do_not_depend_on_chunks_or_saving():
    a, b = np.random.default_rng(1).normal(size=(2, 12_000))
    whole = tally_of(a, b)
    resumed = Tally("ab", joint=["ab"])
    resumed.restore(tally_of(a[:5000], b[:5000], chunk=999).state())
    resumed.add(np.column_stack((a, b))[5000:])
    assert resumed.state() == whole.state()
    width = whole.bin_width("a")
    assert whole.histogram("a") == Counter((np.floor(a / width) * width).tolist())
    assert 2000 < len(whole.histogram("a")) <= 4096


@pytest.mark.parametrize("successes", [0, 1, 37, 100])
def test_proportion_is_clopper_pearson_even_at_the_ends(successes):
    exact = stats.binomtest(successes, 100).proportion_ci(0.95)
    assert ours.proportion(successes, 100, 0.95)[1:] == pytest.approx(tuple(exact), abs=1e-9)


@pytest.mark.parametrize("rate", [0.001, 0.03, 0.5, 0.999])
@pytest.mark.parametrize("trials", [50, 5000])
def test_intervals_of_a_rate_cover(rate, trials):
    _, lows, highs = np.array([ours.proportion(k, trials, 0.95) for k in range(trials + 1)]).T
    chances = stats.binom.pmf(np.arange(trials + 1), trials, rate)
    assert chances[(lows <= rate) & (rate <= highs)].sum() >= 0.95


def planned_for(wins, precision):
    pilot = Tally(["won"])
    pilot.add((np.arange(PILOT_TRIALS) < wins)[:, None])
    return planned_trials(pilot, Precision(precision, None), 0.95)


@pytest.mark.parametrize(("rate", "precision"), [(0.001, 0.0005), (0.03, 0.005), (0.5, 0.01)])
def test_intervals_cover_and_are_narrow_enough_after_a_pilot(rate, precision):
    generator, covered, narrow = np.random.default_rng(2), 0, 0
    pilots = generator.binomial(PILOT_TRIALS, rate, 4000).tolist()
    plans = {wins: planned_for(wins, precision) for wins in set(pilots)}
    for trials in map(plans.get, pilots):
        _, low, high = ours.proportion(generator.binomial(trials, rate), trials, 0.95)
        covered += low <= rate <= high
        narrow += high - low <= 2 * precision
    assert covered / 4000 > 0.94  # Three standard errors below the level.
    assert narrow / 4000 > 0.98


def test_the_interval_of_a_paired_difference_covers_at_small_counts():
    trials = 30
    cells = np.array([(b, c, trials - b - c) for b in range(31) for c in range(31 - b)])
    _, lows, highs = np.array([ours.paired_proportions(b, c, trials, 0.95) for b, c, _ in cells]).T
    for gain in (0.001, 0.01, 0.05, 0.2, 0.45):
        for loss in (0.001, 0.02, 0.1, 0.45):
            chances = stats.multinomial.pmf(cells, trials, [gain, loss, 1 - gain - loss])
            assert chances[(lows <= gain - loss) & (gain - loss <= highs)].sum() >= 0.95


def test_tests_agree_with_scipy_and_with_working_by_hand():
    assert ours.mcnemar(3, 14) == pytest.approx(stats.binomtest(3, 17).pvalue)
    assert ours.mcnemar(0, 0) == 1
    assert ours.holm([0.01, 0.04, 0.03, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.9])


def test_means_and_ratios_agree_with_scipy():
    generator = np.random.default_rng(3)
    won = generator.random(300) < 0.3
    turns = generator.integers(5, 18, 300) * won
    tally = tally_of(turns, won)
    for estimate, values in [
        (ours.mean(tally, "a", 0.9), turns),
        (ours.paired_difference(tally, "a", "b", 0.9), turns - won),
        (ours.ratio(tally, "a", "b", 0.9), turns[won]),
    ]:
        interval = stats.ttest_1samp(values, 0).confidence_interval(0.9)
        assert estimate == pytest.approx((values.mean(), *interval))


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_quantiles_agree_with_scipy(share):
    values = np.random.default_rng(4).integers(0, 500, 200)
    interval = stats.quantile_test(values, p=share).confidence_interval(0.95)
    value = np.quantile(values, share, method="inverted_cdf")
    assert ours.quantile(Counter(values.tolist()), share, 0.95) == (value, *interval)


def test_a_tiny_mean_keeps_its_error_and_prints_with_an_exponent():
    assert str(ours.Estimate(5.04e-21, 4.9e-21, 5.18e-21)) == "5.04e-21 (4.90e-21 to 5.18e-21)"
    values = np.arange(1.0, 11)
    usual, tiny = (ours.mean(tally_of(v, v), "a", 0.9) for v in (values, values * 1e-200))
    assert [number * 1e200 for number in tiny] == pytest.approx(usual)
