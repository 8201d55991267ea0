import numpy as np
import pytest

from tazlab.framework import TazlabError
from tazlab.framework.experiments import Tally


def test_a_joint_histogram_comes_in_any_order_and_one_not_kept_is_named():
    tally = Tally("abc", pairs=[], joint=["ab"])
    tally.add(np.ma.masked_equal([[1, 5, 0], [2, 4, 0], [2, 9, 0]], 9))
    assert tally.joint_histogram("b", "a") == {(4, 2): 1, (5, 1): 1}
    with pytest.raises(TazlabError, match="no joint histogram of 'a' and 'c'"):
        tally.joint_histogram("a", "c")
    with pytest.raises(TazlabError, match="no product of 'a' and 'c'"):
        tally.product("a", "c")
