import pytest

from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    TazlabError,
    TileSet,
    evaluator,
    expected,
    keep,
)

TILES = TileSet("ab", 5, ["J"], 2)
WAITS = find_evaluator("waits")


def test_keep_skips_undefined_sizes():
    pairs = evaluator(TILES, sizes=2)(lambda counts: counts.max())
    assert {len(row.kept) for row in keep(pairs, "1135a")} == {2}
    with pytest.raises(TazlabError, match="does not value 3 tiles"):
        keep(pairs, "1135a", 1)


def test_a_pass_values_ten_tiles_as_part_of_a_full_hand():
    best = keep(find_evaluator("shanten"), "123m456p789s1357z", 3)[0]
    assert (str(best.kept).startswith("123m456p789s"), best.value) == (True, 3)


def test_keep_refuses_hours_of_work():
    with pytest.raises(TazlabError, match="1,048,575 choices with 7,140 draws"):
        keep(expected(WAITS, 3), "123456789m123456789p12s")
