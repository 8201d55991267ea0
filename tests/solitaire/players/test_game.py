import pytest

from tazlab.solitaire import Deal, random_deal, solve
from tazlab.solitaire.players import play, rank_moves
from tests.solitaire.rules import legal_moves, replay


def last(view):
    return len(view.moves) - 1


@pytest.mark.parametrize("player", ["casual", "tuned", "lookahead=4", "strong=16", "best", last])
def test_a_hint_ranks_every_legal_move_and_ignores_hidden_faces(player):
    deal = random_deal("pebble", 1, 3)
    played = play(deal, "upper", 1)[:2]
    present = replay(deal, played)
    ranked = rank_moves(deal, player, 1, played)
    assert sorted(ranked) == legal_moves(deal, present) and len(ranked) > 2
    at = deal.layout.positions.tolist()
    hidden = [t for t in present if any(at[o] == [*at[t][:2], at[t][2] + 1] for o in present)]
    faces = list(deal.faces)
    for tile, other in zip(hidden, hidden[1:] + hidden[:1], strict=True):
        faces[tile] = deal.faces[other]
    assert faces != list(deal.faces)
    assert rank_moves(Deal(deal.layout, faces), player, 1, played) == ranked


def test_a_hint_begins_with_the_players_own_move_and_follows_its_scores():
    deal = random_deal("turtle", 1)
    assert set(rank_moves(deal, "tuned", 1)[0]) == set(play(deal, "tuned", 1)[0])
    levels = [deal.layout.positions[list(move), 2].sum() for move in rank_moves(deal, "upper", 1)]
    assert levels == sorted(levels, reverse=True) and levels[0] > levels[-1]


def test_best_gives_a_hint_in_the_ending_of_a_large_deal():
    deal = random_deal("turtle", 1, dealer="forward")
    played = solve(deal).moves[:-7]
    assert sorted(rank_moves(deal, "best", 1, played)) == legal_moves(deal, replay(deal, played))
