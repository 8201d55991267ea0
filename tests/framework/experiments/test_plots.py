import math

from tazlab.framework.experiments import Estimate
from tazlab.framework.experiments.plots import _error_bars
from tazlab.framework.figures import new_figure


def test_an_unbounded_interval_is_drawn_across_its_panel():
    axes = new_figure().subplots()
    _error_bars({"a": Estimate(2, 1, 3), "b": Estimate(2, -math.inf, math.inf)}, "", axes)
    assert [line.get_ydata()[0] for line in axes.lines if line.get_linestyle() == ":"] == [1]
