import numpy as np
import pytest

from tazlab.framework import TazlabError
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import Rules, win_rate
from tazlab.solitaire.env.loop import play_deals
from tazlab.solitaire.players.names import find_player
from tests.solitaire.players.every_deal import all_deals, stacks


def test_best_wins_the_known_share_of_all_deals():
    deals = np.zeros((5775, 12), np.int16)
    for row, deal in zip(deals, all_deals(list(range(12)), 4), strict=True):
        # Numbered from the top tiles down, so that the numbers tell nothing of hidden ones.
        for number, face in enumerate(sorted(deal, key=lambda f: min((-(t % 3), t) for t in f))):
            row[list(face)] = number
    play = find_player("best").play
    found = play_deals(stacks("3 3 3 3"), Rules(), play, deals, 1, range(5775), new_stop_flag())
    assert found.won.sum() == 3191


@pytest.mark.parametrize(
    ("layout", "rules", "cause"),
    [
        ("turtle", {}, "has 144 with"),
        ("pebble", {"sees": "free"}, "reaches 32 tiles"),
        ("pebble", {"dealer": "forward"}, "optimal only"),
        ("pebble", {"reshuffles": 1}, "optimal only"),
    ],
)
def test_best_refuses_what_is_beyond_it(layout, rules, cause):
    with pytest.raises(TazlabError, match=cause):
        win_rate(layout, 10, player="best", **rules)
