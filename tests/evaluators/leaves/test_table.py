import numpy as np
import pytest

from tazlab.evaluators import leaves
from tazlab.framework import LeaveMap, TazlabError, keep
from tests.support import data_path

EXAMPLE = {"?": 25, "A": 1, "AB": -0.5, "B": -2}


def test_a_real_table_in_the_leave_map(tmp_path):
    table = leaves.read_table(data_path("leaves/CSW24.klv2"))
    cache = LeaveMap(table, table.parse("?AEEQRS"))
    steps = [(cache.index, cache.value)]
    for tile in "QEA?E":
        cache.take(tile)
        steps.append((cache.index, round(cache.value, 3)))
    assert steps == [
        (127, 0),
        (111, 39.983),
        (103, 42.268),
        (101, 41.095),
        (100, 17.933),
        (96, 10.439),
    ]
    best = [keep(table, rack)[0] for rack in ("BCDFGHM", "AAAEEIO")]
    assert [(str(k.kept), round(k.value, 3)) for k in best] == [("CH", 3.929), ("E", 0.854)]
    assert round(keep(table, "QUUVVWW", 1)[0].value, 3) == -34.477
    assert [round(table.synergy(s), 3) for s in ("QU", "ING", "??")] == [14.951, 11.435, -14.768]
    with pytest.warns(UserWarning, match="bag holds 1"):
        cache.reset("PIZZAQQ")
    assert np.count_nonzero(np.nan_to_num(cache.values[cache.indices()])) == 31
    leaves.write_table(table, tmp_path / "again.klv2")
    assert leaves.read_table(tmp_path / "again.klv2").describe() == table.describe()


@pytest.mark.parametrize("long_leave", ["AB", "AAAAEEEEIIII"], ids=["dense", "sorted"])
def test_a_missing_leave_has_no_value_but_the_empty_leave_and_a_full_rack_are_0(long_leave):
    table = leaves.LeaveTable.from_dict({**EXAMPLE, long_leave: 7})
    racks, values = ["Z", "ABC", "", "ABCDEFG", long_leave], [np.nan, np.nan, 0, 0, 7]
    np.testing.assert_equal([LeaveMap(table, rack).value for rack in racks], values)
    np.testing.assert_equal(table(racks), values)
    with pytest.raises(TazlabError, match="not in"):
        table["Z"]


def test_a_missing_leave_is_not_kept_for_being_worth_0():
    table = leaves.LeaveTable.from_dict({"A": 1, "B": -2, "Q": -13, "AB": -4, "AQ": -9})
    assert [str(choice.kept) for choice in keep(table, "ABQ", 1)] == ["AB", "AQ"]


def test_seen_tiles_that_the_bag_cannot_supply_are_refused():
    with pytest.raises(TazlabError, match="with the seen tiles: 2 of Q"):
        keep(leaves.demo_table(), "QU", seen="Q")
