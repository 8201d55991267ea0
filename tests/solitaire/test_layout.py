import pytest
from hypothesis import given

from tazlab.framework import TazlabError
from tazlab.solitaire import Layout
from tests.solitaire.formats.samples import rows
from tests.solitaire.rules import free_rule, small_deals


def test_positions_keep_their_order():
    assert rows(Layout([(4, 0, 1), (-2, 0, 0)])) == [(4, 0, 1), (-2, 0, 0)]


@given(small_deals())
def test_free_tiles_follow_the_rules(deal):
    is_free, tiles = free_rule(deal.layout), range(len(deal.layout))
    assert deal.layout.free_tiles().tolist() == [t for t in tiles if is_free(set(tiles), t)]


@given(small_deals(most_tiles=8))
def test_cover_rules_said_to_agree_do_so_in_every_position(deal):
    adjacent, anywhere = (free_rule(Layout(rows(deal.layout), c)) for c in ("adjacent", "any"))
    positions, differ = {frozenset(range(len(deal.layout)))}, False
    while positions and not differ:
        differ = any(adjacent(p, t) != anywhere(p, t) for p in positions for t in p)
        positions = {p - {t} for p in positions for t in p if adjacent(p, t)}
    assert deal.layout.cover_rules_differ() or not differ


def test_cover_rules_differ_under_a_bridge_but_not_in_a_pile():
    assert Layout([(0, 0, 0), (1, 1, 2)]).cover_rules_differ()
    assert not Layout([(0, 0, z) for z in range(4)]).cover_rules_differ()


@pytest.mark.parametrize(
    "positions, message",
    [
        ([], "no tiles"),
        ([(0, 0)], r"shape \(N, 3\)"),
        ([(0, 0, 0), (1, 1, 0)], r"\(1, 1, 0\) \(tile 1\) overlaps"),
        ([(0.5, 0, 0)], "tile 0: x is 0.5"),
        ([(0, float("nan"), 0)], "y is nan"),
        ([(2 * x, 0, 0) for x in range(513)], "limit is 512"),
    ],
)
def test_impossible_positions_are_refused(positions, message):
    with pytest.raises(TazlabError, match=message):
        Layout(positions)
