from collections import Counter

import numpy as np
from hypothesis import given

from tazlab.framework.jit.stop import new_stop_flag
from tazlab.framework.rng.streams import new_stream
from tazlab.solitaire import Deal, Layout, load_layout, random_deals
from tazlab.solitaire.env.referee import HIDDEN, new_position, start_game
from tazlab.solitaire.players.playouts import new_lanes
from tazlab.solitaire.players.strong.policies import sampled_deals, shares_won
from tests.solitaire.players.test_playouts import relaxation_clears
from tests.solitaire.rules import small_deals


def shares(deal, repeats):
    position, links = new_position(deal.layout, "all")
    moves = np.arange(min(start_game(position, links, deal.face_numbers), 10), dtype=np.int16)
    if not len(moves):
        return []
    deals, stream = np.tile(deal.face_numbers, (repeats, 1)), new_stream(1, 1)
    won = shares_won(position, new_lanes(deal.layout), deals, moves, stream, new_stop_flag())
    return list(zip(position["moves"].tolist(), won, strict=False))


@given(small_deals(copies=(2, 4, 4)))
def test_the_last_policy_is_the_relaxation_and_no_other_wins_more(deal):
    for move, won in shares(deal, 3):
        assert (
            won[-1] == won.max() == relaxation_clears(deal, set(range(len(deal.faces))) - set(move))
        )


def test_a_face_that_cannot_wait_for_a_third_tile_loses_as_often_as_it_is_patient():
    stacks = [(0, 0, 0), (0, 0, 1), (4, 0, 0), (4, 0, 1), (8, 0, 0), (12, 0, 0)]
    won = {tuple(m): w for m, w in shares(Deal(Layout(stacks), "AAAABB"), 2000)}[4, 5]
    assert np.allclose(won, 1 - np.array([8, 5, 8, 0]) / 32, atol=0.015)


def test_a_block_of_sampled_deals_puts_each_unseen_tile_once_on_each_hidden_place():
    turtle = load_layout("turtle")
    (position, links), deal = new_position(turtle, "showing"), random_deals(turtle, 1, 1)[0]
    start_game(position, links, deal)
    hidden, deals = (
        position["faces"][:144] == HIDDEN,
        sampled_deals(position, new_stream(1, 1), 112),
    )
    assert (deals[:, ~hidden] == deal[~hidden]).all() and (np.sort(deals) == np.sort(deal)).all()
    assert all(Counter(column) == Counter(deal[hidden]) for column in deals[56:, hidden].T)
    assert len(np.unique(deals, axis=0)) == 112
