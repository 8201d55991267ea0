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


@pytest.mark.parametrize("suffix", [".klv2", ".csv"])
def test_part_of_a_table_is_in_the_one_alphabet_whose_bag_fits(tmp_path, suffix):
    values = {"?" * n: 9 for n in range(1, 6)} | {"Ç": -3, "ÇÇ": -7}
    path = written(tmp_path / f"t{suffix}", values, "super-catalan")
    assert leaves.read_table(path)["ÇÇ"] == -7


def test_ids_that_are_other_letters_in_another_alphabet_are_not_guessed(tmp_path):
    path = written(tmp_path / "t.klv2", {"A": 1, "Ä": -2}, "german")
    with pytest.raises(TazlabError, match="several alphabets.*english.*german"):
        leaves.read_table(path)
    assert leaves.read_table(path, "german")["Ä"] == -2
    assert leaves.read_table(written(tmp_path / "t.csv", {"Ä": -2}, "german"))["Ä"] == -2


def test_ids_that_the_named_bag_cannot_supply_are_refused(tmp_path):
    path = written(tmp_path / "t.klv2", {"B": 1, "BB": 2}, "english")
    with pytest.raises(TazlabError, match="german bag cannot supply"):
        leaves.read_table(path, "german")
