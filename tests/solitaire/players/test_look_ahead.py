import pickle

import numpy as np
import pytest
from hypothesis import given, settings

from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import Deal, Layout, load_layout, random_deal, random_deals
from tazlab.solitaire.env.loop import new_games
from tazlab.solitaire.players import compare, look_ahead, play
from tazlab.solitaire.players.names import find_player
from tests.solitaire.rules import replay, small_deals, try_every_move


@settings(max_examples=60)
@given(small_deals(copies=(2, 4, 4, 6, 8)))
def test_look_ahead_that_sees_all_wins_every_winnable_deal(deal):
    assert (not replay(deal, play(deal, "lookahead", 1, sees="all"))) == try_every_move(deal)


@pytest.mark.parametrize("player", ["lookahead,random", "playouts,random", "strong=16"])
def test_the_only_free_tile_that_may_lie_on_its_partner_goes_first(player):
    # Three A's are free. The fourth is hidden, under tile 0, since the B's all show.
    places = [(0, 0, 1), (0, 0, 0), (4, 0, 0), (8, 0, 0), (12, 0, 0), (16, 0, 0)]
    deal = Deal(Layout(places), "AAAABB")
    assert all(not replay(deal, play(deal, player, seed)) for seed in range(12))
    assert any(replay(deal, play(deal, "safe", seed)) for seed in range(12))


@pytest.mark.parametrize("copies", [2, 4, 8])
@pytest.mark.parametrize("name", ["tuned", "lookahead=2,playouts=2", "strong=2"])
def test_a_game_does_not_depend_on_the_games_before_it(name, copies):
    layout, player = load_layout("turtle"), find_player(name)

    def last_game(player, trials):
        deals = random_deals(layout, len(trials), 4, first=trials.start, copies=copies)
        games = new_games(layout, "showing", deals, 4, trials, new_stop_flag())
        player.play(layout, games)
        return games.position["taken"][: games.position["taken_count"]].tolist()

    copy = pickle.loads(pickle.dumps(player))
    for last in 1, 3:
        assert last_game(player, range(last + 1)) == last_game(copy, range(last, last + 1))


def test_playouts_with_no_scores_beat_safe_play():
    result = compare(load_layout("turtle"), ["safe", "playouts=32,random"], 100, seed=1, workers=1)
    assert result.differences[0].low > 0


def test_dropping_moves_early_changes_no_choice(monkeypatch):
    def try_every_move_on_every_deal(thinker, values, moves):
        in_doubt = np.count_nonzero(thinker._position["unseen"]) > 1
        deals = thinker._sample_deals(40 if in_doubt else 1)
        wins = {move: (~thinker._lost(deals, move)).sum() for move in moves}
        return max(moves, key=lambda m: wins[m] * np.exp(values[m] / look_ahead.VERDICT_WEIGHT))

    deals = [random_deal(load_layout("turtle"), 1, index) for index in range(2)]
    quick = [play(deal, "lookahead=40,reveal", 1) for deal in deals]
    monkeypatch.setattr(look_ahead._Search, "_most_winnable", try_every_move_on_every_deal)
    assert quick == [play(deal, "lookahead=40,reveal", 1) for deal in deals]
