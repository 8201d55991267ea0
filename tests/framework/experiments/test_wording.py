import math

import pytest

from tazlab.framework.experiments import Estimate
from tazlab.framework.experiments.plots import _error_bars
from tazlab.framework.experiments.store.result_file import question_difference
from tazlab.framework.figures import new_figure


@pytest.mark.parametrize(
    ("saved", "asked", "words"),
    [
        ([{"source_sha256": "a"}], [{"source_sha256": "b"}], "its bots source has changed"),
        ([{"best": 1}, {"best": 1}], [{"best": 1}, {"best": 2}], "its bots best is '1', not '2'"),
        ({"sha256": "a"}, {"sha256": "b"}, "its bots has changed"),
    ],
)
def test_a_refusal_names_the_innermost_difference(saved, asked, words):
    assert question_difference({"bots": saved}, {"bots": asked}) == words


def test_an_unbounded_interval_is_drawn_across_its_panel():
    axes = new_figure().subplots()
    _error_bars({"a": Estimate(2, 1, 3), "b": Estimate(2, -math.inf, math.inf)}, "", axes)
    assert [line.get_ydata()[0] for line in axes.lines if line.get_linestyle() == ":"] == [1]
