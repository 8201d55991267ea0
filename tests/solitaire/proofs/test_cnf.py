import re

from hypothesis import given, settings

from benchmarks.sat import winning_pairs
from tazlab.solitaire import Deal, load_layout, proofs, random_deal
from tests.solitaire.rules import small_deals, try_every_move


@settings(max_examples=150)
@given(small_deals(16, copies=(2, 4, 4, 6, 8)))
def test_cadical_agrees_with_trying_every_move_and_its_model_is_a_win(deal):
    pairs = winning_pairs(proofs.dimacs(deal))
    assert (pairs is not None) == try_every_move(deal)
    if pairs:
        assert all(deal.faces[a] == deal.faces[b] for a, b in pairs)
        pair_of = {tile: pair for pair in pairs for tile in pair}
        assert try_every_move(Deal(deal.layout, [pair_of[tile] for tile in sorted(pair_of)]))


def test_a_turtle_formula_has_a_true_header():
    text = proofs.dimacs(random_deal(load_layout("turtle"), 1, 5))
    variables, clauses = map(int, re.search(r"(?m)^p cnf (\d+) (\d+)$", text).groups())
    body = [list(map(int, line.split())) for line in text.splitlines() if line[0] not in "cp"]
    assert (len(body), max(abs(n) for line in body for n in line)) == (clauses, variables)
    assert winning_pairs(text) is None
