import codecs
from functools import cache

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import Layout, load_layout, random_deal, read_layouts, win_rate
from tazlab.solitaire.formats.reader import read_file
from tests.solitaire.formats.samples import TINY, TINY_FILES, rows, saved, shape
from tests.support import data_path, data_rows

RESAVINGS = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
}


def test_every_real_layout_has_its_expected_counts_and_shape():
    read = cache(lambda file: read_layouts(data_path("layouts") / file))
    expected = data_rows("layouts/expected.tsv")
    for row in expected:
        (layout,) = [found for found in read(row["file"]) if row["name"] in ("", found.name)]
        found = {
            "tiles": len(layout),
            "levels": layout.levels,
            "free_at_start_adjacent": len(Layout(layout.positions).free_tiles()),
            "free_at_start_any": len(Layout(layout.positions, "any").free_tiles()),
            "shape": shape(layout),
            "problem": "odd tile count" * (len(layout) % 2),
        }
        assert {**row, **{key: str(value) for key, value in found.items()}} == row
    assert sum(len(read(file)) for file in {row["file"] for row in expected}) == len(expected)


@pytest.mark.parametrize(
    "file, name",
    [
        ("kmahjongg/default.layout", None),
        ("gnome/mahjongg.map", "Turtle"),
        ("mah/boards.json", "turtle"),
        ("kyodai/extras/Traditional.lay", None),
        ("xmahjongg/default", None),
        ("pysolfc/layouts.txt", "Traditional"),
    ],
)
def test_a_seed_deals_the_same_turtle_from_every_program(file, name):
    layout, turtle = load_layout(data_path("layouts") / file, name=name), load_layout("turtle")
    assert (layout.positions - layout.positions.min(axis=0) == turtle.positions).all()
    assert random_deal(layout, 1).faces == random_deal(turtle, 1).faces


@pytest.mark.parametrize("resaving", RESAVINGS)
@pytest.mark.parametrize("format", TINY_FILES)
def test_each_format_is_recognised_and_read_by_level_row_and_column(tmp_path, format, resaving):
    name, text = TINY_FILES[format]
    reading = read_file(saved(tmp_path, name, RESAVINGS[resaving](text)))
    assert (reading.format, [rows(layout) for layout in reading.layouts()]) == (format, [TINY])


@pytest.mark.parametrize("format", ["kmahjongg", "gnome", "kyodai", "mah", "pysolfc"])
def test_content_outweighs_the_extension(tmp_path, format):
    assert read_file(saved(tmp_path, "misnamed.xyz", TINY_FILES[format][1])).format == format


def test_three_numbers_a_line_need_a_name_or_a_format(tmp_path):
    path = saved(tmp_path, "which.txt", "4 0 0\n2 0 0\n")
    with pytest.raises(TazlabError, match="ambiguous.*--format xyz.*--format xmahjongg"):
        load_layout(path)
    assert rows(load_layout(path, format="xyz")) == [(4, 0, 0), (2, 0, 0)]
    assert rows(load_layout(path, format="xmahjongg")) == [(0, 2, 0), (0, 4, 0)]


def test_gnome_maps_ignore_case_and_may_have_several_roots(tmp_path):
    text = """<?xml version="1.0"?><!DOCTYPE mahjongg><!-- <game> -->
    <MAHJONGG><Map NAME="A &amp; B"><Layer Z="2">
      <BLOCK left="1" right="2" top="0.5" bottom="1.5"/><tile z="0"/></Layer>
      <column x="5" bottom="1"/></Map></MAHJONGG>
    <mahjongg><tile x="9"/><map name="Second"><row right="1"/></map></mahjongg>"""
    first, second = read_layouts(saved(tmp_path, "a.map", text))
    assert (first.name, second.name, len(second)) == ("A & B", "Second", 2)
    block = [(2, 1, 2), (4, 1, 2), (2, 3, 2), (4, 3, 2)]
    assert rows(first) == [(0, 0, 0), (10, 0, 0), (10, 2, 0), *block]


