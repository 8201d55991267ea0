import pytest

from tazlab.evaluators.mahjong import theory
from tazlab.framework import TazlabError

GRAPH = theory.composition_graph()


def test_the_graph_has_the_notebooks_size():
    sizes = [node.tiles for node in GRAPH.nodes]
    assert (sizes.count(13), sizes.count(14), len(GRAPH.edges)) == (66, 81, 270)
    assert (len(GRAPH.nearer_seven_pairs()), len(GRAPH.notebook_nodes())) == (45, 94)


def test_nodes_by_shanten_are_the_known_counts():
    assert GRAPH.counts() == dict(enumerate([1, 7, 16, 29, 45, 23, 12, 8, 4, 2], -1))


def test_the_distance_to_seven_pairs_counts_pairs():
    # With no group, every tile that is not in a pair can be exchanged freely.
    for node, shanten in GRAPH.shanten("seven-pairs").items():
        if node.groups == node.protoruns == 0:
            assert shanten == 6 - node.pairs


def test_an_unknown_target_is_refused():
    with pytest.raises(TazlabError, match="standard or seven-pairs, not 'orphans'"):
        GRAPH.shanten("orphans")


def test_the_picture_shows_every_node_and_marks_a_formulas_misses(tmp_path):
    pytest.importorskip("matplotlib")
    theory.draw_graph(tmp_path / "graph.svg", formula="common")
    picture = (tmp_path / "graph.svg").read_text()
    assert all(f"<!-- {node} -->" in picture for node in GRAPH.nodes)
    assert picture.count("stroke: #d1410c") == 39 + 1  # One more is in the legend.
