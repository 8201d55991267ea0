import random
from fractions import Fraction
from math import factorial

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import Layout, exact_win_rate
from tests.solitaire.players.every_deal import best_rate, stacks
from tests.solitaire.rules import cramped_positions


@pytest.mark.parametrize(
    ("words", "peeking", "best"),
    [
        ("2 2 2 2", "1", "31/35"),
        ("3 3 3 3", "811/1155", "3191/5775"),
        ("232 1121", "5417/5775", "1732/1925"),
    ],
)
def test_the_known_fractions(words, peeking, best):
    assert exact_win_rate(stacks(words)).fraction == Fraction(peeking)
    assert exact_win_rate(stacks(words), "best").fraction == Fraction(best)


def test_a_single_row_is_won_only_as_a_palindrome():
    found = exact_win_rate(stacks("1" * 12))
    assert (found.successes, found.trials) == (factorial(6) // 2**3, factorial(12) // 24**3)


@pytest.mark.parametrize(
    ("tiles", "copies", "sees"),
    [(12, 4, "showing"), (12, 4, "free"), (12, 6, "showing"), (8, 2, "showing"), (8, 4, "all")],
)
def test_best_play_agrees_with_listing_every_deal(tiles, copies, sees):
    chance = random.Random(f"{tiles} {copies} {sees}")
    layout = Layout(cramped_positions(chance, tiles), chance.choice(["adjacent", "any"]))
    found = exact_win_rate(layout, "best", copies=copies, sees=sees)
    assert found.fraction == best_rate(layout, copies, sees)


@pytest.mark.parametrize(
    ("layout", "settings", "cause"),
    [
        ("pebble", {}, "up to 16 tiles"),
        (stacks("2 2"), {"player": "tuned"}, "perfect play or for best"),
        (stacks("2 2"), {"dealer": "forward"}, "uniform dealer"),
        (stacks("2 2"), {"sees": "free"}, "needs the player best"),
    ],
)
def test_what_has_no_exact_rate_is_refused(layout, settings, cause):
    with pytest.raises(TazlabError, match=cause):
        exact_win_rate(layout, **settings)
