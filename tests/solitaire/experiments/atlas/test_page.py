from tazlab.solitaire import load_layout, rank_layouts
from tests.solitaire.experiments.rare.exact import rows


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
