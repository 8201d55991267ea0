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
    assert np.count_nonzero(cache.values[cache.indices()]) == 31
    leaves.write_table(table, tmp_path / "again.klv2")
    assert leaves.read_table(tmp_path / "again.klv2").describe() == table.describe()


def test_a_missing_leave_is_an_error_by_name_and_0_in_a_map():
    table = leaves.LeaveTable.from_dict({**EXAMPLE, "AAAAEEEEIIII": 7})
    assert [LeaveMap(table, rack).value for rack in ("Z", "AAAAEEEEIIII")] == [0, 7]
    with pytest.raises(TazlabError, match="not in"):
        table["Z"]
