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
