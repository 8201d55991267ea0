import pytest

from tazlab.solitaire import Ranking, load_layout, rank_layouts
from tazlab.solitaire.experiments.atlas.page import atlas_page
from tazlab.solitaire.experiments.atlas.places import RankedLayout
from tazlab.solitaire.shape import shape_of
from tests.solitaire.experiments.rare.exact import rows
from tests.solitaire.pictures.test_browser import PHONE, in_sight


def test_the_page_sorts_and_searches_and_keeps_names_as_text(visit, tmp_path):
    hostile = '<img src=x onerror="boom()"> $title'
    layouts = {"b": load_layout("pebble"), hostile: rows(6, 4), "c": rows(16), "twin": rows(16)}
    rank_layouts(layouts, 200, unique=True, seed=1, html=tmp_path / "atlas.html")
    tab = visit((tmp_path / "atlas.html").read_text(encoding="utf-8"))

    def names():
        return [text.split("\n")[0] for text in tab.locator("tbody th:visible").all_inner_texts()]

    assert names() == ["b", hostile, "c"] and tab.locator("tbody svg").count() == 3
    tab.get_by_role("button", name="Tiles").click()
    assert names() == [hostile, "c", "b"]
    tab.get_by_role("button", name="Tiles").click()
    assert names() == ["b", "c", hostile]
    tab.get_by_role("searchbox").fill("TWIN")
    assert names() == ["c"]


@pytest.fixture
def page():
    pebble = load_layout("pebble")
    found = [("4_winds", 500, 0.9), *[("plain", 900, 0.4)] * 12, ("rare", 24, 1.61e-8)]
    ranked = [
        RankedLayout(
            *(0, name, place, place, place, True, 1, trials, 0, rate, 0.9 * rate, 1.1 * rate),
            *("sampling", 1.0, shape_of(pebble), "", []),
        )
        for place, (name, trials, rate) in enumerate(found, 1)
    ]
    return atlas_page(Ranking(ranked, 24, None, 0.95, 1), [pebble], "some layouts")


def test_trials_sort_by_their_number_and_back_keeps_the_search(visit, page):
    tab = visit(page)
    tab.get_by_role("button", name="Trials").click()
    assert tab.locator("tbody th").all_inner_texts()[:3] == ["rare", "4_winds", "plain"]
    tab.get_by_role("searchbox").fill("4 winds")
    visit("<p>Another page</p>", name="other.html").go_back()
    assert tab.get_by_role("searchbox").input_value() == "4 winds"
    assert tab.locator("tbody th:visible").all_inner_texts() == ["4_winds"]


def test_a_rare_rate_is_in_percent_and_flattens_no_other_interval(visit, page):
    tab = visit(page)
    assert "1.61×10−6%" in tab.inner_text("tbody tr:last-child")
    bar, interval = (tab.locator(part).first.bounding_box() for part in (".bar", ".bar i"))
    assert interval["width"] > 0.1 * bar["width"]  # It runs from 81% to 99%.


def test_a_phone_shows_name_picture_rate_and_interval_under_the_header(visit, page):
    tab = visit(page, PHONE)
    tab.locator("tbody tr:last-child").scroll_into_view_if_needed()
    assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for part in "th", "svg", "td:nth-child(4)", ".bar":
        assert in_sight(tab, f"tbody tr:last-child {part}"), part
    assert tab.evaluate("scrollY") > 0 and in_sight(tab, "thead th:nth-child(4)")


def test_a_rate_that_is_mostly_undecided_is_only_a_range(tmp_path):
    html, plot = tmp_path / "atlas.html", tmp_path / "atlas.svg"
    rank_layouts("canyon", 200, effort=5, seed=2, html=html, plot=plot)
    assert "between " in html.read_text() and "<b style" not in html.read_text()
    assert "canyon" in plot.read_text()
