import shutil
from pathlib import Path

import pytest

from tazlab.framework import TazlabError
from tazlab.framework.experiments import read_result
from tazlab.solitaire import load_layout, rank_layouts

LAYOUTS = [load_layout("canyon"), load_layout("pebble")]
pytestmark = pytest.mark.filterwarnings("ignore:.*does not list")


@pytest.fixture
def out(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("rank-version-1.json"), tmp_path))


def counts(ranking):
    return [(row.name, row.successes, row.undecided, row.trials) for row in ranking.layouts]


def test_the_counts_are_kept_whole(out):
    before, ranking = read_result(out), rank_layouts(LAYOUTS, 200, effort=20, out=out)
    assert counts(ranking) == [("pebble", 194, 0, 200), ("canyon", 4, 173, 200)]
    assert [row.dead_ends for row in ranking.layouts] == [None, None]
    after = read_result(out)
    assert (after.estimates, after.counts()) == (before.estimates, before.counts())


def test_the_rows_go_on_where_they_ended(out, tmp_path, recwarn):
    rows = Path(shutil.copy(Path(__file__).with_name("rank-version-1.csv"), tmp_path))
    before = rows.read_text()
    rank_layouts(LAYOUTS, 230, effort=20, out=out, csv=rows)
    assert rows.read_text().startswith(before) and len(rows.read_text().splitlines()) == 231
    assert not [warning for warning in recwarn if "lacks" in str(warning.message)]


def test_a_higher_effort_counts_as_a_fresh_run_does(out):
    more = [load_layout("turtle"), *LAYOUTS]
    grown = rank_layouts(more, 230, effort=100, out=out)
    assert counts(grown) == counts(rank_layouts(more, 230, effort=100, seed=1))


@pytest.mark.parametrize("other", [{"seed": 2}, {"copies": 2}, {"effort": 5}])
def test_another_run_leaves_the_file_alone(out, other):
    before = out.read_bytes()
    with pytest.raises(TazlabError, match="holds another run"):
        rank_layouts(LAYOUTS, 200, out=out, **{"effort": 20, **other})
    assert out.read_bytes() == before
