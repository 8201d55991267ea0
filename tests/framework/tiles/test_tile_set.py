import pytest

from tazlab.framework import (
    Taz,
    TazlabError,
    all_tazs,
    check,
    count_tazs,
    load_tile_set,
    sample_tazs,
    taz_batches,
)
from tests.fuzzing import fuzz


def test_a_tile_set_may_go_by_its_name():
    assert count_tazs("one-suit", 2) == len(list(all_tazs("one-suit", 2))) == 45
    assert next(taz_batches("one-suit", 1))[1].tolist() == [4] * 9
    assert check(lambda taz: len(taz) == 2, "one-suit", 2).checked == 45
    assert len(Taz.from_batch("one-suit", sample_tazs("one-suit", 3, 1, seed=1))[0]) == 3
    with pytest.raises(TazlabError, match="no tile set '123m'"):
        Taz("123m")
    with pytest.raises(TazlabError, match="no tile set 'None'"):
        load_tile_set(None)


@pytest.mark.parametrize("copies", ["{ default = 2, J = 1 }", "[1, 2, 3, 4, 5]"])
def test_fuzz(tmp_path, copies):
    text = f'version = 1\ncolours = ["r", "b"]\nnumbers = 2\nhonours = ["J"]\ncopies = {copies}'
    fuzz(load_tile_set, tmp_path / "set.toml", text)
