import sys

import numba
import numpy as np
import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    Context,
    LeaveMap,
    TazlabError,
    TileSet,
    evaluator,
)

TILES = TileSet("ab", 5, ["J"], 2)
WAITS = find_evaluator("waits")


def test_a_numba_function_gets_signed_counts():
    gap = evaluator(TILES, sizes=1)(numba.njit(lambda counts: counts[0] - counts[1]))
    np.testing.assert_equal(gap(["1a", "2a", "12a"]), [1, -1, np.nan])


def test_a_failing_function_names_the_taz():
    with pytest.raises(TazlabError, match="failed on 12a: ZeroDivisionError"):
        evaluator(TILES)(lambda counts: 1 / int(counts[5]))("12a")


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


@pytest.mark.parametrize("batch", [False, True])
def test_an_evaluator_cannot_end_the_program_as_if_all_were_well(batch):
    with pytest.raises(TazlabError, match="SystemExit"):
        evaluator(batch=batch)(lambda counts: sys.exit(0))("1m")


def test_a_masked_value_is_undefined():
    ones = evaluator(batch=True)(lambda counts: np.ma.masked_equal(counts[:, 0], 0))
    assert np.array_equal(ones(["11m", "2m"]), [2, np.nan], equal_nan=True)
