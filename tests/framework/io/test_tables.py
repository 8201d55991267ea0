import pytest

from tazlab.framework import TazlabError
from tazlab.framework.io import tables


def test_rows_keep_their_line_numbers_and_lose_what_spreadsheets_add():
    text = 'sep=;\n\n a ; "b;c" ;;\n;;\n# note\n\ufeffd;"two\nlines"\ne;;"f ""g"""\n\x1a'
    assert list(tables.rows(text, ";")) == [
        (3, ["a", "b;c"]),
        (6, ["d", "two\nlines"]),
        (8, ["e", "", 'f "g"']),
    ]


def test_a_stray_quote_does_not_swallow_later_lines():
    assert [line for line, _ in tables.rows('a,"1\nb,2\nc,3', ",")] == [1, 2, 3]


def test_a_huge_cell_is_refused_by_its_line():
    with pytest.raises(TazlabError, match="line 2: a cell is too long"):
        list(tables.rows('a,1\n"b",' + "9" * 200_000, ","))


def test_a_heading_loses_its_case_and_unit():
    assert tables.column_name("Leave_Value (points)") == "leave value"


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("Hand\nmade in May\nid;Hand (mpsz)\n1;1m\n", (3, ";", ["id", "hand"])),
        (",hand\n0,1m\n", (1, ",", ["", "hand"])),
        ('"id" "hand"\n"7" 1 "1m"\n"9" 2 "1m"\n', (1, " ", ["", "id", "hand"])),
        ("# hand\n1m\n", None),
        ("1m\nhand\n", None),
    ],
)
def test_the_header_is_the_last_before_the_data(text, header):
    found = tables.find_header(text, lambda names: "hand" in names, lambda r: "1m" in r, ",; ")
    assert found == header
