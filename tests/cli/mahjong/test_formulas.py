import pytest

from tazlab.framework import TazlabError
from tests.support import invoke, invoke_json


def test_graph_lists_nodes_and_edges_for_both_targets():
    found = invoke_json("mahjong", "graph")
    assert (len(found["nodes"]), len(found["edges"]), found["nearer_seven_pairs"]) == (147, 270, 45)
    shanten = {node["composition"]: node["shanten"] for node in found["nodes"]}
    assert shanten["0-7-0-0"] == {"standard": 3, "seven-pairs": -1}
    assert "147 compositions" in invoke("mahjong", "graph")


def test_formulas_scores_the_built_in_rules_or_the_users():
    found = invoke_json("mahjong", "formulas")
    assert [each["graph"]["wrong"] for each in found] == [39, 107, 0]
    assert found[2]["hands"]["smallest"]["composition"] == "4-0-0-1"
    text = invoke("mahjong", "formulas", "9 - 2c - min(p + t, 4 - c) - [p > 0 and c + p + t > 4]")
    assert "wrong on 147 of 147 nodes (66 of 13 tiles, 81 of 14 tiles), too high by up to 1" in text


def test_a_picture_takes_one_formula(tmp_path):
    with pytest.raises(TazlabError, match="one formula"):
        invoke("mahjong", "formulas", "--plot", tmp_path / "a.png")
