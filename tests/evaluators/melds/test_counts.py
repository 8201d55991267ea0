from math import comb, prod

import pytest

from tazlab.evaluators import melds
from tazlab.evaluators.melds import counts
from tazlab.framework import TazlabError
from tests.evaluators.melds import twin


@pytest.mark.parametrize("game", twin.GAMES, ids=lambda game: game.name)
@pytest.mark.parametrize("size", [4, 5, 6])
def test_counts_agree_with_listing_the_complete_hands(game, size):
    copies, is_wild = game.tile_set.copies.tolist(), twin.wild_kinds(game)
    for wilds in range(3 if is_wild else 1):
        hands = [
            h for h in twin.complete_hands(game, size) if sum(k in is_wild for k in h) == wilds
        ]
        ways = sum(prod(comb(copies[k], hand.count(k)) for k in set(hand)) for hand in hands)
        found = melds.count(game, size, wilds=wilds)
        assert (found.complete, found.weighted_complete) == (len(hands), ways)


def test_taiwanese_mahjong_has_its_published_count():
    found = melds.count("mahjong", 17)
    assert (found.complete, found.weighted_complete) == (118_856_487, 1_554_490_175_889_888)


def test_a_count_past_the_limits_is_refused(monkeypatch):
    with pytest.raises(TazlabError, match="at most 52"):
        melds.count("gin", 53)
    monkeypatch.setattr(counts, "MAX_WORK", 100_000)
    with pytest.raises(TazlabError, match="it takes over 100,000 steps"):
        melds.count("rummikub", 12)


def test_a_hopeless_count_is_refused_after_a_short_trial(monkeypatch):
    monkeypatch.setattr(counts, "MAX_TRIAL_WORK", 50_000)
    assert melds.count("rummikub", 9).complete == 151_728
    with pytest.raises(TazlabError, match="a trial with 20 tiles takes over 50,000 steps"):
        melds.count("rummikub", 40)