def test_a_mah_run_is_nested_one_deeper_than_two_columns(tmp_path):
    path = saved(tmp_path, "boards.json", '[{"map":[[0,[[7.0,[26,2]],[9,[[26,2]]]]]]}]')
    assert rows(load_layout(path)) == [(2, 7, 0), (26, 7, 0), (26, 9, 0), (28, 9, 0)]


def test_a_pysolfc_triple_is_a_stack(tmp_path):
    layout = load_layout(saved(tmp_path, "stacks", "0caaiZA"))
    assert rows(layout) == [(0, 0, 0), (0, 0, 1), (51, 26, 1), (0, 0, 2), (51, 26, 2)]


def test_titles_come_from_the_file_its_companion_or_its_name(tmp_path):
    latin = TINY_FILES["kyodai"][1].replace("Tiny", " Großes :: Art ").encode("latin-1")
    assert load_layout(saved(tmp_path, "a.LAY", latin)).name == "Großes"
    grid = saved(tmp_path, *TINY_FILES["kmahjongg"])
    assert load_layout(grid).name == "tiny"
    saved(tmp_path, "tiny.desktop", "[KMahjonggLayout]\nName[de]=Klein\nName=Small\nAuthor=Us\n")
    assert (load_layout(grid).name, load_layout(grid).author) == ("Small", "Us")


def test_one_of_several_layouts_is_chosen_by_name_or_number(tmp_path):
    path = saved(tmp_path, "set.txt", "Pair\t0aaaaca\nTwin\t0baa\nTwin\t0daa\nBad\t0aaaaba\n")
    assert [len(load_layout(path, name=name)) for name in ("pair", "#3", "2")] == [2, 4, 2]
    for name, message in [
        (None, "holds 4 layouts; choose one with --name: 'Pair'"),
        ("Twin", "'#2' or '#3'"),
        ("Nope", "no layout 'Nope'"),
        ("Bad", "'Bad': .*line 4.* overlaps"),
    ]:
        with pytest.raises(TazlabError, match=message):
            load_layout(path, name=name)


LAUGHS = (
    '<!DOCTYPE m [\n<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><mahjongg><map name="&b;"/></mahjongg>'
)
GRID = "kmahjongg-layout-v1.1\nw{}\nh{}\nd{}\n"
BLOCK = "".join(f"d{x}{y}" for x in "acegikmo" for y in "acegikmo")
BAD_FILES = [
    ("Dear reader,\n", "no layout or deal in any known format; line 1"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary data"),
    ("<html><body><p>Hello<br></body></html>", "no layout, but a <html> document"),
    ('{"name": "package"}', "JSON is no layout"),
    ("[]", "holds no layout"),
    ("[" * 100_000, "nested too deeply"),
    ('[{"map":[[0,[[0,[[0,1000000000000]]]]]]}]', "run .* limit of 512"),
    ('[{"map":[[0,[[0,[[0,500],[1000,500]]]]]]}]', "more tiles than the limit of 512"),
    ('[{"map":[[0,[[0,[1.5]]]]]}]', r"expected x or \[x, count\], found '1.5'"),
    ('[{"map":[[true,[]]]}]', r"expected \[z, rows\]"),
    ('[{"map":[[0,[[0,' + "9" * 400 + "]]]]}]", "coordinate is past the limit"),
    (LAUGHS, "line 2: .*XML entity; expansion is refused"),
    ('<mahjongg><map name="&b;"/></mahjongg>', "undefined entity"),
    ('<map>\n<block right="999999999" bottom="999999999"/></map>', "line 2: more tiles than"),
    ('<map><block left="1" bottom="999999999999"/></map>', "no tiles"),
    ('<map>\n\n<tile x="0.25"/></map>', "line 3: x must be .* end in .5, not '0.25'"),
    ('<map><tile z="nan"/></map>', "z must be a whole number"),
    (GRID.format(99999, 99999, 99999), "past the limit of 1,000,000 cells"),
    (GRID.format(0, 2, 1), "line 2: 'w0' is no width"),
    (GRID.format(2, 2, 1) + "12\n43\n..\n", "has 4 cells, but the file has 6"),
    (GRID.format(2, 2, 1) + "12\n4x\n", "line 6: .*not 'x'"),
    ("kmahjongg-layout-v1.0\n" + "12".ljust(32, ".") + "\n", "cut short"),
    ("kmahjongg-layout-v2.0\n", "line 1: expected"),
    ("Kyodai 3.0\nTitle\n" + "0" * 3400, "no tiles"),
    ("Kyodai 3.0\nTitle\n" + "2" * 3400, "cell 0 of the grid is '2'"),
    ("Good\t0aaaaca\nnonsense\n", "line 2: expected a name, a tab"),
    ("0 0 0\n0 2\n", "line 2: expected 'row column level'"),
    ("0aaaaca\n" * 5001, "5,001 layouts are past the limit"),
    ("#\n" * 60_001, "more lines than the limit"),
    ("0 0 0 " * 50_000, "longer than the limit of 250,000"),
    (f"0{BLOCK}\n" * 300, "more tiles than the limit of 60,000"),
    (b" " * (4 << 20) + b"0", "larger than the limit of 4 MB"),
]


@pytest.mark.parametrize("content, message", BAD_FILES, ids=range(len(BAD_FILES)))
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, message):
    with pytest.raises(TazlabError, match=f"bad-file.*{message}"):
        read_layouts(saved(tmp_path, "bad-file", content))


