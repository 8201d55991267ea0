import pytest

from tazlab.framework import TazlabError
from tazlab.solitaire import Layout, load_layout, random_deals, win_rate
from tazlab.solitaire.players import tune
from tests.support import invoke, invoke_json

PEBBLE = load_layout("pebble")


def test_fitted_weights_beat_safe_play_and_can_be_named():
    found = tune(PEBBLE, 10_000, 3000, seed=1, workers=1)
    gain = next(
        d for d in found.comparison.differences if (d.player, d.against) == ("fitted", "safe")
    )
    assert gain.low > 0.05
    assert found.comparison.rates["fitted"] == win_rate(PEBBLE, 3000, player=found.player, seed=1)
    assert tune(PEBBLE, 10_000, 10, seed=1, workers=2).weights == found.weights


def test_the_deals_reported_on_are_not_those_fitted_on():
    lucks = []

    def dealer(layout, faces, luck):
        lucks.append(luck)
        return faces

    # The check that a dealer repeats may make up to 64 deals, so more than that are reported on.
    tune(PEBBLE, 3000, 80, dealer=dealer, seed=1, workers=1)
    every = list(dict.fromkeys(lucks))  # Some deals are made twice, to see that they repeat.
    lucks.clear()
    random_deals(PEBBLE, 80, 1, dealer=dealer)
    assert set(every[-80:]) == set(lucks) and len(every) - 80 > 2990


def test_a_game_with_no_choice_gets_no_weights():
    row = Layout([(2 * x, 0, 0) for x in range(8)])
    assert tune(row, 3000, 10, dealer="forward", reshuffles=1, seed=1).player == "safe"


def test_the_command_prints_the_player_and_resumes_without_its_seed(tmp_path):
    words = "solitaire", "tune", "pebble", "--games", 3000, "--out", tmp_path / "tune.json"
    first = invoke_json(*words, "--deals", 20)
    text = invoke(*words, "--deals", 40)
    assert f"--player {first['player']}\n" in text and "pebble: 40 deals" in text


def test_too_few_games_are_refused():
    with pytest.raises(TazlabError, match="games to fit on must be at least 200"):
        tune(PEBBLE, 100)
