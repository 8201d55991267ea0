import math
import random

import numpy as np
import pytest
from hypothesis import given, settings

from tazlab import solitaire
from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout, analysis
from tests.solitaire.analysis.twins import play_every_pairing, walk_the_tree
from tests.solitaire.rules import cramped_positions, row, small_deals
from tests.support import data_path

TURTLE = solitaire.load_layout("turtle")
MID_SIZE = Layout(
    [(2 * x, 2 * y, z) for z in range(2) for x in range(z, 8 - z) for y in range(6 - 4 * z)]
)


def assert_counts_equal_brute_force(deal):
    size = analysis.tree_size(deal, workers=1)
    assert size.exact
    assert (size.pairings, size.winning_pairings) == play_every_pairing(deal)
    assert size.nodes == walk_the_tree(deal)


@settings(max_examples=60)
@given(small_deals(most_tiles=24))
def test_counts_equal_brute_force(deal):
    assert_counts_equal_brute_force(deal)


@pytest.mark.parametrize("sizes", [(8, 4, 2, 2), (6, 6, 4), (8, 6), (6, 4, 4, 4)])
def test_counts_equal_brute_force_with_large_faces(sizes):
    chance = random.Random(1)
    for _ in range(5):
        faces = [face for face, size in enumerate(sizes) for _ in range(size)]
        chance.shuffle(faces)
        assert_counts_equal_brute_force(Deal(Layout(cramped_positions(chance, len(faces))), faces))


def test_a_row_counted_by_hand():
    # The end As are used, and all else is forced; or forbidden, and no move is left.
    size = analysis.tree_size(row("ABAABA"), workers=1)
    assert (size.pairings, size.winning_pairings, size.nodes) == (3, 1, 3)


def test_exact_counts_pass_64_bits():
    apart = Layout([(0, 2 * place, 0) for place in range(160)])
    size = analysis.tree_size(Deal(apart, np.arange(160) // 4), workers=1)
    assert (size.pairings, size.winning_pairings, size.nodes) == (3**40, 3**40, 1)


def test_intervals_cover_the_exact_counts_of_mid_size_deals():
    covered, ratios = [], []
    for index in range(15):
        deal = analysis.winnable_deal(MID_SIZE, 1, index)
        exact = analysis.tree_size(deal, effort=500_000, workers=1)
        sampled = analysis.tree_size(deal, 8, effort=0, particles=10, seed=index, workers=1)
        assert exact.exact and not sampled.exact
        for truth, estimate, (low, high) in (
            (exact.nodes, sampled.nodes, sampled.nodes_interval),
            (exact.winning_pairings, sampled.winning_pairings, sampled.winning_interval),
        ):
            assert high < 10 * low
            covered.append(low <= truth <= high)
            ratios.append(estimate / truth)
    assert sum(covered) >= 25  # Of 30. Intervals that are right fail this once in 300 seeds.
    assert np.std(ratios) > 0.02
    assert abs(np.mean(ratios) - 1) < 3 * np.std(ratios) / math.sqrt(len(ratios))


def test_a_winnable_deal_is_never_given_no_winning_pairing():
    for index in range(6):
        deal = analysis.winnable_deal(TURTLE, 1, index)
        size = analysis.tree_size(deal, 2, effort=0, particles=2, seed=1, workers=1)
        assert size.pairings == 3**36
        assert 1 <= size.winning_interval[0] <= size.winning_pairings <= size.winning_interval[1]


def test_an_unwinnable_deal_has_exactly_no_winning_pairing():
    deal = solitaire.read_deal(data_path("deals/published/turtle-unwinnable.txt"))
    size = analysis.tree_size(deal, 2, effort=0, particles=5, seed=1, workers=1)
    assert (size.winning_pairings, size.winning_interval, size.exact) == (0, None, False)


def test_an_estimate_depends_on_the_seed_and_not_on_the_workers():
    deal = analysis.winnable_deal(MID_SIZE, 1)
    one, two, other = (
        analysis.tree_size(deal, 4, effort=0, particles=10, seed=seed, workers=workers)
        for seed, workers in ((1, 1), (1, 2), (2, 1))
    )
    assert one == two
    assert one.nodes != other.nodes


def test_quantiles_of_small_trees_are_those_of_brute_force():
    layout = Layout([(2 * x, 2 * y, 0) for x in range(8) for y in range(2)])
    deals = [solitaire.random_deal(layout, 3, index) for index in range(41)]
    nodes = sorted(map(walk_the_tree, deals))
    winning = sorted(filter(None, (play_every_pairing(deal)[1] for deal in deals)))
    sizes = analysis.tree_sizes(layout, 41, seed=3, workers=1)
    assert (sizes.pairings, sizes.winnable) == (81, len(winning))
    assert 0 < len(winning) < 41
    assert sizes.log10_nodes[0.75].value == round(math.log10(nodes[30]), 2)
    median = winning[(len(winning) - 1) // 2]
    assert sizes.log10_winning_pairings[0.5].value == round(math.log10(median), 2)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"replicates": 1}, "replicates"),
        ({"particles": 0}, "particles"),
        ({"effort": -1}, "effort"),
    ],
)
def test_bad_settings_are_named(setting, cause):
    with pytest.raises(TazlabError, match=cause):
        analysis.tree_size(row("AA"), **setting)
