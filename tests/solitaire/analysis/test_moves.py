import random

import pytest
from hypothesis import given

from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, Layout, analysis
from tests.solitaire.rules import legal_moves, replay, row, small_deals, try_every_move

# Three As are free, and the fourth lies under one of them: taking the other two loses.
TRAP = Deal(Layout([(0, 0, 0), (0, 0, 1), (4, 0, 0), (8, 0, 0), (12, 0, 0), (16, 0, 0)]), "AAAABB")


def wins_by_trying(deal, played):
    present = replay(deal, played)
    return [m for m in legal_moves(deal, present) if try_every_move(deal, present - set(m))]


def test_the_move_that_strands_a_stack_is_blamed():
    assert analysis.winning_moves(TRAP) == [(1, 2), (1, 3), (4, 5)]
    assert analysis.review(TRAP, [(4, 5), (3, 2)]) == analysis.Review(2, [(1, 2), (1, 3)])
    assert analysis.review(TRAP, [(2, 3), (4, 5)]).lost_at == 1


def test_no_move_is_blamed_for_a_won_game_or_an_unwinnable_deal():
    assert analysis.review(row("ABBA"), [(0, 3), (1, 2)]).lost_at is None
    assert analysis.winning_moves(row("ABBA"), [(0, 3), (1, 2)]) == []
    assert analysis.review(row("CABABC"), [(0, 5)]) == analysis.Review(0, [])


@given(small_deals(copies=(4, 4, 4, 6, 8)))
def test_random_games_are_judged_as_by_trying_every_move(deal):
    chance, played = random.Random(1), []
    while moves := legal_moves(deal, replay(deal, played)):
        played.append(chance.choice(moves))
    alive = [try_every_move(deal, replay(deal, played[:n])) for n in range(len(played) + 1)]
    found = analysis.review(deal, played)
    assert found.lost_at == (None if all(alive) else alive.index(False))
    if found.lost_at:
        assert found.instead == wins_by_trying(deal, played[: found.lost_at - 1])
    assert analysis.winning_moves(deal, played[:1]) == wins_by_trying(deal, played[:1])


def test_an_illegal_move_is_named():
    with pytest.raises(TazlabError, match=r"move 2: .* not free"):
        analysis.review(TRAP, [(4, 5), (0, 2)])
