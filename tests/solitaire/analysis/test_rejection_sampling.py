from collections import Counter
from itertools import permutations

import pytest
from scipy.special import chdtrc

from tazlab import solitaire
from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout, analysis
from tests.solitaire.rules import try_every_move


def test_winnable_deals_are_uniform():
    layout = Layout([(0, 0, 0), (2, 0, 0), (4, 0, 0), (6, 0, 0), (2, 0, 1), (0, 4, 0)])
    seen = Counter(analysis.winnable_deal(layout, 1, i, copies=2).faces for i in range(400))
    every = set(permutations(next(iter(seen))))
    winnable = {faces for faces in every if try_every_move(Deal(layout, faces))}
    assert set(seen) == winnable != every
    expected = 400 / len(winnable)
    statistic = sum((count - expected) ** 2 / expected for count in seen.values())
    assert chdtrc(len(winnable) - 1, statistic) > 0.001


def test_only_an_unwinnable_deal_is_dealt_again():
    turtle, kept = solitaire.load_layout("turtle"), []
    for index in range(8):
        plain, sure = (
            solitaire.random_deal(turtle, 1, index),
            analysis.winnable_deal(turtle, 1, index),
        )
        kept.append(plain == sure)
        assert kept[-1] == solitaire.solve(plain).winnable
        assert solitaire.solve(sure).winnable
    assert not all(kept)


def test_a_layout_with_no_winnable_deal_is_given_up():
    tower = Layout([(0, 0, z) for z in range(4)], name="tower")
    with pytest.raises(TazlabError, match="no winnable deal of tower came up in 500 attempts"):
        analysis.winnable_deal(tower, 1, attempts=500)


def test_an_undecided_deal_is_not_passed_over():
    with pytest.raises(TazlabError, match="attempt 1 is undecided"):
        analysis.winnable_deal(solitaire.load_layout("turtle"), 1, 1, effort=0)
