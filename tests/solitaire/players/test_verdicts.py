import numpy as np
import pytest
from hypothesis import given

from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import Layout
from tazlab.solitaire.players.verdicts import best_move, losses
from tazlab.solitaire.solver import Judge
from tests.solitaire.rules import legal_moves, small_deals, try_every_move

# Tiles 0, 1 and 2 are free A's. Tile 3 lies under 0, and 5 under 4.
LAYOUT = Layout(
    [(0, 0, 1), (4, 0, 0), (8, 0, 0), (0, 0, 0), (12, 0, 1), (12, 0, 0), (16, 0, 0), (20, 0, 0)]
)
UNDER_ITS_OWN, HARMLESS, DEAD = (
    [0, 0, 0, 0, 1, 2, 1, 2],
    [0, 0, 0, 1, 2, 0, 1, 2],
    [0, 0, 0, 0, 1, 1, 2, 2],
)
DEALS = np.array([UNDER_ITS_OWN, HARMLESS, HARMLESS, HARMLESS, DEAD] * 100, np.int16)
PAIRS = np.array([(1, 2), (0, 1)], np.int16)


def test_losses_are_among_the_deals_that_could_be_won():
    winnable, lost = losses(Judge(LAYOUT), DEALS, PAIRS, new_stop_flag())
    assert (winnable, lost.tolist()) == (400, [100, 0])


@given(small_deals(copies=(2, 4, 4, 6)))
def test_moves_tried_together_lose_what_each_loses_alone(deal):
    every = set(range(len(deal.faces)))
    pairs = np.array(legal_moves(deal, every), np.int16).reshape(-1, 2)
    winnable, lost = losses(Judge(deal.layout), deal.face_numbers[None], pairs, new_stop_flag())
    assert winnable == try_every_move(deal)
    assert lost.tolist() == [
        winnable - try_every_move(deal, every - set(p)) for p in pairs.tolist()
    ]


@pytest.mark.parametrize(("lead", "winner"), [(2, 1), (4, 0)])
def test_a_risky_move_wins_only_with_a_lead_above_its_risk(lead, winner):
    # 10 × log 0.75 is -2.88.
    values = np.array([lead, 0.0])
    assert best_move(Judge(LAYOUT), DEALS, PAIRS, values, 10, new_stop_flag()) == winner
