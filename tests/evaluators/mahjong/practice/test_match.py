import pytest

from tazlab.evaluators.mahjong.practice import Match
from tazlab.framework import TazlabError


def test_the_tally_follows_the_person_round_the_table():
    match, seats, wins = Match(5), [], 0
    for _ in range(8):
        with pytest.raises(TazlabError, match="not over"):
            match.next_hand()
        while not match.game.result:
            if match.game.offered or match.game.complete:
                (match.ron if match.game.offered else match.tsumo)()
                wins += 1
            else:
                match.discard(match.hints()[0].discard)
        seats.append(match.game.players.index("person"))
        match.next_hand()
    scores = match.scores()
    assert seats == [0, 3, 2, 1] * 2 and scores[0].wins == wins > 0
    assert sum(s.wins - s.tsumo for s in scores) == sum(s.deal_ins for s in scores) > 0
