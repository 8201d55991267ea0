import numpy as np
import pytest

from tazlab.evaluators import find_evaluator, leaves
from tazlab.framework import (
    LeaveMap,
    TazlabError,
    compare,
    evaluator,
    expected,
    keep,
    rank,
    terminal_is_worst,
)

WAITS = find_evaluator("waits")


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


def test_an_evaluator_with_no_values_is_an_error_and_not_an_empty_list():
    nothing = evaluator(lambda counts: np.nan)
    with pytest.raises(TazlabError, match="NaN for every taz"):
        rank(nothing, 1)
    with pytest.raises(TazlabError, match="NaN for every choice"):
        keep(nothing, "12m")
