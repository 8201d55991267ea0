"""The forms of argument that people try first."""

import copy
import sys

import numba
import numpy as np
import pytest

from tazlab.evaluators import find_evaluator, leaves
from tazlab.framework import (
    Context,
    LeaveMap,
    Taz,
    TazlabError,
    all_tazs,
    check,
    compare,
    count_tazs,
    evaluator,
    expected,
    keep,
    load_tile_set,
    rank,
    sample_tazs,
    taz_batches,
    terminal_is_worst,
)

WAITS = find_evaluator("waits")


def test_a_tile_set_may_go_by_its_name():
    assert count_tazs("one-suit", 2) == len(list(all_tazs("one-suit", 2))) == 45
    assert next(taz_batches("one-suit", 1))[1].tolist() == [4] * 9
    assert check(lambda taz: len(taz) == 2, "one-suit", 2).checked == 45
    assert len(Taz.from_batch("one-suit", sample_tazs("one-suit", 3, 1, seed=1))[0]) == 3
    with pytest.raises(TazlabError, match="no tile set '123m'"):
        Taz("123m")
    with pytest.raises(TazlabError, match="no tile set 'None'"):
        load_tile_set(None)


def test_a_taz_can_be_rebuilt_from_its_tiles():
    taz = Taz("one-suit", "1123m")
    assert Taz("one-suit", list(taz)) == sum(Taz("one-suit", tile) for tile in taz) == taz
    assert "1m" + Taz("one-suit", "123m") == taz
    assert keep(WAITS, list(taz), 1, seen=[]) == keep(WAITS, "1123m", 1)


def test_a_batch_may_be_empty_or_a_column_of_text():
    assert WAITS([]).tolist() == []
    assert WAITS(np.array(["1s", "3s"])).tolist() == [3, 5]


@pytest.mark.parametrize(
    "use",
    [
        lambda name: rank(name, 1),
        lambda name: keep(name, "12m"),
        lambda name: expected(name, 1),
        lambda name: compare(WAITS, name, 1),
        terminal_is_worst,
        LeaveMap,
        leaves.tabulate,
    ],
)
def test_a_name_in_place_of_an_evaluator_points_to_find_evaluator(use):
    with pytest.raises(TazlabError, match="'waits' is no evaluator.*find_evaluator"):
        use("waits")


@pytest.mark.parametrize("wrap", [evaluator, lambda function: evaluator(numba.njit(function))])
def test_parameters_are_matched_by_name(wrap):
    context = Context("123m", 13)
    assert wrap(lambda counts, hand_size: hand_size)("1m", context) == 13
    assert wrap(lambda c, hand_size, unseen: hand_size - unseen.sum())("1m", context) == 10


@pytest.mark.parametrize(
    "function", [lambda c, w=2, unseen=None: w, lambda c, *, unseen: 0, lambda: 0, max, 3]
)
def test_a_function_that_would_get_the_wrong_arguments_is_refused(function):
    with pytest.raises(TazlabError, match="counts"):
        evaluator("one-suit")(function)


@pytest.mark.parametrize("nonsense", [None, 1j, "many"])
def test_a_batch_of_nonsense_is_not_read_as_numbers(nonsense):
    with pytest.raises(TazlabError, match="real number"):
        evaluator(batch=True)(lambda counts: [nonsense] * len(counts))("1m")


@pytest.mark.parametrize("make_sizes", [lambda: np.int64(2), lambda: iter([1, 2])])
def test_sizes_may_be_a_numpy_number_or_a_generator(make_sizes):
    one = evaluator(sizes=make_sizes())(lambda counts: 1)
    assert [one("11m"), one("11m")] == [1, 1]
    assert LeaveMap(WAITS, "23s", sizes=make_sizes()).value == 5


def test_a_copy_of_a_leave_map_moves_alone():
    first = LeaveMap(WAITS, "123m")
    second = copy.copy(first)
    second.take(WAITS.parse("1m"))
    assert (first.index, second.index) == (7, 6)


@pytest.mark.parametrize("batch", [False, True])
def test_an_evaluator_cannot_end_the_program_as_if_all_were_well(batch):
    with pytest.raises(TazlabError, match="SystemExit"):
        evaluator(batch=batch)(lambda counts: sys.exit(0))("1m")


def test_an_evaluator_with_no_values_is_an_error_and_not_an_empty_list():
    nothing = evaluator(lambda counts: np.nan)
    with pytest.raises(TazlabError, match="NaN for every taz"):
        rank(nothing, 1)
    with pytest.raises(TazlabError, match="NaN for every choice"):
        keep(nothing, "12m")


def test_keep_refuses_hours_of_work():
    with pytest.raises(TazlabError, match="1,048,575 choices with 7,140 draws"):
        keep(expected(WAITS, 3), "123456789m123456789p12s")


def test_a_misspelt_name_in_a_file_is_named(tmp_path):
    (tmp_path / "mine.py").touch()
    with pytest.raises(TazlabError, match="mine.py:pairs: the file defines no such name"):
        find_evaluator(f"{tmp_path}/mine.py:pairs")