@pytest.mark.parametrize("format", ["kmahjongg", "gnome", "kyodai", "mah"])
def test_a_file_cut_anywhere_is_refused(tmp_path, format):
    name, text = TINY_FILES[format]
    for size in range(len(text.rstrip()) - 1, 0, -1 - len(text) // 200):
        with pytest.raises(TazlabError, match="cut short" if size > 30 else None):
            read_layouts(saved(tmp_path, name, text[:size]))


def test_a_pysolfc_string_cut_within_a_triple_is_refused(tmp_path):
    with pytest.raises(TazlabError, match="line 1: .*cut short"):
        read_layouts(saved(tmp_path, "cut", "0aaaac"))


def test_a_gnome_map_has_the_cover_rule_of_todays_gnome(tmp_path):
    path = saved(tmp_path, "bridge.map", '<map><tile/><tile z="2"/></map>')
    assert len(load_layout(path).free_tiles()) == 1
    assert len(load_layout(path, cover="adjacent").free_tiles()) == 2


def test_pysolfc_deals_eight_of_a_face_above_144_tiles(tmp_path):
    stacks = [f"d{x}{y}" for x in "acegikmoqsuwy" for y in "ace"]
    path = saved(tmp_path, "set", f"0{''.join(stacks[:36])}\n0{''.join(stacks[:38])}\n")
    assert [(len(layout), layout.copies) for layout in read_layouts(path)] == [(144, 4), (152, 8)]


def test_twin_picks_is_rated_as_pysolfc_deals_it():
    path = data_path("layouts/pysolfc/layouts.txt")
    layout = load_layout(path, name="Double Mahjongg Twin Picks")
    found = win_rate(layout, 60, effort=2000, seed=1, workers=1)
    assert 0.3 < found.low < 2 / 3 < found.high


def test_a_deal_is_not_taken_for_a_layout(tmp_path):
    path = saved(tmp_path, "deal.txt", "0 0 0 A\n2 0 0 B\n4 0 0 A\n6 0 0 B\n")
    for call in load_layout, read_layouts, lambda path: random_deal(path, 1):
        with pytest.raises(TazlabError, match="this is a deal, with faces, and not a layout"):
            call(path)
