import math
import shutil
from pathlib import Path

import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import load_layout, win_rate
from tazlab.solitaire.dealing.rules import Rules

TURTLE, CANYON = load_layout("turtle"), load_layout("canyon")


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


def test_a_higher_effort_solves_only_the_undecided_deals_again(tmp_path, monkeypatch):
    out, solved, deals = tmp_path / "canyon.json", [], Rules.deals
    first = win_rate(CANYON, 200, effort=60, seed=1, out=out)
    monkeypatch.setattr(Rules, "deals", lambda *given: solved.extend(given[3]) or deals(*given))
    second = win_rate(CANYON, 200, effort=200, out=out)
    assert len(solved) == first.undecided > second.undecided > 0
    assert second == win_rate(CANYON, 200, effort=200, seed=1)
    with pytest.raises(TazlabError, match="its effort is '200', not '60'"):
        win_rate(CANYON, 200, effort=60, out=out)
    assert win_rate(CANYON, 300, out=out) == win_rate(CANYON, 300, seed=1)


def test_a_file_of_the_first_release_grows_and_takes_a_higher_effort(tmp_path):
    out = shutil.copy(Path(__file__).with_name("winrate-version-1.json"), tmp_path)
    kept = win_rate(CANYON, 200, effort=20, out=out)
    assert (kept.successes, kept.undecided) == (4, 173)
    assert win_rate(CANYON, 250, effort=20, out=out).undecided > 173
    with pytest.warns(UserWarning, match="does not list its undecided"):
        assert win_rate(CANYON, 250, effort=100, out=out) == win_rate(
            CANYON, 250, effort=100, seed=1
        )
