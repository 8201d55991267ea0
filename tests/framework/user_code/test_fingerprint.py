"""What a result file knows of an evaluator that is given as a Python object."""

import numba
import pytest

from tazlab.framework import TazlabError, compare, evaluator


def weighted(weight):
    return evaluator(lambda counts: counts[0] * weight + counts.max())


@evaluator
def recursive(counts):
    return recursive(0 * counts) + 1 if counts.any() else 0


def test_a_result_file_refuses_an_evaluator_that_encloses_another_value(tmp_path):
    options = {"seed": 1, "out": tmp_path / "result.json"}
    compare(weighted(1), weighted(0), 3, samples=40, **options)
    compare(weighted(1), weighted(0), 3, samples=80, **options)
    with pytest.raises(TazlabError, match="has changed"):
        compare(weighted(2), weighted(0), 3, samples=120, **options)


def test_an_evaluator_may_name_itself():
    assert recursive.describe()["source_sha256"] != weighted(1).describe()["source_sha256"]


def test_compiling_does_not_change_an_evaluators_identity():
    most = evaluator(numba.njit(lambda counts: counts.max()))
    before = most.describe()
    assert most("112m") == 2
    assert most.describe() == before
