import hashlib
import json

import pytest

from tazlab.evaluators.mahjong.practice import Match, simulated_game


def digest(games):
    return hashlib.sha256(json.dumps([game.events() for game in games]).encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("bot", "at_the_table", "simulated"),
    [
        ("acceptance", "496eda3b37050ecd", "0038cd75255c3a7d"),
        ("best=0.6,blunder=0.1", "773952b91546f1c4", "273d506a11d44811"),
        ("waits,alone", "4770cc6dcb42c0bc", "6fafd9724390549e"),
    ],
)
def test_a_seed_gives_the_games_that_the_first_release_played(bot, at_the_table, simulated):
    match = Match(5, bot)
    while len(match.games) < 12 or not match.game.result:
        if match.game.result:
            match.next_hand()
        elif match.game.offered:
            match.decline()
        else:
            match.discard(match.game.drawn)
    assert digest(match.games) == at_the_table
    assert digest(simulated_game(5, number, bot, "best=0.5") for number in range(24)) == simulated
