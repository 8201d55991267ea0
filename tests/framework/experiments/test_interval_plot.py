import math

from tazlab.framework.experiments import Estimate
from tazlab.framework.experiments.interval_plot import draw_intervals
from tazlab.framework.io.figures import new_figure


def drawn(*estimates):
    axes = new_figure().subplots()
    draw_intervals([(f"row {n}", Estimate(*e)) for n, e in enumerate(estimates)], "", axes)
    return axes


def test_an_unbounded_interval_is_a_dotted_line_and_no_bare_dot():
    axes = drawn((1, 0, 2), (1, -math.inf, math.inf))
    assert [line.get_ydata()[0] for line in axes.lines if line.get_linestyle() == ":"] == [1]


def test_hundreds_of_rows_keep_their_names():
    names = [tick.get_text() for tick in drawn(*[(0.5, 0.4, 0.6)] * 300).get_yticklabels()]
    assert names == [f"row {n}" for n in range(300)]


def test_rare_rates_get_a_log_scale_that_holds_them_all():
    axes = drawn((0.5, 0.4, 0.6), (1e-12, 8e-13, 2e-12), (0, 0, 1e-5))
    assert axes.get_xscale() == "log" and 1e-14 < axes.get_xlim()[0] < 8e-13
    assert drawn((0.5, 0.4, 0.6), (0.02, 0.01, 0.03)).get_xscale() == "linear"
    assert drawn((1e-5, -1e-5, 3e-5)).get_xscale() == "linear"
