import json
import os
import shutil
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.baseline import Baseline
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire import (
    Deal,
    Layout,
    load_layout,
    random_deal,
    random_deals,
    solve,
    win_rate,
    winnable,
)
from tazlab.solitaire.deal import GONE
from tazlab.solitaire.solver import NO_LIMIT, UNDECIDED, WON, Judge
from tazlab.solitaire.solver.four_tile.clauses import FIRST_CLAUSE_LIMIT
from tests.solitaire.rules import legal_moves, replay, small_deals, try_every_move
from tests.support import invoke_json, tazlab


@settings(max_examples=150)
@given(small_deals(), st.randoms(use_true_random=True))
def test_one_workspace_decides_each_position_of_a_game(deal, chance):
    judge, faces = Judge(deal.layout), deal.face_numbers.copy()
    present = set(range(len(faces)))
    while True:
        (verdict,) = judge.verdicts(faces[None], NO_LIMIT, new_stop_flag())
        assert (verdict == WON) == try_every_move(deal, present)
        if not (moves := legal_moves(deal, present)):
            break
        move = list(chance.choice(moves))
        present -= set(move)
        faces[move] = GONE


def terraces(tiles):
    """Rows of eight on three levels: hard enough that the solver must learn."""
    places = [(2 * x, 2 * y, z) for y in range(32) for z in range(3) for x in range(z, 8 - z)]
    return Layout(places[:tiles])


@pytest.mark.skipif(not shutil.which("cc"), reason="the baseline needs a C compiler")
@pytest.mark.parametrize("tiles", [54, 160, 162, 256, 258, 392])
def test_each_size_of_kernel_agrees_with_the_baseline(tiles, tmp_path):
    # A big layout is nearly always winnable, so a hard core keeps its faces to itself.
    core, chance = terraces(54), np.random.default_rng(tiles)
    loose = [(20 + 3 * place, 0, 0) for place in range(tiles - len(core))]
    layout = Layout([*core.positions.tolist(), *loose])
    faces = []
    for index in range(200):
        numbers = [*random_deal(core, 5, index).face_numbers, *(14 + np.arange(len(loose)) // 4)]
        faces.append(chance.permutation(max(numbers) + 1)[numbers])
    expected = Baseline(tmp_path).solve(layout, faces)[0].tolist()
    assert 0 < sum(expected) < len(expected)
    assert winnable(layout, faces).tolist() == expected


def test_the_largest_layout_is_solved():
    deals = [random_deal(terraces(512), 1, index) for index in range(6)]
    won = [(deal, solution) for deal in deals if (solution := solve(deal)).winnable]
    assert won
    assert not any(replay(deal, solution.moves) for deal, solution in won)


def test_a_tile_may_have_more_covers_than_a_counter_holds():
    towers = Layout([(x, 0, z) for x in (0, 4) for z in range(40)], cover="any")
    assert solve(Deal(towers, [*range(40), *range(40)])).winnable
    assert not solve(Deal(towers, [*range(40), 1, 0, *range(2, 40)])).winnable


def test_a_limited_verdict_does_not_depend_on_the_deals_before_it():
    layout = load_layout("turtle")
    faces = np.array([random_deal(layout, 4, index).face_numbers for index in range(300)])
    judge, stop = Judge(layout), new_stop_flag()
    forwards, backwards = (judge.verdicts(rows, 5, stop) for rows in (faces, faces[::-1]))
    assert UNDECIDED in forwards
    assert forwards.tolist() == backwards[::-1].tolist()


def test_the_stop_flag_ends_a_search_under_way():
    canyon = load_layout("canyon").positions
    layout, stop = Layout(np.vstack([canyon + (40 * n, 0, 0) for n in range(3)])), new_stop_flag()
    judge = Judge(layout)
    faces = np.array([random_deal(layout, 4, index).face_numbers for index in range(10)])
    hard = faces[judge.verdicts(faces, 10_000, stop) == UNDECIDED][:1]
    threading.Timer(0.02, stop.fill, [1]).start()
    (verdict,), (dead_ends,), _ = judge.findings(hard, NO_LIMIT, stop)
    assert verdict == UNDECIDED and dead_ends > 0


def test_a_processor_with_no_wide_vectors_meets_the_same_dead_ends(tmp_path):
    words = [
        "solitaire",
        "winrate",
        "turtle",
        "--deals",
        3000,
        "--seed",
        1,
        "--effort",
        9,
        "--json",
    ]
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": tmp_path}
    done = tazlab(*words, env={**os.environ, **plain})
    assert "compiling" in done.stderr
    compiled = {path.name.partition(".")[0] for path in tmp_path.rglob("*.nbc")}
    assert "search" in compiled and "descent" not in compiled  # Only the four-tile solver.
    assert json.loads(done.stdout) == invoke_json(*words[:-1])


def test_long_searches_that_forget_clauses_give_verdicts_that_can_be_checked():
    canyon = load_layout("canyon").positions
    layout = Layout(np.vstack([canyon, canyon + (40, 0, 0)]))
    won, dead_ends = winnable(layout, random_deals(layout, 6, 4), effort=8000, dead_ends=True)
    assert set(won[dead_ends > FIRST_CLAUSE_LIMIT].compressed()) == {False, True}
    assert win_rate(layout, 6, seed=4, effort=8000, verify=True).verified == won.count()


def test_learned_clauses_keep_the_dead_ends_few():
    """A fault in propagation changes no verdict. Release 0.2.0 met 16.0 a deal here."""
    _, dead_ends = winnable("turtle", random_deals("turtle", 10_000, 1), dead_ends=True)
    assert dead_ends.mean() < 16.5
