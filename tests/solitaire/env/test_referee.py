import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tazlab.solitaire import Deal, Layout, load_layout, random_deal
from tazlab.solitaire.players import GONE, HIDDEN, play
from tests.solitaire.players import plain
from tests.solitaire.rules import legal_moves, replay, small_deals

SIGHTS = st.sampled_from(["free", "showing", "all"])


def views_of(deal, sees):
    """Copies of all that a player was given, and its moves."""
    views = []

    def spy(view):
        views.append(type(view)(*map(np.copy, view)))
        return view.luck % len(view.moves)

    moves = play(deal, spy, 1, sees=sees)
    return views[len(views) - len(moves) :], moves  # Earlier games checked that it repeats.


def with_hidden_faces_shuffled(deal, moves, sees):
    present = replay(deal, moves)
    hidden = sorted(present - plain.seen_tiles(deal.layout, present, sees))
    faces = list(deal.faces)
    for tile, other in zip(hidden, random.Random(1).sample(hidden, len(hidden)), strict=True):
        faces[tile] = deal.faces[other]
    assert faces != list(deal.faces)
    return Deal(deal.layout, faces)


@given(small_deals(copies=(2, 4, 6, 8)), SIGHTS)
def test_a_view_follows_the_rules_of_the_game(deal, sees):
    views, moves = views_of(deal, sees)
    for turn, view in enumerate(views):
        present = replay(deal, moves[:turn])
        assert sorted(map(tuple, np.sort(view.moves).tolist())) == legal_moves(deal, present)
        assert set(np.flatnonzero(view.faces != GONE)) == present
        assert set(np.flatnonzero(view.free)) == plain.free_tiles(deal.layout, present)
        seen = plain.seen_tiles(deal.layout, present, sees)
        assert set(np.flatnonzero(view.faces == HIDDEN)) == present - seen
        for tile in seen:
            same = [other for other in present if deal.faces[other] == deal.faces[tile]]
            assert view.remaining[view.faces[tile]] == len(same)
    assert not legal_moves(deal, replay(deal, moves))


def test_88_faces_of_the_turtle_show_and_35_are_free():
    # The top tile leaves three quarters of each tile beneath: 87 - 36 + 20 + 12 + 4 + 1.
    deal = random_deal(load_layout("turtle"), 1)
    seen = [(views_of(deal, sees)[0][0].faces >= 0).sum() for sees in ("free", "showing", "all")]
    assert seen == [35, 88, 144]


@pytest.mark.parametrize("sees", ["free", "showing"])
def test_shuffling_the_hidden_faces_changes_nothing_in_a_view(sees):
    deal = random_deal(load_layout("turtle"), 3)
    views, moves = views_of(deal, sees)
    for turn in range(0, len(moves), 9):
        other = views_of(with_hidden_faces_shuffled(deal, moves[:turn], sees), sees)[0][turn]
        assert all(map(np.array_equal, views[turn], other))


@pytest.mark.parametrize("sees", ["free", "showing"])
@pytest.mark.parametrize(
    "player", ["random", "safe", "greedy", "tuned", "lookahead=3", "playouts=8", "strong=8"]
)
def test_shuffling_the_hidden_faces_never_changes_the_next_move(player, sees):
    deal = random_deal(load_layout("turtle"), 3)
    moves = play(deal, player, 5, sees=sees)
    assert len(moves) > 10
    for turn in range(0, min(len(moves), 45), 7):
        shuffled = with_hidden_faces_shuffled(deal, moves[:turn], sees)
        assert play(shuffled, player, 5, sees=sees)[: turn + 1] == moves[: turn + 1]


def test_a_player_that_sees_all_is_swayed_by_the_hidden_faces():
    deal = random_deal(load_layout("turtle"), 3)
    shuffled = with_hidden_faces_shuffled(deal, [], "showing")
    views, others = (views_of(each, "all")[0] for each in (deal, shuffled))
    assert not np.array_equal(views[0].faces, others[0].faces)


@pytest.mark.parametrize("player", ["tuned", "playouts=2"])
@pytest.mark.parametrize("step", [(0, 2, 0), (2, 0, 0), (0, 0, 1)])
def test_the_largest_layouts_are_played_by_the_rules(player, step):
    places = np.arange(512)[:, None]
    layout = Layout(places // 2 * step + places % 2 * (0, 1000, 0), cover="any")
    deal = Deal(layout, places.ravel() // 8)
    assert not replay(deal, play(deal, player, 1))
