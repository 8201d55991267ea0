from tazlab.framework.experiments import Estimate
from tazlab.solitaire.rates import rate_text


def test_both_ends_of_a_range_are_in_one_unit():
    assert rate_text(Estimate(3e-6, 2e-6, 2.81e-5), 0) == "between 2e-06 and 2.8e-05"
    assert rate_text(Estimate(0.11, 0.1, 0.5), 9) == "between 10.0% and 50.0%"
