import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tazlab.solitaire import load_layout, random_deal
from tazlab.solitaire.env.referee import make_move, new_position, start_game
from tazlab.solitaire.players.scores import SCORES, new_scorer, weigh_moves
from tests.solitaire.players import plain
from tests.solitaire.rules import small_deals


def check_scores(deal, sees, every=1):
    position, links = new_position(deal.layout, sees)
    scorer = new_scorer(deal.layout, dict.fromkeys(SCORES, 0.5))
    count, present = start_game(position, links, deal.face_numbers), set(range(len(deal.faces)))
    while count:
        weigh_moves(position, links, scorer, count)
        moves = position["moves"][:count].tolist()
        for place, move in enumerate(moves if len(present) % every == 0 else []):
            expected = plain.scores(deal, present, move, sees)
            assert dict(zip(SCORES, scorer["scores"][place], strict=True)) == pytest.approx(
                expected
            )
            assert scorer["totals"][place] == pytest.approx(sum(expected.values()) / 2)
        present -= set(moves[0])
        count = make_move(position, links, deal.face_numbers, 0)


@settings(max_examples=60)
@given(small_deals(copies=(2, 4, 4, 4, 6, 8)), st.sampled_from(["free", "showing", "all"]))
def test_scores_follow_their_definitions(deal, sees):
    check_scores(deal, sees)


def test_scores_follow_their_definitions_on_the_turtle():
    check_scores(random_deal(load_layout("turtle"), 2), "showing", every=24)


def test_the_spares_of_the_turtle_are_its_four_straddling_tiles():
    turtle = load_layout("turtle")
    spares = turtle.positions[new_scorer(turtle, {})["spare"].nonzero()]
    assert sorted(spares.tolist()) == [[0, 7, 0], [13, 7, 4], [26, 7, 0], [28, 7, 0]]
