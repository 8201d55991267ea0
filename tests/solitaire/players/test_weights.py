from hypothesis import given, settings

from tazlab.solitaire.players import play
from tests.solitaire.players import plain
from tests.solitaire.rules import legal_moves, replay, small_deals


@settings(max_examples=40)
@given(small_deals())
def test_a_weighted_player_takes_a_move_with_the_highest_total(deal):
    present = set(range(len(deal.faces)))

    def total(move):
        scores = plain.scores(deal, present, move, "showing")
        return 2 * scores["upper"] - 0.5 * scores["freed"] + scores["greedy"]

    for move in play(deal, "upper=2, freed=-0.5,greedy", 1):
        assert total(move) == max(map(total, legal_moves(deal, present)))
        present -= set(move)


@settings(max_examples=60)
@given(small_deals(copies=(2, 4, 6, 8)))
def test_safe_first_takes_a_safe_move_whenever_there_is_one(deal):
    moves = play(deal, "safe", 1)
    for turn, move in enumerate(moves):
        present = replay(deal, moves[:turn])
        held = {deal.faces[tile] for tile in present - plain.free_tiles(deal.layout, present)}
        safe = [pair for pair in legal_moves(deal, present) if deal.faces[pair[0]] not in held]
        assert not safe or tuple(sorted(move)) in safe
