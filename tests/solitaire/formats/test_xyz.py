import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout, load_layout, read_deal
from tazlab.solitaire.formats import write_deal
from tests.solitaire.formats.samples import TINY, rows, saved
from tests.support import data_path, data_rows


@pytest.mark.parametrize(
    "text",
    [
        "2 0 0 B\n0 0 0 B",
        "\ufeff# A pair\r\n\r\n2\t0\t0\tB # right\r\n  0, 0, 0, B#left\r\n",
        '"2";"0";"0";"B";;\n;;;\n0.0;+0;00;B;;\n',
        "sep=,\n2.000000000000000000e+00,0E+00,0,B\n0,0,0,B\n",
        "My deal\n\nFace,Z,Y,X\nB,0,0,2\nB,0,0,0\n",
        ",x,y,z,face\n0,2,0,0,B\n1,0,0,0,B\n",
        '"x" "y" "z" "face"\n"1" 2 0 0 "B"\n"2" 0 0 0 "B"\n',
        '"","x","y","z","face"\n"1",2,0,0,"B"\n"2",0,0,0,"B"\n',
        "x,y,z,face,note\n2,0,0,B,\n0,0,0,B,two words\n",
    ],
)
def test_a_deal_reads_the_same_however_it_was_saved(tmp_path, text):
    deal = read_deal(saved(tmp_path, "deal.csv", text))
    assert (rows(deal.layout), deal.faces) == ([(2, 0, 0), (0, 0, 0)], ("B", "B"))


def test_plain_layouts_keep_the_order_of_their_lines():
    path = data_path("deals/verdicts/dragon.xyz")
    lines = [tuple(map(int, line.split())) for line in path.read_text().splitlines()]
    assert rows(load_layout(path)) == lines


def test_published_deals_are_read_with_their_faces():
    for row in data_rows("deals/published/expected.tsv"):
        path = data_path("deals/published") / row["file"]
        assert read_deal(path).faces == tuple(path.read_text().split()[3::4])


def test_a_face_may_have_spaces_between_commas_and_accents_in_either_form(tmp_path):
    text = "0,0,0,dragón rojo\n2;0;0; drago\u0301n rojo;\n"
    assert read_deal(saved(tmp_path, "deal.csv", text)).faces == ("dragón rojo",) * 2


def test_under_a_header_a_face_with_spaces_may_stand_in_any_column(tmp_path):
    text = "face,z,y,x\nred dragon,0,0,0\nred dragon,0,0,2\n"
    assert read_deal(saved(tmp_path, "deal.csv", text)).faces == ("red dragon",) * 2


def test_a_sharp_ends_a_face_and_does_not_start_a_comment(tmp_path):
    deal = read_deal(saved(tmp_path, "notes", "0 0 0 C#\n2 0 0 C\n4 0 0 C\n6 0 0 C#\n"))
    assert deal.faces == ("C#", "C", "C", "C#")


@pytest.mark.parametrize("cover", ["adjacent", "any"])
@pytest.mark.parametrize("face", ["1m", "red dragon", '"', "#1", "a,b", "中", "<b>", ""])
def test_a_written_deal_keeps_its_faces_order_name_and_cover_rule(tmp_path, cover, face):
    deal = Deal(Layout(TINY[::-1], cover, "Tiny: #1"), [face, "x", face, "x"])
    write_deal(tmp_path / "deal.txt", deal)
    again = read_deal(tmp_path / "deal.txt")
    assert (again, again.layout.cover, again.layout.name) == (deal, cover, "Tiny: #1")
    assert read_deal(tmp_path / "deal.txt", cover="any").layout.cover == "any"


@pytest.mark.parametrize(
    "text, message",
    [
        ("0 0 0 A\n2 0 0\n4 0 0 A\n", "line 2: expected 'x y z face', found '2 0 0'"),
        ("0 0 0 A\n2.5 0 0 A\n", "line 2: .*whole numbers of half tiles"),
        ("0 0 0 A\n2 0 0 red dragon\n", "line 2: expected"),
        ("0 0 0 A\n99999 0 0 A\n", "line 2: a coordinate is past the limit"),
        ("x,y,z,face\n0,0,0,A\n2,,0,A\n", "line 3: expected"),
        ("# cover: all\n0 0 0 A\n2 0 0 A\n", "line 1: the cover rule is adjacent or any"),
        ("# cover: any\n# cover: adjacent\n0 0 0 A\n2 0 0 A\n", "lines 1 and 2 give different"),
        ("# copies: 3\n0 0 0 A\n2 0 0 A\n", "line 1: a face has 2, 4, 6 or 8"),
        ("0,0,0,0\n1,2,0,0\n", "may number the rows; add a header"),
        ("0,0,0,A\n#N/A,0,0,A\n", "line 2: expected"),
        ("# nothing yet\n", "only comments"),
        ("0 0 0\n2 0 0\n", "a layout, with no faces"),
        ("".join(f"{2 * x} 0 0 A\n" for x in range(10)), "appears 10 times.*line 10"),
    ],
)
def test_a_bad_deal_is_named_with_its_cause_and_line(tmp_path, text, message):
    with pytest.raises(TazlabError, match=f"deal.txt: .*{message}"):
        read_deal(saved(tmp_path, "deal.txt", text))


@pytest.mark.parametrize(
    "top",
    ["# cover = any", "#Cover rule: ANY.", "# cover any", "# the top\n# --cover any", "cover,any"],
)
def test_a_cover_rule_is_read_however_it_is_written(tmp_path, top):
    text = f"{top}\nx,y,z\n0,0,0\n2,0,0\n0,0,2\n4,0,0\n"
    assert load_layout(saved(tmp_path, "cover-eq.xyz", text)).cover == "any"


@pytest.mark.parametrize(
    "text",
    [
        "x,y,z\n0,0,0\n1,0,0\n2,0,0\n3,0,0\n0.5,0,1\n1.5,0,1\n",
        "x;y;z\n0,0;0;0\n1,0;0;0\n2,0;0;0\n3,0;0;0\n0,5;0;1\n1,5;0;1\n",
        '"";"x";"y";"z"\n"1";0;0;0\n"2";1;0;0\n"3";2;0;0\n"4";3;0;0\n"5";0,5;0;1\n"6";1,5;0;1\n',
    ],
)
def test_coordinates_that_fit_only_whole_tiles_are_read_so(tmp_path, text):
    layout = load_layout(saved(tmp_path, "whole-tiles.csv", text))
    assert layout.positions[:, 0].tolist() == [0, 2, 4, 6, 1, 3]
    assert len(layout.free_tiles()) == 3


def test_one_slip_in_half_tiles_does_not_turn_them_into_whole_tiles(tmp_path):
    for slip, message in ("3", "overlaps"), ("4.5", "half tiles"):
        with pytest.raises(TazlabError, match=message):
            load_layout(saved(tmp_path, "a.xyz", f"0 0 0\n2 0 0\n{slip} 0 0\n6 0 0\n"))
