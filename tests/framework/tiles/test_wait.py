import numpy as np
import pytest

from tazlab.framework import (
    Taz,
    TazlabError,
    TileSet,
    all_tazs,
    better,
    suit_range,
    wait_count,
)
from tazlab.framework.tiles.tile_set import FOUR_PLAYER


def taz(text):
    return Taz(FOUR_PLAYER, text)


@pytest.mark.parametrize(
    ("text", "proof", "literal"),
    [
        ("b1", 3, 34),
        ("b2", 4, 22),
        ("b3", 5, 25),
        ("b5", 5, 28),
        ("wE", 1, 34),
        ("b2 b3", 5, 25),
        ("b1 c5", 8, 28),
        ("b1 b1 b1 b1", 2, 33),
        ("d1112345678999", 9, 34),
    ],
)
def test_waits_in_both_readings(text, proof, literal):
    assert (wait_count(taz(text)), wait_count(taz(text), "literal")) == (proof, literal)


def test_the_literal_wait_follows_its_definition():
    tiles = TileSet("ab", 8, ["J"], {"default": 2, "7a": 0})
    for made, _ in all_tazs(tiles, 2):
        room = [made + tiles.labels[k] for k in np.flatnonzero(made.counts < tiles.copies)]
        near = [suit_range(y, "literal") < suit_range(made, "literal") + 3 for y in room]
        assert wait_count(made, "literal") == sum(near)


def test_better_compares_only_tazs_of_one_size():
    assert better(taz("2s"), taz("1s")) and not better(taz("3s"), taz("7m"))
    with pytest.raises(TazlabError, match="one size"):
        better(taz("2s"), taz("12s"))
