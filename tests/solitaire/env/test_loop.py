import hashlib

import numba
import numpy as np
import pytest

from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import load_layout, random_deal, win_rate
from tazlab.solitaire.env.loop import new_games, play_games
from tazlab.solitaire.players import GONE, play
from tests.solitaire.rules import row

TURTLE = load_layout("turtle")


def by_luck(view):
    return view.luck % len(view.moves)


# From release 250ef81, with seed 7: a digest of the first three games, and the wins.
@pytest.mark.parametrize(
    ("player", "sees", "digest", "wins", "deals"),
    [
        ("random", "showing", "6a38e0d6e611", 31, 500),
        ("safe", "showing", "813d1caeff7c", 20, 500),
        ("safe,greedy", "all", "3b6a29dc10fe", 69, 500),
        ("tuned", "showing", "b9728827a4e8", 128, 500),
        ("tuned", "free", "8080fee4e533", 91, 500),
        ("lookahead=4", "showing", "56a47fb0fd8d", 14, 40),
        ("playouts=8", "free", "33f384ee9eb8", 5, 40),
        ("lookahead=2,playouts=4", "showing", "b7ed7f752aed", 16, 40),
        (by_luck, "showing", "379a5a657a7a", 35, 500),
        (numba.njit(by_luck), "showing", "379a5a657a7a", 35, 500),
    ],
)
def test_a_seed_keeps_giving_the_same_games(player, sees, digest, wins, deals):
    games = [play(random_deal(TURTLE, 7, i), player, 7, i, sees=sees) for i in range(3)]
    assert hashlib.sha256(repr(games).encode()).hexdigest()[:12] == digest
    assert win_rate(TURTLE, deals, player=player, sees=sees, seed=7, workers=1).successes == wins


def games_of(*rows):
    deals = np.array([row(faces).face_numbers for faces in rows])
    return new_games(row(rows[0]).layout, "all", deals, 1, range(len(rows)), new_stop_flag())


def test_a_player_is_asked_on_each_turn_that_has_a_move():
    games, turns = games_of("ABBA", "ABAB", "ABBA"), []
    assert play_games(games, lambda mind, turn, count: mind.append(turn) or 0, turns) == (0, 0)
    assert (turns, games.stuck.tolist()) == ([0, 1, 0, 1], [False, True, False])
    assert games.left.tolist() == [[GONE] * 4, [0, 1, 0, 1], [GONE] * 4]


def test_the_stop_flag_ends_a_game_before_its_next_turn():
    games = games_of("ABBA", "ABBA")
    play_games(games, lambda stop, turn, count: stop.fill(1) or 0, games.stop)
    assert (games.position["taken_count"], games.stuck.any()) == (2, False)
