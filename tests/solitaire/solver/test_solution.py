import numpy as np
import pytest
from hypothesis import given, settings

from tazlab import solitaire
from tazlab.framework import TazlabError
from tazlab.solitaire import Deal, load_layout, random_deal, read_deal, solve
from tests.solitaire.rules import replay, row, small_deals, try_every_move
from tests.support import data_path, data_rows

LAYOUTS = ["turtle", "castle", "dragon", "fortress", "pawn", "pyramid", "stairs", "checkers"]


def test_abab_in_one_row_cannot_be_cleared():
    assert not solve(row("ABAB")).winnable


def test_abba_is_cleared_from_the_outside_in():
    assert [set(move) for move in solve(row("ABBA")).moves] == [{0, 3}, {1, 2}]


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_known_verdict_is_reproduced_and_every_solution_replays(name):
    layout = load_layout(data_path(f"deals/verdicts/{name}.xyz"))
    for known in data_rows(f"deals/verdicts/{name}.tsv"):
        deal = Deal(layout, known["faces"])
        solution = solve(deal)
        assert solution.winnable == (known["winnable"] == "yes")
        if solution.winnable:
            assert not replay(deal, solution.moves)


def test_published_deals_have_their_published_verdicts():
    for known in data_rows("deals/published/expected.tsv"):
        deal = read_deal(data_path("deals/published") / known["file"])
        solution = solve(deal)
        assert solution.winnable == (known["winnable"] == "yes")
        if solution.winnable:
            assert not replay(deal, solution.moves)


@settings(max_examples=500)
@given(small_deals())
def test_solver_agrees_with_trying_every_move(deal):
    solution = solve(deal)
    assert solution.winnable == try_every_move(deal)
    if solution.winnable:
        assert not replay(deal, solution.moves)


def test_an_effort_limit_gives_undecided_and_never_a_wrong_verdict():
    deals = [random_deal(load_layout("turtle"), 3, index) for index in range(60)]
    limited = [solve(deal, effort=2) for deal in deals]
    assert {solution.decided for solution in limited} == {True, False}
    for deal, solution in zip(deals, limited, strict=True):
        if solution.decided:
            assert solution.winnable == solve(deal).winnable
        else:
            with pytest.raises(TazlabError, match="undecided"):
                _ = solution.winnable


def test_winnable_masks_the_deals_that_need_more_dead_ends_than_the_effort():
    canyon = solitaire.load_layout("canyon")
    deals = solitaire.random_deals(canyon, 100, seed=1)
    won, dead_ends = solitaire.winnable(canyon, deals, dead_ends=True)
    effort = int(np.median(dead_ends))
    limited = solitaire.winnable(canyon, deals, workers=2, effort=effort)
    assert limited.mask.any() and (limited.mask == (dead_ends > effort)).all()
    assert (limited == won).all() and (won == solitaire.winnable(canyon, deals)).all()
