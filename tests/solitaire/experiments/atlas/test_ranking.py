import csv
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from tazlab.framework import TazlabError
from tazlab.framework.experiments import Interrupted, read_result
from tazlab.solitaire import Layout, load_layout, random_deals, rank_layouts, win_rate, winnable
from tazlab.solitaire.dealing.rules import Rules
from tazlab.solitaire.experiments.atlas.ranking import distinct_names
from tests.solitaire.experiments.rare.exact import row_rate, rows

PEBBLE, CANYON = load_layout("pebble"), load_layout("canyon")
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


@pytest.fixture
def dealt(monkeypatch):
    """The name of the layout, for each deal that is dealt."""
    names, deals = [], Rules.deals

    def noted(rules, layout, seed, trials, stop):
        names.extend([layout.name] * len(trials))
        return deals(rules, layout, seed, trials, stop)

    monkeypatch.setattr(Rules, "deals", noted)
    return names


def test_more_layouts_and_more_effort_keep_the_old_results(tmp_path, dealt):
    out = tmp_path / "rank.json"
    undecided = rank_layouts([PEBBLE, CANYON], 80, effort=50, seed=1, out=out).layouts[1].undecided
    rank_layouts([TOWER], 80, effort=50, out=out)
    dealt.clear()
    grown = rank_layouts([FLAT, CANYON, TOWER, PEBBLE], 80, effort=200, out=out)
    assert sorted(dealt) == ["canyon"] * undecided + ["flat"] * 80 and undecided
    assert grown == rank_layouts([FLAT, CANYON, TOWER, PEBBLE], 80, effort=200, seed=1)
    assert read_result(out).counts()["canyon"] == (80, grown.layouts[2].undecided)


def test_the_rows_of_other_layouts_are_written_afresh(tmp_path):
    files = {"out": tmp_path / "rank.json", "csv": tmp_path / "rank.csv"}
    rank_layouts([FLAT], 2, **files)
    rank_layouts({"=1+1": TOWER, "flat": FLAT}, 3, **files)
    header = "trial,won: =1+1,undecided: =1+1,won: flat,undecided: flat"
    assert files["csv"].read_text().splitlines() == [header, *(f"{n},0,0,1,0" for n in range(3))]


def test_equal_shapes_are_merged_under_the_one_that_has_results(tmp_path, dealt):
    mirror, out = Layout(PEBBLE.positions[::-1] * (-1, 1, 1), name="mirror"), tmp_path / "rank.json"
    rank_layouts([PEBBLE], 20, out=out)
    dealt.clear()
    (merged,) = rank_layouts([mirror, PEBBLE], 20, unique=True, out=out).layouts
    assert (merged.name, merged.index, merged.other_names, dealt) == ("pebble", 1, ["mirror"], [])


def test_with_a_precision_each_layout_gets_what_it_needs(tmp_path, dealt):
    layouts = {"=flat": FLAT, "two rows": rows(6, 4), "one row": rows(20)}
    files = {"out": tmp_path / "rank.json", "table": tmp_path / "rank.csv"}
    ranking = rank_layouts(layouts, precision=0.02, seed=1, **files)
    flat, two, one = ranking.layouts
    assert flat.trials < two.trials and two.high - two.low < 0.04
    assert (one.method, one.rate) == ("rare", pytest.approx(row_rate(5)))
    dealt.clear()
    assert rank_layouts(layouts, precision=0.02, **files) == ranking and dealt == []
    written = list(csv.DictReader(files["table"].read_text().splitlines()))
    assert [row["name"] for row in written] == ["'=flat", "two rows", "one row"]
    assert (written[2]["burial"], written[2]["longest_row"]) == ("4.5", "20")


def test_an_interrupted_atlas_gives_the_layouts_that_are_done():
    def stop_after_one(done, planned):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        rank_layouts([FLAT, PEBBLE], precision=0.1, progress=stop_after_one)
    assert [row.name for row in stop.value.result.layouts] == ["flat"]


def test_places_allow_for_the_number_of_layouts():
    pair = {"easier": rows(6, 4), "harder": rows(7, 3)}
    crowd = {**pair, **{f"tower {n}": TOWER for n in range(200)}}
    for deals in range(100, 3000, 100):
        if rank_layouts(pair, deals, seed=1).layouts[0].separated_from_next:
            break
    assert deals < 2900 and not rank_layouts(crowd, deals, seed=1).layouts[0].separated_from_next


def test_the_mean_of_dead_ends_is_that_of_the_deals():
    _, met = winnable(CANYON, random_deals(CANYON, 30, seed=1), dead_ends=True)
    assert rank_layouts([CANYON], 30, seed=1).layouts[0].dead_ends == pytest.approx(met.mean())


def test_a_player_and_a_dealer_are_those_of_win_rate(tmp_path):
    game = {"player": "safe", "dealer": "forward", "seed": 1}
    (row,) = rank_layouts([PEBBLE], 100, out=tmp_path / "rank.json", **game).layouts
    assert (row.successes, row.dead_ends) == (win_rate(PEBBLE, 100, **game).successes, None)
    with pytest.raises(TazlabError, match="its player"):
        rank_layouts([PEBBLE], 100, out=tmp_path / "rank.json", **{**game, "player": "random"})


def test_other_processes_give_the_same_ranking():
    here = rank_layouts([FLAT, PEBBLE], 40, seed=1)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert rank_layouts([FLAT, PEBBLE], 40, seed=1, executor=pool) == here


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deals": 5, "precision": 0.1}, "either"),
        ({"precision": 0.1, "csv": "rows.csv"}, "ask for a table"),
        ({"relative": 2}, "between 0 and 1"),
        ({"html": "a", "table": "a"}, "of their own"),
    ],
)
def test_options_that_clash_are_refused(options, message):
    with pytest.raises(TazlabError, match=message):
        rank_layouts([FLAT], **options)
