import numpy as np
import pytest

from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import Layout
from tazlab.solitaire.players.verdicts import Race
from tazlab.solitaire.solver import Judge

# Tiles 0, 1 and 2 are free A's. Tile 3 lies under 0, and 5 under 4.
LAYOUT = Layout(
    [(0, 0, 1), (4, 0, 0), (8, 0, 0), (0, 0, 0), (12, 0, 1), (12, 0, 0), (16, 0, 0), (20, 0, 0)]
)
UNDER_ITS_OWN, HARMLESS, DEAD = (
    [0, 0, 0, 0, 1, 2, 1, 2],
    [0, 0, 0, 1, 2, 0, 1, 2],
    [0, 0, 0, 0, 1, 1, 2, 2],
)


def race():
    deals = np.array([UNDER_ITS_OWN, HARMLESS, HARMLESS, HARMLESS, DEAD] * 100, np.int16)
    return Race(Judge(LAYOUT), deals, np.array([(1, 2), (0, 1)], np.int16), new_stop_flag())


def test_a_share_is_of_the_deals_that_could_be_won():
    going = race()
    for move in 0, 1, 0:
        going.advance(move, 50)
    assert going.shares == pytest.approx([0.75, 1], abs=1e-4)


@pytest.mark.parametrize(("lead", "winner"), [(2, 1), (4, 0)])
def test_a_risky_move_wins_only_with_a_lead_above_its_risk(lead, winner):
    # 10 × log 0.75 is -2.88.
    assert race().winner(np.array([lead, 0.0]), 10, 10_000) == winner
