from pathlib import Path

import pytest

from tazlab.framework import TazlabError
from tazlab.framework.experiments import run
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import Layout, load_layout, win_rate
from tazlab.solitaire.dealing.rules import Rules
from tazlab.solitaire.experiments.rare.replicates import AnnealedExperiment, RareExperiment
from tests.solitaire.experiments.rare.exact import exact_rate, row_rate, rows

STEPS = Layout([(2 * x + z, 0, z) for z in range(3) for x in range(4 - z)] + [(12, 0, 0)])


def small(layout, copies=4, effort=None, pairings=20, deals=4, kind=RareExperiment):
    """Tiny populations, in which any bias would show most."""
    experiment = kind(layout, Rules(copies), effort, ceiling=1)
    experiment.pairings, experiment.deals = pairings, deals
    return experiment


@pytest.mark.parametrize(
    ("layout", "copies", "sizes"),
    [
        (rows(7, 3), 2, [2] * 5),
        (rows(6, 4), 4, [4, 4, 2]),
        (STEPS, 4, [4, 4, 2]),
        (rows(8, 4), 6, [6, 6]),
    ],
)
def test_replicates_average_to_the_exact_rate(layout, copies, sizes):
    exact = exact_rate(layout, sizes)
    result = run(small(layout, copies), 600, seed=1, workers=1, confidence=0.999)
    assert result.low < exact < result.high < 1.2 * result.low
    annealed = small(layout, copies, pairings=100, kind=AnnealedExperiment)
    result = run(annealed, 300, seed=1, workers=1, confidence=0.999)
    assert result.low < exact < result.high < 1.3 * result.low


@pytest.mark.filterwarnings("error")
def test_two_tall_piles_reach_the_precision():
    result = win_rate(Path(__file__).with_name("two-piles.xyz"), copies=2, rare=True, seed=1)
    assert 0.8 * result.rate < result.low < 6.57e-8 < result.high < 1.2 * result.rate


def test_a_few_replicates_of_one_tall_pile_give_only_a_range_that_holds_the_rate():
    pile = load_layout(Path(__file__).with_name("pile144_60.xyz"))
    usual, annealed = (
        kind(pile, Rules(), None, 4e-5) for kind in (RareExperiment, AnnealedExperiment)
    )
    assert run(usual, 3, seed=1).text == "at most 0.00400%"
    result = run(annealed, 4, seed=1)
    assert 1e-7 < result.low < 2.3e-6 < result.high == 4e-5 and result.text.startswith("between")


def test_a_row_of_24_tiles_is_won_only_as_a_palindrome():
    result = win_rate(rows(24), rare=True, seed=1)
    assert (result.method, result.successes) == ("rare", None)
    assert 0.8 * row_rate(6) < result.low < row_rate(6) < result.high < 1.2 * row_rate(6)


def test_undecided_tests_widen_the_interval_around_the_decided_one():
    canyon, sizes = load_layout("canyon"), {"pairings": 200, "deals": 10}
    whole, cut = (run(small(canyon, effort=e, **sizes), 30, seed=1) for e in (None, 10))
    assert (whole.undecided, cut.undecided) == (0, 30)
    assert cut.low < whole.low < win_rate(canyon, 1000, seed=1).rate < whole.high <= cut.high
    rows = small(canyon, effort=10, **sizes).outcomes(1, range(30), new_stop_flag())
    assert rows[:, 0].mean() < whole.rate < rows[:, 2].mean()


def test_the_result_is_the_same_on_any_number_of_workers():
    alone, three = (run(small(rows(8, 8)), 40, seed=5, workers=n) for n in (1, 3))
    assert alone == three != run(small(rows(8, 8)), 40, seed=6)


def test_a_layout_that_is_never_won_keeps_the_bound_from_sampling():
    with pytest.warns(UserWarning, match="only a bound"):
        result = win_rate(Layout([(0, 0, z) for z in range(4)]), rare=True, seed=1)
    assert (result.rate, result.low) == (0, 0) and 1e-5 < result.high < 1e-4


def test_a_population_that_dies_out_leaves_the_high_end_to_sampling():
    pile = Layout([(0, 0, z) for z in range(9)] + [(4 + 4 * x, 0, 0) for x in range(11)])
    experiment = RareExperiment(pile, Rules(), None, ceiling=0.9)
    experiment.pairings = experiment.deals = 5
    result = run(experiment, 200, seed=1)
    assert result.rate > 0 and result.high == 0.9


def test_a_rate_too_small_for_a_float_is_refused():
    with pytest.raises(TazlabError, match="1e-300"):
        run(small(rows(400), copies=2), 1)


def test_common_wins_are_sampled():
    result = win_rate(rows(6, 4), rare=True, relative=0.05, seed=1)
    assert result == win_rate(rows(6, 4), result.trials, seed=1)
    assert result.high - result.low < 2 * 0.05 * result.rate


def test_a_run_resumes_and_grows(tmp_path, monkeypatch):
    monkeypatch.setattr(RareExperiment, "pairings", 20)
    monkeypatch.setattr(RareExperiment, "deals", 10)
    layout, files = rows(24, 4), {"out": tmp_path / "rare.json", "csv": tmp_path / "rare.csv"}
    first = win_rate(layout, rare=True, relative=0.5, seed=1, **files)
    finer = win_rate(layout, rare=True, relative=0.1, plot=tmp_path / "rare.svg", **files)
    assert finer == win_rate(layout, rare=True, relative=0.1, seed=1)
    assert first.trials < finer.trials == len(files["csv"].read_text().splitlines()) - 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deals": 5}, "not deals"),
        ({"player": "safe"}, "perfect play of uniform deals"),
        ({"dealer": "forward"}, "perfect play of uniform deals"),
        ({"verify": True}, "verifying"),
        ({"relative": 20}, "between 0 and 1"),
    ],
)
def test_what_the_method_cannot_do_is_refused(options, message):
    with pytest.raises(TazlabError, match=message):
        win_rate(rows(8), rare=True, **options)
