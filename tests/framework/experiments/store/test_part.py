"""Running again with a higher effort."""

import numpy as np
import pytest

from tazlab.framework.experiments import Experiment, Interrupted, read_result, run
from tazlab.framework.experiments.stats.estimates import mean
from tests.framework.experiments.toys import on_a_worker


class Digging(Experiment):
    """Trial i needs an effort of i mod 10."""

    columns = ("depth", "undecided")
    retries_undecided = True

    def __init__(self, effort, fails_at=None):
        self.effort, self.fails_at, self.ran = effort, fails_at, []

    def question(self):
        return {"experiment": "digging", "effort": self.effort}

    def outcomes(self, seed, trials, stop):
        if self.fails_at in trials and on_a_worker():
            raise KeyboardInterrupt
        self.ran += trials if on_a_worker() else []
        needs = np.array(trials) % 10
        return np.column_stack((np.minimum(needs, self.effort) / 8, needs > self.effort))

    def estimates(self, tally, confidence):
        return {"depth": mean(tally, "depth", confidence)}

    def summarize(self, tally, seed, confidence):
        return tally.state()


def test_a_retry_that_is_cut_short_goes_on_from_there(tmp_path):
    files = {"out": tmp_path / "dig.json", "csv": tmp_path / "dig.csv"}
    run(Digging(6), 100, seed=1, **files)
    with pytest.raises(Interrupted):
        run(Digging(8, fails_at=97), 100, workers=1, **files)
    assert 10 < read_result(files["out"]).counts()["depth"][1] < 30
    last = Digging(8)
    assert run(last, 100, out=files["out"]) == run(Digging(8), 100, csv=tmp_path / "fresh.csv")
    assert 97 in last.ran and 7 not in last.ran
    with pytest.warns(UserWarning, match="lacks the rows"):
        run(Digging(8), 100, **files)
    assert files["csv"].read_text() == (tmp_path / "fresh.csv").read_text()


@pytest.mark.filterwarnings("ignore:.*does not list")
def test_with_too_many_to_list_the_old_count_stays_until_a_new_one_is_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("tazlab.framework.experiments.store.part.MAX_LISTED", 5)
    out = tmp_path / "dig.json"
    run(Digging(6), 100, seed=1, out=out)
    before = read_result(out)
    with pytest.raises(Interrupted):
        run(Digging(8, fails_at=90), 100, out=out)
    assert read_result(out) == before
    assert run(Digging(8), 100, out=out) == run(Digging(8), 100)
