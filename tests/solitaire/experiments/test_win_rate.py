import math

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, win_rate

TURTLE = load_layout("turtle")


@pytest.mark.parametrize(("player", "known_wins"), [("random", 11_244), ("safe", 9_885)])
def test_random_players_win_at_the_independently_computed_rates(player, known_wins):
    known, deals = known_wins / 200_000, 100_000
    error = math.sqrt(known * (1 - known) * (1 / deals + 1 / 200_000))
    assert abs(win_rate(TURTLE, deals, player=player, seed=1).rate - known) < 3 * error


@pytest.mark.parametrize(
    ("options", "message"),
    [({"sees": "free"}, "needs a player"), ({"player": "safe", "effort": 5}, "for the solver")],
)
def test_win_rate_refuses_an_option_that_would_do_nothing(options, message):
    with pytest.raises(TazlabError, match=message):
        win_rate(TURTLE, 10, **options)
