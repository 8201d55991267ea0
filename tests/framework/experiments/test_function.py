"""A user's function as an experiment, with masked outcomes."""

import math
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tazlab.framework import TazlabError
from tazlab.framework.experiments import random_numbers, read_result, run
from tazlab.framework.experiments.store.result_file import result_text
from tests.support import invoke, invoke_json

DRAWS = random_numbers(1, range(4000), 2)
RARE = DRAWS[DRAWS[:, 0] < 0.125, 1]


def rare(seed, trials):
    first, second = random_numbers(seed, trials, 2).T
    return {
        "high": np.ma.masked_where(first >= 0.125, second > 0.3),
        "size": np.ma.masked_invalid(np.where(first < 0.125, second, np.nan)),
        "never": np.ma.masked_all(len(trials)),
        "plain": first < 0.125,
    }


def test_a_masked_outcome_counts_only_its_unmasked_trials():
    result = run(rare, 4000, seed=1)
    exact = stats.binomtest(int((RARE > 0.3).sum()), len(RARE))
    assert result["high"] == pytest.approx((exact.statistic, *exact.proportion_ci()))
    interval = stats.ttest_1samp(RARE, 0).confidence_interval()
    assert result["size"] == pytest.approx((RARE.mean(), *interval))
    assert math.isnan(result["never"].value) and result["plain"].value == len(RARE) / 4000
    assert f"in {len(RARE)} unmasked trials" in repr(result)


def test_masks_reach_files_reports_and_other_processes(tmp_path):
    out, rows = tmp_path / "r.json", tmp_path / "r.csv"
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        run(rare, 1500, seed=1, out=out, csv=rows, executor=pool)
    resumed = run(rare, 4000, out=out, csv=rows, plot=tmp_path / "r.svg")
    assert resumed.tally.state() == run(rare, 4000, seed=1).tally.state()
    assert pd.read_csv(rows)["size"].dropna().tolist() == pytest.approx(RARE.tolist())
    estimates = invoke_json("report", out)[0]["estimates"]
    assert [row["trials"] for row in estimates.values()] == [len(RARE), len(RARE), 0, 4000]
    assert invoke("report", out).splitlines()[1].split()[-2] == str(len(RARE))


def test_totals_that_ignored_masks_are_not_carried_on(tmp_path):
    out = tmp_path / "r.json"
    run(rare, 100, seed=1, out=out)
    saved = read_result(out)
    del saved.question["rule for masked trials"]
    out.write_text(result_text(saved))
    with pytest.raises(TazlabError, match="masked trials"):
        run(rare, 200, out=out)


@pytest.mark.filterwarnings("error")
def test_a_precision_is_planned_for_the_unmasked_trials():
    _, low, high = run(rare, precision=0.02, seed=1)["high"]
    assert 0.015 < (high - low) / 2 <= 0.02
    with pytest.raises(TazlabError, match="too few to plan"):
        run(lambda seed, trials: np.ma.masked_all(len(trials)), precision=0.1)
