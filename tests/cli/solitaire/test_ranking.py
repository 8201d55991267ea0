import pytest

from tazlab.framework import TazlabError
from tests.solitaire.formats.samples import TINY_FILES, saved
from tests.support import invoke, invoke_json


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


def test_an_atlas_lists_other_names_and_can_be_reported_in_order(tmp_path):
    saved(tmp_path, "in/set.txt", "Tower\t0daa\nPair\t0aaaaca\nTwin\t0acaaea\n")
    out, plot = tmp_path / "rank.json", tmp_path / "rank.pdf"
    words = "solitaire", "rank", tmp_path / "in", "--unique", "--deals", 9, "--out", out
    assert invoke(*words).splitlines()[1].endswith("Pair (set.txt) = Twin (set.txt)")
    assert invoke_json(*words)["layouts"][0]["shape"]["burial"] == 0
    lines = invoke("report", out, "--sort", "value", "--plot", plot).splitlines()
    assert [line.split()[2] for line in lines[1:]] == ["Pair", "Tower"]
    assert b"/Type3" not in plot.read_bytes() and b"/FontFile2" in plot.read_bytes()
