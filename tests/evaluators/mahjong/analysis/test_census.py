"""The census beside published and independently computed numbers, and beside plain counting."""

from collections import Counter
from functools import cache
from itertools import product
from math import comb, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tazlab.evaluators import mahjong
from tazlab.evaluators.mahjong.engine.classes import automaton
from tazlab.framework import TazlabError, TileSet
from tests.evaluators.mahjong.twin import small_sets

census = cache(mahjong.census)


def test_the_census_that_tomohxx_published():
    assert list(census(14).counts.items()) == [
        (-1, 12859078207674),
        (0, 2966241795738948),
        (1, 99154452630748356),
        (2, 828714358375292670),
        (3, 1867404976243926528),
        (4, 1211948980271480832),
        (5, 233501763289743360),
        (6, 6601397483077632),
    ]
    assert list(census(13).counts.items()) == [
        (0, 39270395383132),
        (1, 3006175115638776),
        (2, 45249205945148216),
        (3, 175141291509958900),
        (4, 192909046305573888),
        (5, 63384201353756672),
        (6, 4045365540028416),
    ]
    assert [round(float(census(n).mean), 5) for n in (14, 13)] == [3.15594, 3.57968]
    assert round(float(123 * (census(13).mean - census(14).mean)), 4) == 52.1202


def test_winning_hands_and_multisets():
    assert census(14, forms="standard").counts[-1] == 11353128141498
    assert census(13, distinct=True).total == 98521596000
    assert census(14, distinct=True).total == 326520504500
    assert census(14, distinct=True, forms="standard").counts[-1] == 11498658
    assert census(14, distinct=True).counts[-1] == 16873619


@pytest.mark.parametrize(
    ("numbers", "suits", "triples", "wins"), [(4, 1, 1, 20), (9, 1, 4, 13259), (9, 3, 4, 5237550)]
)
def test_project_euler_696(numbers, suits, triples, wins):
    tiles = TileSet("mps"[:suits], numbers)
    assert (
        census(3 * triples + 2, distinct=True, forms="standard", tile_set=tiles).counts[-1] == wins
    )


def test_seventeen_tiles_outgrow_64_bits():
    assert census(17).counts[-1] == 1554490175889888
    assert census(17).total == 1845382436487682488000 == comb(136, 17)


def test_one_suit():
    found = census(14, distinct=True, forms="standard", tile_set="one-suit")
    assert found.counts == {-1: 13259, 0: 91065, 1: 14386, 2: 90}
    assert sum(TileSet("m", 9).count_by_size(14)) == 405350
    assert len(automaton((4,) * 9, True, 4).distances) == 126


def test_nine_gates_alone_has_nine_waits():
    found = mahjong.wait_census(13)
    assert found.counts == dict(enumerate([53530, 14067, 14493, 6739, 2948, 1335, 392, 79, 16, 1]))
    assert [str(hand) for hand in found.hands(9)] == ["1112345678999m"]
    assert sum(found.physical.values()) == comb(36, 13)


def check_against_counting(tile_set, tiles, **options):
    rows = np.array(list(product(*(range(n + 1) for n in tile_set.copies.tolist()))))
    rows = rows[rows.sum(axis=1) == tiles]
    values = mahjong.shanten(rows, 0 * rows, tile_set=tile_set, **options).tolist()
    values = [None if value == mahjong.IMPOSSIBLE else value for value in values]
    physical = Counter()
    for row, value in zip(rows.tolist(), values, strict=True):
        physical[value] += prod(map(comb, tile_set.copies.tolist(), row))
    assert mahjong.census(tiles, tile_set=tile_set, **options).counts == physical
    distinct = mahjong.census(tiles, distinct=True, tile_set=tile_set, **options)
    assert distinct.counts == Counter(values)


@settings(max_examples=25)
@given(small_sets(most_kinds=6), st.integers(1, 17), st.integers(0, 1))
def test_small_sets_agree_with_counting_hand_by_hand(tile_set, tiles, more_groups):
    tiles = min(tiles, tile_set.size)
    check_against_counting(tile_set, tiles, groups=tiles // 3 + more_groups)


@pytest.mark.parametrize("forms", [None, "seven-pairs", "thirteen-orphans"])
def test_special_forms_agree_with_counting_when_copies_are_scarce(forms):
    tiles = TileSet("abcdef", 2, ["x"], [2, 1, 2, 1, 2, 1, 2, 3, 1, 2, 1, 1, 2])
    check_against_counting(tiles, 14, forms=forms)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: census(12), "12 tiles are not a hand"),
        (lambda: census(15), "15 tiles are not a hand"),
        (lambda: census(0), "at least 1"),
        (lambda: census(38, tile_set="one-suit"), "has 36 tiles"),
        (lambda: mahjong.wait_census(14), "waits with 13 tiles"),
        (lambda: mahjong.wait_census(16, tile_set="four-player"), "even by symmetry"),
    ],
)
def test_refusals(ask, message):
    with pytest.raises(TazlabError, match=message):
        ask()


def test_a_census_that_is_too_large_is_refused_before_any_counting(monkeypatch):
    monkeypatch.delattr("tazlab.evaluators.mahjong.analysis.census._tally_block")
    with pytest.raises(TazlabError, match="pairs of classes"):
        mahjong.census(62)


@pytest.mark.parametrize("tile_set", ["four-player", "three-player"])
def test_waits_by_symmetry_equal_waits_hand_by_hand(tile_set, monkeypatch):
    plain = mahjong.wait_census(4, tile_set=tile_set)
    hands = {waits: plain.hands(waits) for waits in plain.counts}
    monkeypatch.setattr("tazlab.evaluators.mahjong.analysis.wait_census.MAX_HANDS", 0)
    found = mahjong.wait_census(4, tile_set=tile_set)
    assert (found.counts, found.physical) == (plain.counts, plain.physical)
    assert all(hand in hands[waits] for waits, hand in found.examples.items())


@pytest.mark.parametrize(("tiles", "forms"), [(14, None), (13, "standard"), (5, None)])
def test_each_row_of_a_census_has_a_hand_of_its_shanten(tiles, forms):
    found = mahjong.census(tiles, forms=forms)
    assert [mahjong.shanten(hand, forms=forms) for hand in found.examples.values()] == [
        *found.counts
    ]
