import json
from xml.etree import ElementTree

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, random_deal, read_deal
from tests.solitaire.formats.samples import TINY_FILES, saved
from tests.support import invoke, invoke_json, tazlab

BRIDGE = "0 0 0\n4 0 0\n0 0 2\n8 0 0\n"


@pytest.mark.parametrize(
    "command, name, text, message",
    [
        (
            "winrate",
            "a.xyz",
            "0 0 0\n2 0 0\n\n4 0 0\n",
            "odd tile count, 3, ending with the tile at (4, 0, 0) (line 4)",
        ),
        (
            "winrate",
            "a.xyz",
            "0 0 0\n# note\n1 1 0\n",
            "(line 3) overlaps the tile at (0, 0, 0) (line 1)",
        ),
        (
            "winrate",
            "a.xyz",
            "".join(f"{2 * x} 0 0\n" for x in range(600)),
            "line 513: more tiles than the limit of 512",
        ),
        ("winrate", "a.xyz", "\r\n", "a.xyz: the file is empty"),
        ("winrate", "tortoise", None, "neither a file nor a built-in layout (turtle,"),
        (
            "solve",
            "a.txt",
            "0 0 0 A\n2 0 0 A\n4 0 0 A\n6 0 0 B\n",
            "'A' appears 3 times, last on the tile at (4, 0, 0) (line 3)",
        ),
        ("solve", "missing.txt", None, "cannot read missing.txt: No such file"),
        ("layouts", "a.map", "<mahjongg><map>", "cut short"),
    ],
    ids=["odd", "overlap", "limit", "empty", "unknown", "odd face", "missing", "cut"],
)
def test_bad_input_gives_one_message_and_status_2(tmp_path, command, name, text, message):
    if text is not None:
        saved(tmp_path, name, text)
    done = tazlab("solitaire", command, name, cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), done.stderr
    assert message in done.stderr


def test_layouts_lists_the_built_in_ones():
    turtle = invoke_json("solitaire", "layouts")[0]
    assert [turtle[key] for key in ("name", "tiles", "levels", "free")] == ["turtle", 144, 5, 35]


def test_layouts_lists_an_odd_count_as_a_problem_and_keeps_titles_as_text(tmp_path):
    path = saved(tmp_path, "odd.txt", "[red]\x1b[2J\t0caa\n")
    (listed,) = invoke_json("solitaire", "layouts", path)
    assert (listed["problem"], listed["format"]) == ("odd tile count", "pysolfc")
    line = invoke("solitaire", "layouts", path).splitlines()[1]
    assert line.split() == [r"[red]\x1b[2J", "3", "3", "1", "pysolfc", "odd", "tile", "count"]


def test_a_dealt_file_keeps_its_cover_rule_and_the_reading_is_printed(tmp_path):
    bridge, deal = saved(tmp_path, "bridge.xyz", BRIDGE), tmp_path / "deal.txt"
    done = tazlab("solitaire", "deal", bridge, "--cover", "any", "--seed", 1, "--out", deal)
    assert "bridge.xyz as xyz, with --cover any" in done.stderr
    assert read_deal(deal) == random_deal(load_layout(bridge, cover="any"), 1)
    assert len(read_deal(deal).layout.free_tiles()) == 3


def test_convert_says_what_the_new_format_does_not_keep(tmp_path):
    bridge, target = saved(tmp_path, "bridge.xyz", BRIDGE), tmp_path / "bridge.mah"
    done = invoke_json("solitaire", "convert", bridge, target, "--cover", "any")
    assert (done["from"], done["to"], json.loads(target.read_text())["mah"]) == (
        "xyz",
        "mah",
        "1.0",
    )
    assert ["cover rule" in done["notes"][0], "tile order" in done["notes"][1]] == [True, True]
    assert invoke_json("solitaire", "convert", "turtle", target)["notes"] == []


def test_convert_refuses_to_guess_a_format_or_replace_its_source(tmp_path):
    source = saved(tmp_path, *TINY_FILES["mah"])
    for target, message in [(source, "being read"), (tmp_path / "a.txt", "give one with --to")]:
        with pytest.raises(TazlabError, match=message):
            invoke("solitaire", "convert", source, target)
    assert (list(tmp_path.iterdir()), source.read_text()) == ([source], TINY_FILES["mah"][1])


def test_rank_goes_on_past_bad_files_and_bad_layouts(tmp_path):
    saved(tmp_path, "deep/set.txt", "Tower\t0daa\nOdd\t0caa\nClash\t0aaaaba\nPair\t0aaaaca\n")
    saved(tmp_path, "pair.xyz", "0 0 0\n2 0 0\n")
    for name in ("README", ".hidden", "pair.desktop"):
        saved(tmp_path, name, "No layout.")
    words = "solitaire", "rank", tmp_path, "--deals", 30, "--seed", 1, "--workers", 1
    ranking = invoke_json(*words)
    rows = [
        (r["name"], r["place"], r["rate"], r["separated_from_next"]) for r in ranking["layouts"]
    ]
    assert rows == [("Pair", 1, 1, False), ("pair", 1, 1, True), ("Tower", 3, 0, True)]
    assert [bad["file"] for bad in ranking["skipped"]] == ["README", "deep/set.txt", "deep/set.txt"]
    assert invoke(*words).splitlines()[1].split()[:3] == ["1", "~", "1-2"]


def test_rank_titles_layouts_without_the_path_to_their_file(tmp_path):
    path = saved(tmp_path, *TINY_FILES["pysolfc"]).rename(tmp_path / "set.txt")
    assert (
        invoke("solitaire", "rank", path, "--deals", 2).splitlines()[1].endswith("Tiny (set.txt)")
    )


def test_rank_needs_one_good_layout(tmp_path):
    with pytest.raises(TazlabError, match="no layout file in"):
        invoke("solitaire", "rank", tmp_path)


def test_draw_marks_locking_faces_and_writes_solutions(tmp_path):
    lost = saved(tmp_path, "lost.txt", "0 0 0 A\n2 0 0 B\n4 0 0 A\n6 0 0 B\n0 2 0 C\n2 2 0 C\n")
    drawn = invoke_json("solitaire", "draw", lost, "--out", tmp_path / "lost.svg")
    assert (drawn["winnable"], drawn["locking_faces"]) == (False, ["A", "B"])
    words = " ".join(ElementTree.parse(tmp_path / "lost.svg").getroot().itertext()).split()
    assert "unwinnable, locked by faces A, B" in " ".join(words)
    won = saved(tmp_path, "won.txt", "0 0 0 A\n2 0 0 B\n4 0 0 B\n6 0 0 A\n")
    invoke("solitaire", "draw", won, "--out", tmp_path / "won.html")
    assert '"moves":[[0,3],[1,2]]' in (tmp_path / "won.html").read_text()


@pytest.mark.parametrize("name, message", [("a.html", "with no faces"), ("a.jpg", "must end in")])
def test_draw_refuses_what_it_cannot_make(tmp_path, name, message):
    with pytest.raises(TazlabError, match=message):
        invoke("solitaire", "draw", "turtle", "--out", tmp_path / name)
    assert not list(tmp_path.iterdir())
