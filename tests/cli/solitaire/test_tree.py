from tests.support import invoke, invoke_json


def test_tree_labels_exact_counts_and_estimates(trap):
    found = invoke_json("solitaire", "tree", trap)
    assert [found[key] for key in ("pairings", "winning_pairings", "exact")] == [3, 2, True]
    assert "winning pairings: 2, exact" in invoke("solitaire", "tree", trap)
    assert "2 (2 to 2), an estimate" in invoke("solitaire", "tree", trap, "--effort", 0)


def test_trees_copes_with_a_layout_that_cannot_be_won(tmp_path):
    tower, plot = tmp_path / "tower.xyz", tmp_path / "trees.svg"
    tower.write_text("0 0 0\n0 0 1\n")
    text = invoke("solitaire", "trees", tower, "--deals", 3, "--workers", 1, "--plot", plot)
    assert "3 deals, 0 of them winnable" in text
    assert "nodes, of all deals" in plot.read_text()
