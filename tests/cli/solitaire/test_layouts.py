import json

import pytest

from tazlab.framework import TazlabError
from tests.solitaire.formats.samples import TINY_FILES, saved
from tests.support import invoke, invoke_json

BRIDGE = "0 0 0\n4 0 0\n0 0 2\n8 0 0\n"


def test_layouts_lists_the_built_in_ones():
    turtle = invoke_json("solitaire", "layouts")[0]
    assert [turtle[key] for key in ("name", "tiles", "levels", "free")] == ["turtle", 144, 5, 35]


def test_layouts_lists_an_odd_count_as_a_problem_and_keeps_titles_as_text(tmp_path):
    path = saved(tmp_path, "odd.txt", "[red]\x1b[2J\t0caa\n")
    (listed,) = invoke_json("solitaire", "layouts", path)
    assert (listed["problem"], listed["format"]) == ("odd tile count", "pysolfc")
    line = invoke("solitaire", "layouts", path).splitlines()[1]
    assert line.split() == [r"[red]\x1b[2J", "3", "3", "1", "pysolfc", "odd", "tile", "count"]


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
    for target, message in [(source, "is an input"), (tmp_path / "a.txt", "give one with --to")]:
        with pytest.raises(TazlabError, match=message):
            invoke("solitaire", "convert", source, target)
    assert (list(tmp_path.iterdir()), source.read_text()) == ([source], TINY_FILES["mah"][1])


def test_a_layouts_own_rules_are_listed_kept_or_said_to_be_lost(tmp_path):
    source = saved(tmp_path, "bridge.xyz", f"# copies: 2\n{BRIDGE}")
    assert invoke_json("solitaire", "convert", source, tmp_path / "again.xyz")["notes"] == []
    assert "2 of a face" in invoke("solitaire", "layouts", tmp_path / "again.xyz")
    cover, copies, _ = invoke_json("solitaire", "convert", source, tmp_path / "a.map")["notes"]
    assert cover.endswith("--cover adjacent") and copies.endswith("--copies 2")
