import json
import warnings

import pytest
from hypothesis import given, settings

from tazlab.framework import TazlabError
from tazlab.solitaire import Layout, load_layout, read_layouts
from tazlab.solitaire.formats import write_layouts
from tazlab.solitaire.formats.reader import read_file
from tests.solitaire.formats.samples import TINY, TINY_FILES, rows, saved, shape
from tests.solitaire.rules import small_deals
from tests.support import data_path, data_rows

pytestmark = pytest.mark.filterwarnings("ignore:.* will not load")


@pytest.fixture(scope="module")
def real_layouts():
    files = {row["file"] for row in data_rows("layouts/expected.tsv")}
    return [
        layout for file in sorted(files) for layout in read_layouts(data_path("layouts") / file)
    ]


@pytest.mark.parametrize("format", TINY_FILES)
def test_every_real_layout_survives_each_format_that_has_room(tmp_path, real_layouts, format):
    room = {"kyodai": (34, 20, 5), "pysolfc": (52, 52, 13)}.get(format, (999, 999, 999))
    for layout in real_layouts:
        path = tmp_path / "written"
        if (layout.positions.max(axis=0) - layout.positions.min(axis=0) < room).all():
            write_layouts(path, layout, format=format)
            reading = read_file(path)
            assert (reading.format, shape(reading.layout(0))) == (format, shape(layout))
        else:
            with pytest.raises(TazlabError, match="cannot hold"):
                write_layouts(path, layout, format=format)


@settings(max_examples=25)
@given(small_deals())
def test_layouts_with_negative_coordinates_survive(tmp_path_factory, deal):
    layout = Layout(deal.layout.positions[deal.layout.positions[:, 2] < 5] - (7, 1, 2))
    path = tmp_path_factory.mktemp("shifted") / "written"
    for format in TINY_FILES:
        write_layouts(path, layout, format=format)
        assert shape(load_layout(path)) == shape(layout)


def test_writers_give_what_the_programs_expect(tmp_path):
    def written(format):
        write_layouts(tmp_path / format, Layout(TINY, name="Tiny"), format=format)
        return (tmp_path / format).read_bytes().decode()

    def data(format):
        return [line for line in written(format).splitlines() if not line.startswith("#")]

    grid = "kmahjongg-layout-v1.1/w6/h3/d2/1212../434312/....43/.12.../.43.../......"
    assert data("kmahjongg") == grid.split("/")
    assert data("xmahjongg") == ["0 0 0", "0 2 0", "1 4 0", "0 1 1"]
    assert written("kyodai") == TINY_FILES["kyodai"][1].replace("\n", "\r\n")
    assert written("pysolfc") == "Tiny\t0aaaacaaebhba\n"
    assert '<tile x="2" y="0.5" z="0"/>' in written("gnome")
    (board,) = json.loads(written("mah"))["boards"]
    assert board["id"] and board["map"] == [[0, [[0, [[0, 2]]], [1, 4]]], [1, [[0, 1]]]]


@pytest.mark.parametrize("format", TINY_FILES)
@pytest.mark.parametrize(
    "name", ["Kyodai 14", '<b>"&" [1]', "Große", "Ã©", "亀", "# 1", "a\n0 9 0"]
)
def test_a_title_stays_a_title(tmp_path, format, name):
    write_layouts(tmp_path / "out", Layout(TINY, name=name), format=format)
    again = load_layout(tmp_path / "out")
    assert (again.name, rows(again)) == (name.replace("\n", " "), TINY)


@pytest.mark.parametrize("format", ["gnome", "mah", "pysolfc"])
def test_collections_keep_every_layout(tmp_path, format):
    layouts = [load_layout("turtle"), load_layout("pebble")]
    write_layouts(tmp_path / "both", layouts, format=format)
    assert read_layouts(tmp_path / "both") == layouts


def test_pysolfc_reaches_high_levels_with_tall_stacks(tmp_path):
    tower = Layout([(0, 0, z) for z in range(13)])
    write_layouts(tmp_path / "tower", tower, format="pysolfc")
    assert load_layout(tmp_path / "tower") == tower


@pytest.mark.parametrize(
    "format, far, message",
    [
        ("kyodai", (0, 0, 5), "needs 6 levels, and there is room for 5"),
        ("kyodai", (34, 0, 0), "needs 35 columns"),
        ("pysolfc", (0, 52, 0), "needs 53 rows"),
        ("pysolfc", (0, 0, 8), "no letter stands for a stack from level 8"),
        ("kmahjongg", (9000, 9000, 0), "past the limit"),
    ],
)
def test_a_format_without_room_says_so_and_writes_nothing(tmp_path, format, far, message):
    kept = saved(tmp_path, "kept.layout", "precious")
    with pytest.raises(TazlabError, match=f"{format} format cannot hold 'Far': .*{message}"):
        write_layouts(kept, Layout([(0, 0, 0), far], name="Far"), format=format)
    assert (kept.read_text(), list(tmp_path.iterdir())) == ("precious", [kept])


def test_the_layout_at_fault_in_a_collection_is_named(tmp_path):
    layouts = [Layout(TINY), Layout([(0, 0, 0), (60, 0, 0)], name="Wide")]
    with pytest.raises(TazlabError, match="cannot hold 'Wide'"):
        write_layouts(tmp_path / "out", layouts, format="pysolfc")
    with pytest.raises(TazlabError, match="holds one layout, not 2"):
        write_layouts(tmp_path / "out.xyz", layouts)


@pytest.mark.parametrize("format", ["gnome", "xmahjongg", "pysolfc"])
def test_a_warning_says_when_the_program_is_stricter_than_its_format(tmp_path, format):
    with pytest.warns(UserWarning, match="will not load"):
        write_layouts(tmp_path / "odd", Layout(TINY[:3]), format=format)
    with warnings.catch_warnings(action="error"):
        write_layouts(tmp_path / "turtle", load_layout("turtle"), format=format)


def test_a_kmahjongg_layout_gets_a_companion_unless_it_has_one(tmp_path):
    path, companion = tmp_path / "a.layout", tmp_path / "a.desktop"
    assert write_layouts(path, Layout(TINY, name="Tiny", author="Us")) == [path, companion]
    expected = "[KMahjonggLayout]\nName=Tiny\nAuthor=Us\nVersionFormat=1\nFileName=a.layout\n"
    assert write_layouts(path, Layout(TINY, name="Other")) == [path]
    assert companion.read_text() == expected
