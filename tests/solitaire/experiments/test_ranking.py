import pickle

import pytest

from tazlab.solitaire import Layout, load_layout, win_rate
from tazlab.solitaire.dealing.rules import Rules
from tazlab.solitaire.experiments.ranking import (
    RankExperiment,
    distinct_names,
    rank_layouts,
    ranked,
)

FLAT = Layout([(0, 2 * y, 0) for y in range(4)], name="flat")
TOWER = Layout([(0, 0, z) for z in range(4)], name="tower")


def test_each_layout_gets_the_result_of_its_own_win_rate():
    layouts = [TOWER, load_layout("canyon"), FLAT, load_layout("pebble")]
    ranking = rank_layouts(layouts, 60, seed=3, workers=2, effort=20)
    assert [row.name for row in ranking.layouts] == ["flat", "pebble", "canyon", "tower"]
    assert (ranking.layouts[0].rate, ranking.layouts[-1].rate) == (1, 0)
    assert ranking.layouts[2].undecided > 0
    for row in ranking.layouts:
        alone = win_rate(layouts[row.index], 60, seed=3, workers=1, effort=20)
        for field in ("successes", "undecided", "low", "high"):
            assert getattr(row, field) == getattr(alone, field)


def test_overlapping_intervals_are_not_separated():
    rows = ranked(list("abcde"), [(500, 0), (900, 0), (510, 0), (100, 0), (500, 0)], 1000, 0.95)
    assert [
        (r.name, r.place, r.best_place, r.worst_place, r.separated_from_next) for r in rows
    ] == [
        ("b", 1, 1, 1, True),
        ("c", 2, 2, 4, False),
        ("a", 3, 2, 4, False),
        ("e", 3, 2, 4, True),
        ("d", 5, 5, 5, True),
    ]


def test_undecided_deals_widen_the_places_that_a_layout_could_have():
    easy, unknown = ranked(["easy", "unknown"], [(900, 0), (100, 850)], 1000, 0.95)
    assert (easy.worst_place, unknown.best_place, easy.separated_from_next) == (2, 1, False)


def test_the_built_in_layouts_run_from_easy_to_hard():
    names = ["meadow", "turtle", "courtyard", "terraces", "canyon"]
    rows = rank_layouts([load_layout(name) for name in names], 600, seed=1, workers=1).layouts
    assert [(row.name, row.separated_from_next) for row in rows] == [(n, True) for n in names]


def test_names_are_made_distinct():
    assert distinct_names(["a", "a (2)", "a", "", "\x1b"]) == [
        "a",
        "a (2)",
        "a (3)",
        "layout",
        r"\x1b",
    ]


def test_the_experiment_survives_pickling():
    experiment = RankExperiment({"=1+1": FLAT}, Rules(), None)
    assert pickle.loads(pickle.dumps(experiment)).question() == experiment.question()
    assert experiment.columns == ("won: =1+1", "undecided: =1+1")


def test_nothing_to_rank_is_refused():
    with pytest.raises(ValueError, match="no layout"):
        rank_layouts([])


def test_a_ranking_resumes_and_is_plotted_with_its_titles_as_text(tmp_path):
    layouts = {r"$\bad$ <b>": load_layout("pebble"), "tower": TOWER}
    files = {"out": tmp_path / "rank.json", "plot": tmp_path / "rank.svg"}
    rank_layouts(layouts, 40, seed=2, workers=1, **files)
    resumed = rank_layouts(layouts, 100, workers=1, **files)
    assert resumed == rank_layouts(layouts, 100, seed=2, workers=1)
    assert r"$\bad$ &lt;b&gt;" in files["plot"].read_text()
