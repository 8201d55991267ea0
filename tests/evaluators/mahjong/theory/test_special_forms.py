from math import comb

import pytest

from tazlab.evaluators import mahjong
from tazlab.evaluators.mahjong.theory import score_on_hands
from tazlab.evaluators.mahjong.theory.formulas import find_formula


@pytest.mark.parametrize("form", ["seven-pairs", "thirteen-orphans"])
def test_a_formula_of_zero_has_the_census_as_its_errors(form):
    for size, score in score_on_hands("0", form).sizes.items():
        assert score.hands == comb(136, size)
        assert {-error: n for error, n in score.errors.items()} == mahjong.census(
            size, forms=form
        ).counts
    assert score_on_hands("exact", form).smallest is None
    miss = score_on_hands("notebook", form).smallest
    assert miss.formula != miss.exact == mahjong.shanten(miss.hand, forms=form)


def test_the_notebooks_rules_make_its_known_mistakes():
    assert find_formula("notebook", "seven-pairs")(6, 5, 0, 1) == 1  # 1111m2233p4455s6z is 2.
    orphans = find_formula("notebook", "thirteen-orphans")
    assert (orphans(13, 0, 0, 0), orphans(11, 2, 0, 0)) == (-1, 0)  # They are 0 and 1.
