import itertools
from collections import Counter

import pytest

from tazlab.framework import (
    Taz,
    TileSet,
    all_tazs,
    count_tazs,
    sample_tazs,
)
from tazlab.framework.tiles.tile_set import FOUR_PLAYER

SMALL = TileSet("ab", 4, ["J"], {"default": 2, "2a": 0, "3b": 3, "J": 1})


def taz(text):
    return Taz(FOUR_PLAYER, text)


@pytest.mark.parametrize("size", [0, 1, 4, SMALL.size])
def test_enumeration_agrees_with_drawing_physical_tiles(size):
    drawn = Counter(itertools.combinations(Taz(SMALL, SMALL.copies).kinds(), size))
    assert [(tuple(t.kinds()), ways) for t, ways in all_tazs(SMALL, size)] == sorted(drawn.items())


def test_full_hands_are_counted_and_listed_lazily():
    assert count_tazs(FOUR_PLAYER, 14) == 326520504500
    assert count_tazs(FOUR_PLAYER, 14, "physical") == 4250305029168216000
    assert next(all_tazs(FOUR_PLAYER, 17)) == (taz("11112222333344445m"), 4)
    assert len({made for made, _ in all_tazs(FOUR_PLAYER, 4)}) == 66045


@pytest.mark.parametrize("weighting", ["physical", "distinct"])
def test_samples_follow_their_weighting(weighting):
    rows = sample_tazs(SMALL, 3, 30_000, seed=1, weighting=weighting)
    seen, total = Counter(Taz.from_batch(SMALL, rows)), count_tazs(SMALL, 3, weighting)
    for made, ways in all_tazs(SMALL, 3):
        mean = len(rows) * (ways if weighting == "physical" else 1) / total
        assert abs(seen[made] - mean) < 4.5 * mean**0.5
    assert (sample_tazs(SMALL, 3, 9, seed=1, weighting=weighting) == rows[:9]).all()
