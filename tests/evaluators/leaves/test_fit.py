import numpy as np
import pytest

from tazlab.evaluators import leaves
from tazlab.evaluators.leaves.built_in import NAMES
from tazlab.framework import TazlabError, evaluator


def written(path, values, alphabet):
    leaves.write_table(leaves.LeaveTable.from_dict(values, alphabet), path)
    return path


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("suffix", [".klv2", ".csv"])
def test_a_complete_table_of_short_leaves_shows_its_alphabet(tmp_path, name, suffix):
    tiles = leaves.load_alphabet(name)
    judge = evaluator(tiles, batch=True)(lambda counts: counts @ np.arange(tiles.kinds))
    table = leaves.tabulate(judge, 3)
    leaves.write_table(table, tmp_path / f"t{suffix}")
    assert leaves.read_table(tmp_path / f"t{suffix}").describe() == table.describe()


@pytest.mark.filterwarnings("ignore:engines need")
@pytest.mark.parametrize("suffix", [".klv2", ".csv"])
def test_part_of_a_table_is_in_the_one_alphabet_whose_bag_fits(tmp_path, suffix):
    path = written(tmp_path / f"t{suffix}", {"?????": 9, "ÇÇ": -7}, "super-catalan")
    with pytest.warns(UserWarning, match="read as super-catalan"):
        assert leaves.read_table(path)["ÇÇ"] == -7


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("name", "leave", "cause"),
    [
        ("t.klv2", "??????", "no built-in alphabet"),
        ("t.klv2", "???", "several alphabets.*super-english, super-catalan"),
        ("t.csv", "Ä", "several alphabets.*german, swedish"),
    ],
)
def test_a_file_that_fits_no_bag_or_several_needs_its_alphabet(tmp_path, name, leave, cause):
    path = written(tmp_path / name, {leave: 1}, "german")
    with pytest.raises(TazlabError, match=cause):
        leaves.read_table(path)
    assert leaves.read_table(path, "german")[leave] == 1
