import math
import struct

import numpy as np
import pytest

from tazlab.evaluators import leaves
from tazlab.framework import TazlabError, evaluator
from tests.support import data_path, data_rows


def klv(nodes, values):
    return struct.pack(f"<I{len(nodes)}II{len(values)}f", len(nodes), *nodes, len(values), *values)


@pytest.mark.filterwarnings("ignore:.*bag")
def test_real_files_hold_their_published_values():
    rows = data_rows("leaves/expected.tsv")
    for total in data_rows("leaves/totals.tsv"):
        own = [row for row in rows if row["file"] == total["file"]]
        alphabet = data_path("leaves/alphabets") / own[0]["alphabet"]
        table = leaves.read_table(data_path("leaves") / total["file"], alphabet)
        assert [table[row["leave"]] for row in own] == [float(row["value"]) for row in own]
        assert len(table) == int(total["leaves"])
        assert math.fsum(table.to_arrays()[1].tolist()) == pytest.approx(float(total["sum"]), 1e-12)


def test_a_complete_file_shows_its_alphabet():
    assert leaves.read_table(data_path("leaves/DISC2.klv2")).tile_set.name == "catalan"
    with pytest.raises(TazlabError, match="wrong alphabet.*catalan"):
        leaves.read_table(data_path("leaves/DISC2.klv2"), "english")


@pytest.mark.parametrize("suffix", [".klv2", ".klv", ".klv16", ".csv"])
def test_an_evaluator_round_trips_through_each_format(tmp_path, suffix):
    catalan = leaves.load_alphabet("catalan")
    judge = evaluator(catalan, batch=True)(lambda counts: counts @ (np.arange(27) - 9) / 8)
    leaves.write_table(leaves.tabulate(judge, 3), tmp_path / f"t{suffix}")
    table = leaves.read_table(tmp_path / f"t{suffix}", "catalan")
    counts, values = table.to_arrays()
    assert len(values) == sum(catalan.count_by_size(3)[1:]) and (judge(counts) == values).all()
    assert leaves.LeaveTable.from_arrays(counts, values, catalan).describe() == table.describe()
