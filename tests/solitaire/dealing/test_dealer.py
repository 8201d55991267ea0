import hashlib
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import chdtrc

from tazlab.framework import TazlabError
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import Deal, Layout, analysis, load_layout, random_deal, random_deals
from tazlab.solitaire import winnable as are_winnable
from tazlab.solitaire.dealing.rules import DEALERS, Rules
from tazlab.solitaire.players import GONE, play
from tests.solitaire.rules import free_rule, replay, small_deals, try_every_move

TURTLE = load_layout("turtle")
# A row of five with a stack of two on it and a tile beside it: some orders meet a dead end.
TINY = Layout([*((2 * x, 0, 0) for x in range(5)), (3, 0, 1), (3, 0, 2), (0, 4, 0)])


def forward_pairs(layout, left):
    return list(combinations([t for t in left if free_rule(layout)(left, t)], 2))


def reverse_pairs(layout, empty):
    """For layouts whose rows are straight."""
    is_free, places = free_rule(layout), layout.positions.tolist()

    def fits(new):
        filled, rest = set(range(len(layout))) - empty | set(new), empty - set(new)
        for x, y, z in (places[tile] for tile in rest):
            row = [places[t][0] for t in filled if places[t][1:] == [y, z]]
            if row and min(row) < x < max(row):
                return False
        return all(is_free(filled, t) for t in new) and not any(
            layout.blockers.above[t, filled_one] for t in rest for filled_one in filled
        )

    return list(filter(fits, combinations(empty, 2)))


def exact_chances(layout, pairs_of, pairs_of_faces):
    """Every order of pairs with every order of faces, given that no dead end is met."""
    chances = Counter()

    def walk(left, order, chance):
        for faces in permutations(pairs_of_faces) if not left else ():
            dealt = {tile: face for pair, face in zip(order, faces, strict=True) for tile in pair}
            chances[tuple(dealt[tile] for tile in range(len(layout)))] += chance
        pairs = pairs_of(layout, left)
        for pair in pairs:
            walk(left - set(pair), [*order, pair], chance / len(pairs))

    walk(set(range(len(layout))), [], Fraction(1))
    return {deal: chance / chances.total() for deal, chance in chances.items()}


@pytest.mark.parametrize(("copies", "faces"), [(4, [0, 0, 1, 1]), (2, [0, 1, 2, 3])])
@pytest.mark.parametrize(
    ("dealer", "pairs_of"), [("forward", forward_pairs), ("reverse", reverse_pairs)]
)
def test_deals_come_as_often_as_an_exact_enumeration_says(dealer, pairs_of, copies, faces):
    exact, deals = exact_chances(TINY, pairs_of, faces), 100_000
    seen = Counter(map(tuple, random_deals(TINY, deals, 1, dealer=dealer, copies=copies).tolist()))
    assert set(seen) == set(exact)
    statistic = sum((seen[deal] - deals * p) ** 2 / (deals * p) for deal, p in exact.items())
    assert chdtrc(len(exact) - 1, float(statistic)) > 0.001


@pytest.mark.parametrize("dealer", DEALERS[1:])
def test_every_turtle_deal_is_winnable(dealer):
    assert are_winnable(TURTLE, random_deals(TURTLE, 500, 1, dealer=dealer)).all()


@settings(max_examples=100)
@given(small_deals(most_tiles=14), st.sampled_from(DEALERS[1:]), st.integers(0, 3))
def test_a_reshuffle_keeps_the_tiles_and_the_places_and_can_be_won(deal, dealer, moves):
    present = replay(deal, play(deal, "random", 1)[:moves])
    left = np.where([t in present for t in range(len(deal.faces))], deal.face_numbers, GONE)
    (faces,), (dealt,) = Rules(dealer=dealer).reshuffled(
        deal.layout, left[None], 1, np.array([0]), 1, new_stop_flag()
    )
    assert sorted(faces) == sorted(left) and ((faces == GONE) == (left == GONE)).all()
    blank = type("Blank", (), {"layout": deal.layout, "faces": [0] * len(faces)})
    assert dealt == try_every_move(blank, present)
    if dealt:
        assert try_every_move(
            Deal(deal.layout, np.where(left == GONE, -deal.face_numbers - 1, faces)), present
        )


# The first two are from release 250ef81.
@pytest.mark.parametrize(
    ("dealer", "digest"),
    [
        ("uniform", "6cd60356dc5a"),
        ("winnable", "794469ade3a3"),
        ("forward", "e48c48f8b34a"),
        ("reverse", "4748536ae0a8"),
    ],
)
def test_a_seed_keeps_giving_the_same_deals(dealer, digest):
    deals = [random_deal(TURTLE, 1, index, dealer=dealer).faces for index in range(8)]
    assert hashlib.sha256(repr(deals).encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize("dealer", DEALERS)
def test_a_deal_depends_only_on_the_seed_and_its_number(dealer):
    layout = load_layout("terraces")
    batch = random_deals(layout, 80, 3, dealer=dealer)
    assert (random_deals(layout, 9, 3, first=71, dealer=dealer) == batch[71:]).all()
    single = random_deal(layout, 3, 70, dealer=dealer)
    assert (single.face_numbers == Deal(layout, batch[70]).face_numbers).all()
    assert (random_deals(layout, 80, 4, dealer=dealer) != batch).any(axis=1).all()


def test_the_winnable_dealer_deals_what_winnable_deal_does():
    assert random_deal(TURTLE, 1, 5, dealer="winnable") == analysis.winnable_deal(TURTLE, 1, 5)
    assert random_deal(TURTLE, 1, 5, dealer="winnable") != random_deal(TURTLE, 1, 5)


@pytest.mark.parametrize("dealer", DEALERS[1:])
def test_a_shape_that_cannot_be_cleared_is_refused(dealer):
    tower = Layout([(0, 0, z) for z in range(6)] + [(4, 0, 0), (8, 0, 0)], name="tower")
    with pytest.raises(TazlabError, match="cannot deal tower|no winnable deal of tower"):
        random_deals(tower, 100_000, 1, dealer=dealer)
