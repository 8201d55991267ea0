import json

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout, load_layout, read_deal
from tazlab.solitaire.formats import write_deal
from tests.solitaire.formats.samples import TINY, rows, saved

PLACES = [(0, 0, 0), (2, 0, 0), (4, 0, 0), (6, 0, 0), (2, 0, 1), (4, 0, 1)]
OBJECTS = [dict(zip("xyz", place, strict=True)) for place in PLACES]


@pytest.mark.parametrize(
    "content",
    [
        OBJECTS,
        {"tiles": OBJECTS},
        {"positions": PLACES},
        [{"Z": z, "Y": y, "X": x / 2, "id": 7} for x, y, z in PLACES],
    ],
)
def test_a_list_of_tiles_is_a_layout(tmp_path, content):
    layout = load_layout(saved(tmp_path, "objects.json", json.dumps(content)))
    assert (rows(layout), len(layout.free_tiles())) == (PLACES, 4)


def test_a_deal_written_as_json_is_json_and_reads_back(tmp_path):
    deal = Deal(Layout(TINY[::-1], "any", "Tiny"), [1, "1", 1, "1"])
    write_deal(tmp_path / "deal.json", deal)
    assert json.loads((tmp_path / "deal.json").read_text())["faces"] == [1, "1", 1, "1"]
    assert read_deal(tmp_path / "deal.json") == deal


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLACES, "tile 0: expected numbers named x, y and z"),  # mah's own lists are z, x, y.
        ([*OBJECTS, {"x": 1, "y": 9}], "tile 6: expected"),
        ([{"x": float("nan"), "y": 0, "z": 0}], "past the limit"),
        ([{**OBJECTS[0], "face": "A"}, OBJECTS[1]], "tile 1 has no face"),
        ({"positions": PLACES, "faces": ["A", "A"]}, "one of its 'faces' for each"),
        ({"positions": PLACES, "cover": "all"}, "adjacent or any"),
        ([[]] * 150_000, "more lists and objects than the limit"),
    ],
    ids=range(7),
)
def test_bad_json_is_named_with_its_cause(tmp_path, content, message):
    with pytest.raises(TazlabError, match=message):
        load_layout(saved(tmp_path, "bad.json", json.dumps(content)))
