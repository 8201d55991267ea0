import re
from xml.etree import ElementTree

import pytest

from tazlab.framework import TazlabError
from tests.cli.solitaire.samples import row_file
from tests.solitaire.formats.samples import saved
from tests.support import invoke, invoke_json


def test_a_picture_counts_a_long_list_of_locking_faces(tmp_path):
    path = row_file(tmp_path, "ABAB")
    assert "one row holds A B A B" in invoke("solitaire", "draw", path, "--out", tmp_path / "a.svg")
    invoke("solitaire", "deal", "terraces", "--seed", 1, "--index", 7, "--out", path)
    said = invoke("solitaire", "draw", path, "--out", tmp_path / "a.svg")
    assert re.search(r"unwinnable: \d\d faces block each other", said)


def test_draw_marks_locking_faces_and_writes_solutions(tmp_path):
    lost = saved(tmp_path, "lost.txt", "0 0 0 A\n2 0 0 B\n4 0 0 A\n6 0 0 B\n0 2 0 C\n2 2 0 C\n")
    drawn = invoke_json("solitaire", "draw", lost, "--out", tmp_path / "lost.svg")
    assert (drawn["winnable"], drawn["locking_faces"]) == (False, ["A", "B"])
    words = " ".join(ElementTree.parse(tmp_path / "lost.svg").getroot().itertext()).split()
    assert f"unwinnable: {drawn['reason']}" in " ".join(words)
    won = saved(tmp_path, "won.txt", "0 0 0 A\n2 0 0 B\n4 0 0 B\n6 0 0 A\n")
    invoke("solitaire", "draw", won, "--out", tmp_path / "won.html")
    assert '"moves":[[0,3],[1,2]]' in (tmp_path / "won.html").read_text()


def test_a_page_takes_levels_and_says_when_it_is_not_solved(tmp_path):
    deal, out = row_file(tmp_path, "ABBA"), tmp_path / "page.html"
    invoke("solitaire", "draw", deal, "--out", out, "--no-solve")
    assert "Not solved" in out.read_text() and "Level by level" not in out.read_text()
    invoke("solitaire", "draw", deal, "--out", out, "--levels")
    assert "Winnable in 2 moves" in out.read_text() and "Level by level" in out.read_text()


def test_draw_writes_pdf(tmp_path):
    invoke("solitaire", "draw", "pebble", "--out", tmp_path / "pebble.PDF")
    assert (tmp_path / "pebble.PDF").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("name, message", [("a.html", "with no faces"), ("a.jpg", "must end in")])
def test_draw_refuses_what_it_cannot_make(tmp_path, name, message):
    with pytest.raises(TazlabError, match=message):
        invoke("solitaire", "draw", "turtle", "--out", tmp_path / name)
    assert not list(tmp_path.iterdir())
