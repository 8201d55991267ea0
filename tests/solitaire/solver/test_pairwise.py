import numpy as np
import pytest
from hypothesis import given, settings

from tazlab import solitaire
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import Deal, Layout
from tazlab.solitaire.solver.pairwise.clauses import new_clauses
from tazlab.solitaire.solver.pairwise.descent import descend, new_search
from tests.solitaire.analysis.twins import fewest_by_every_move
from tests.solitaire.rules import replay, row, small_deals, try_every_move
from tests.support import data_path, data_rows

TURTLE = solitaire.load_layout("turtle")


def known_deals(name):
    layout = solitaire.load_layout(data_path(f"deals/verdicts/{name}.xyz"))
    return layout, data_rows(f"deals/verdicts/{name}.tsv")


def assert_fewest(deal, expected):
    solution = solitaire.solve(deal, fewest=True)
    assert solution.tiles_left == len(replay(deal, solution.moves)) == expected
    assert solution.winnable == (expected == 0)


@settings(max_examples=300)
@given(small_deals(most_tiles=22, copies=(8, 8, 6, 4, 2)))
def test_large_faces_agree_with_trying_every_move(deal):
    solution = solitaire.solve(deal)
    assert solution.winnable == try_every_move(deal)
    assert solution.winnable == (not replay(deal, solution.moves))


@settings(max_examples=200)
@given(small_deals(copies=(2, 4, 4, 4, 6, 8)))
def test_fewest_tiles_agree_with_trying_every_move(deal):
    assert_fewest(deal, fewest_by_every_move(deal))


@pytest.mark.parametrize(("copies", "stacks"), [(6, (7, 6, 5, 4, 2)), (8, (8, 8, 8, 8))])
def test_large_faces_in_tall_stacks_agree_with_trying_every_move(copies, stacks):
    layout = Layout([(4 * x, 0, z) for x, tall in enumerate(stacks) for z in range(tall)])
    deals = [solitaire.random_deal(layout, 1, index, copies=copies) for index in range(60)]
    fewest = list(map(fewest_by_every_move, deals))
    assert 0 in fewest and any(fewest)
    for deal, expected in zip(deals, fewest, strict=True):
        assert_fewest(deal, expected)


def test_fewest_tiles_of_the_published_deals():
    for known in data_rows("deals/published/expected.tsv"):
        deal = solitaire.read_deal(data_path(f"deals/published/{known['file']}"))
        assert_fewest(deal, int(known["fewest_tiles_left"]))


def test_fewest_tiles_of_forty_unwinnable_turtle_deals():
    layout, rows = known_deals("turtle")
    rows = [known for known in rows if known["fewest_tiles_left"] not in ("", "0")]
    assert len(rows) == 40
    for known in rows:
        assert_fewest(Deal(layout, known["faces"]), int(known["fewest_tiles_left"]))


@pytest.mark.parametrize("name", ["turtle", "pyramid", "stairs"])
def test_the_general_solver_gives_the_known_verdicts_though_it_must_forget(name):
    layout, rows = known_deals(name)
    search = new_search(layout)._replace(clauses=new_clauses(len(layout), room=6000))
    faces = np.array([Deal(layout, known["faces"]).face_numbers for known in rows[:25]])
    left, proven = descend(search, faces, 2000, new_stop_flag())
    expected = np.array([known["winnable"] == "yes" for known in rows[:25]])
    assert proven.sum() >= 20
    assert ((left == 0) == expected)[proven].all()


def test_the_general_solver_outgrows_a_pool_that_is_too_small():
    deal = solitaire.random_deal(solitaire.load_layout("canyon"), 1, 5)
    search = new_search(deal.layout)._replace(clauses=new_clauses(144, room=2000))
    faces, stop = deal.face_numbers[None], new_stop_flag()
    (left,), (proven,) = descend(search, faces, 100_000, stop, goal=144, enough=2)
    assert proven and search.dead_ends[0] > len(search.clauses.pool)
    assert left == solitaire.solve(deal, fewest=True).tiles_left
    assert len(replay(deal, search.best[: 144 - left].reshape(-1, 2).tolist())) == left


@pytest.mark.parametrize("copies", [6, 8])
def test_a_double_set_is_cleared_by_legal_moves(copies):
    double = Layout(np.vstack([TURTLE.positions, TURTLE.positions + np.array([40, 0, 0])]))
    for layout in TURTLE, double:
        deal = solitaire.random_deal(layout, 1, copies=copies)
        assert not replay(deal, solitaire.solve(deal).moves)


def test_fewest_is_unknown_unless_asked_for_and_proven():
    assert solitaire.solve(row("CABABC")).tiles_left is None
    # A pair with one tile on the other will settle the verdict but not the fewest.
    layout = Layout([(40, 0, 0), (40, 0, 1), *TURTLE.positions.tolist()])
    deal = Deal(layout, ["X", "X", *solitaire.random_deal(TURTLE, 1, 1).faces])
    solution = solitaire.solve(deal, fewest=True, effort=1)
    assert not solution.winnable and solution.tiles_left is None
    assert f"found within the effort limit leaves {len(replay(deal, solution.moves))}" in repr(
        solution
    )
    assert_fewest(deal, 2)
