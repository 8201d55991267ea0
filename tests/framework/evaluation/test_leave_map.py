import copy
import itertools
import math

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tazlab.evaluators import find_evaluator, leaves
from tazlab.framework import (
    LeaveMap,
    Taz,
    TazlabError,
    evaluator,
    leave_kernels,
)

ENGLISH = leaves.load_alphabet("english")
WEIGHTS = np.random.default_rng(1).integers(1, 10**9, 27)
weighted = evaluator(ENGLISH, batch=True)(lambda counts: counts @ WEIGHTS)
WAITS = find_evaluator("waits")


def trace(cache, steps):
    indices = [cache.index]
    for sign, tile in steps.split():
        (cache.take if sign == "-" else cache.add)(tile)
        indices.append(cache.index)
    return indices


def test_takes_and_adds_give_macondos_indices():
    cache = LeaveMap(weighted, "DDDIIUU")
    assert [cache.bases[ENGLISH.kind(tile)] for tile in "DIU"] == [0, 3, 5]
    assert len(cache.indices()) == 36
    steps = "-D -U -D -I -D -I -U +D +I +U"
    assert trace(cache, steps) == [127, 123, 59, 57, 41, 40, 32, 0, 1, 9, 41]


def test_the_complement_pair_gives_macondos_indices():
    cache, indices = LeaveMap(weighted, "MOOORRT"), []
    assert cache.reversed_bits == [1, 8, 4, 2, 32, 16, 64]
    for step in [cache.complement_add] * 3 + [cache.complement_take] * 3:
        step("O")
        indices.append(cache.index)
    assert indices == [119, 115, 113, 115, 119, 127]


@pytest.mark.filterwarnings("ignore:.*bag holds")
@given(st.lists(st.text("?AEQSU", max_size=9), min_size=1, max_size=3), st.booleans(), st.data())
def test_the_value_is_the_evaluators_on_the_tiles_kept(racks, use_table, data):
    judge = leaves.demo_table() if use_table else weighted
    cache = LeaveMap(judge)
    for rack in racks:
        cache.reset(rack)
        kept, played = list(rack), []
        for taking, tile in data.draw(st.lists(st.tuples(st.booleans(), st.sampled_from("?AEQS")))):
            step, old, new = (cache.take, kept, played) if taking else (cache.add, played, kept)
            if tile in old:
                step(tile)
                new.append(old.pop(old.index(tile)))
            else:
                with pytest.raises(TazlabError, match="cannot"):
                    step(tile)
            is_no_rack = use_table and len(kept) == 7 and played  # Only a full rack is worth 0.
            np.testing.assert_equal(cache.value, np.nan if is_no_rack else judge("".join(kept)))
        assert cache.played == Taz(ENGLISH, "".join(played))


def test_the_setters_keep_the_counts_true():
    cache = LeaveMap(weighted, "DDDIIUU")
    cache.index = 41
    cache.value = 2.5
    assert (str(cache.kept), cache.values[41]) == ("DIU", 2.5)
    assert trace(cache, "+D -U") == [41, 43, 11]
    with pytest.raises(TazlabError, match="no leave"):
        cache.index = 2


def test_each_leave_is_evaluated_once_and_undefined_sizes_are_nan():
    asked = []
    judge = evaluator(ENGLISH, sizes=range(7))(lambda counts: asked.append(tuple(counts)) or 0)
    assert math.isnan(LeaveMap(judge, "DDDIIUU").value)
    assert len(asked) == len(set(asked)) == 35


def test_twenty_tiles_fit_and_a_refused_rack_changes_nothing():
    cache = LeaveMap(weighted, "AAAAEEEEIIIIOOOORRST")
    cache.take("S")
    with pytest.raises(TazlabError, match="at most 20"):
        cache.reset("AAAAEEEEIIIIOOOORRSTU")
    assert cache.value == weighted("AAAAEEEEIIIIOOOORRT")


def test_a_users_kernel_can_refill_and_step():
    @numba.njit
    def without(table, state, rack, kind):
        leave_kernels.reset(state, rack)
        leaves.fill_map(table, state)
        leave_kernels.take(state, kind)
        return leave_kernels.value(state)

    table = leaves.demo_table()
    state = LeaveMap(table, "AEINRST").state
    rack = table.parse("EEQUS").counts.astype(np.int64)
    for tile, rest in zip("SUQE", map("".join, itertools.combinations("EQUS", 3)), strict=True):
        assert without(table.dense, state, rack, ENGLISH.kind(tile)) == table["E" + rest]
    for kind in (1, 27, -1):
        with pytest.raises(TazlabError, match="cannot take"):
            without(table.dense, state, rack, kind)
    with pytest.raises(TazlabError, match="larger"):
        without(table.dense, state, 2 * rack, 5)


def test_a_copy_of_a_leave_map_moves_alone():
    first = LeaveMap(WAITS, "123m")
    second = copy.copy(first)
    second.take(WAITS.parse("1m"))
    assert (first.index, second.index) == (7, 6)
