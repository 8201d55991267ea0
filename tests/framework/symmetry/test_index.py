from itertools import permutations, product

import numpy as np
import pytest

from tazlab.framework import TazlabError, TileSet, count_tazs, load_tile_set, taz_batches
from tazlab.framework.symmetry.classes import index_within_limit, map_classes
from tazlab.framework.symmetry.families import ANY_ORDER, MIRROR, symmetry_of
from tazlab.framework.symmetry.index import HandIndex

SETS = [
    (TileSet("abc", 3, ["x", "y", "z"], 2), True),
    (TileSet("abcd", 3, copies=1), False),
    (TileSet("ab", 4, ["x", "y", "j"], {"default": 3, "1a": 1, "y": 2}, wilds=["j"]), True),
    (TileSet(honours=list("uvwxyz"), copies=3), True),
]


def images(symmetry, kinds):
    """Every rearrangement, as an order of the kinds."""
    orders = [np.arange(kinds)]
    for parts, order in symmetry:

        def within(part, order=order):
            return (
                permutations(part)
                if order == ANY_ORDER
                else [part, part[::-1]][: 1 + (order == MIRROR)]
            )

        moves = [
            sum(each, ()) for some in permutations(parts) for each in product(*map(within, some))
        ]
        earlier, orders = orders, []
        for old, move in product(earlier, moves):
            orders.append(old.copy())
            orders[-1][list(sum(parts, ()))] = move
    return orders


@pytest.mark.parametrize(("tiles", "mirror"), SETS)
@pytest.mark.parametrize("size", [0, 1, 4, 6])
def test_two_hands_share_a_cell_just_when_one_is_an_image_of_the_other(tiles, mirror, size):
    symmetry = symmetry_of(tiles, mirror=mirror)
    rows, weights = map(np.concatenate, zip(*taz_batches(tiles, size), strict=True))
    digits = 4 ** np.arange(tiles.kinds)
    least = np.min([rows[:, order] @ digits for order in images(symmetry, tiles.kinds)], axis=0)
    index = HandIndex(tiles, symmetry, size)
    cells = index.cells_of(rows)
    assert len(set(cells)) == len(set(least)) == len(set(zip(cells, least, strict=True)))
    assert cells.min() >= 0 and cells.max() < index.cells

    hands, tazs, ways = map(np.concatenate, zip(*map_classes(index, tuple), strict=True))
    listed = index.cells_of(hands)
    assert sorted(listed) == sorted(set(cells))
    assert (tazs == np.bincount(cells)[listed]).all()
    assert (ways == np.bincount(cells, weights)[listed]).all()


def test_weights_past_64_bits_stay_exact():
    tiles = TileSet("ab", 2, copies=60)
    index = HandIndex(tiles, symmetry_of(tiles, mirror=True), 20)
    total = sum(map_classes(index, lambda some: some.weights.sum()))
    assert total == count_tazs(tiles, 20, "physical") > 2**63


def test_too_many_classes_are_refused():
    tiles = load_tile_set("rummikub")
    with pytest.raises(TazlabError, match="even by symmetry"):
        index_within_limit(tiles, symmetry_of(tiles, mirror=False), 14)
