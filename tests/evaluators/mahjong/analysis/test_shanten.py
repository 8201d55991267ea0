"""Shanten beside its brute-force twin and beside `xiangting`, and its bad input."""

import numpy as np
import pytest
import xiangting
from hypothesis import given, settings
from hypothesis import strategies as st

from tazlab.evaluators import mahjong
from tazlab.framework import Taz, TazlabError, TileSet, sample_tazs
from tazlab.framework.tiles.tile_set import FOUR_PLAYER, THREE_PLAYER
from tests.evaluators.mahjong.twin import deal, nearest, small_sets

READY = "123m456p789s1122z"


def check_against_twin(tile_set, groups, seed):
    options = {"tile_set": tile_set, "groups": groups}
    for offset, size in enumerate((3 * groups + 2, 3 * groups + 1, 3 * groups + 1, 2 * groups)):
        hand, seen = deal(tile_set, size, seed + offset)
        # With no seen tiles tables answer; a row of them for each hand needs the dynamic program.
        for shown in (None, 0 * seen, seen):
            limits = tile_set.copies if shown is None else tile_set.copies - shown
            batch = hand[None], None if shown is None else shown[None]
            forms = mahjong.acceptance(0 * hand, **options).rules.forms
            shanten, accepted = nearest(hand, limits, tile_set, groups, forms)
            assert mahjong.shanten(hand, shown, **options) == shanten
            in_batch = mahjong.IMPOSSIBLE if shanten is None else shanten
            assert mahjong.shanten(*batch, **options).tolist() == [in_batch]
            if hand.sum() < 3 * groups + 2:
                found = mahjong.acceptance(*batch, **options)
                assert np.flatnonzero(found.accepted[0]).tolist() == accepted
                assert found.count[0] == (limits - hand)[accepted].sum()


@settings(max_examples=120)
@given(small_sets(), st.sampled_from([0, 1, 2, 3, 4, 4, 4, 5]), st.integers(0, 2**32))
def test_small_sets_agree_with_listing_every_win(tile_set, groups, seed):
    check_against_twin(tile_set, groups, seed)


@pytest.mark.parametrize(
    ("tile_set", "groups"),
    [
        (TileSet("abcdef", 2, ["x"], [2, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 2]), 4),  # 13 orphans
        (TileSet("a", 12, copies=2), 3),
        (TileSet("a", 5, copies=9), 7),  # more groups than tables hold
        (TileSet("abcdefghi", 9, copies=3), 1),  # more kinds than a word has bits
        (TileSet(honours=list("abcdefghijklmnopq"), copies=3), 2),
    ],
)
def test_unusual_sets_agree_with_listing_every_win(tile_set, groups):
    for seed in range(0, 20, 4):
        check_against_twin(tile_set, groups, seed)


def varied_hands(tile_set, size, number, seed):
    """Equal shares of: any tiles, one suit, orphans, and one or two fours of a kind."""
    random, kinds = np.random.default_rng(seed), np.flatnonzero(tile_set.copies)
    orphans = [0, 8, 9, 17, 18, *range(26, 34)]
    shares = []
    for pool, fours in ((kinds, 0), (range(9, 18), 0), (orphans, 0), (kinds, 1), (kinds, 2)):
        fours, rows = min(fours, size // 4), np.arange(number // 5)
        hands = np.zeros((len(rows), 34), np.uint8)
        for amount in [4] * fours + [1] * (size - 4 * fours):
            waiting = rows
            while len(waiting):
                drawn = random.choice(pool, len(waiting))
                fits = hands[waiting, drawn] + amount <= 4
                hands[waiting[fits], drawn[fits]] += amount
                waiting = waiting[~fits]
        shares.append(hands)
    return np.concatenate(shares)


PEERS = [(FOUR_PLAYER, xiangting.PlayerCount.FOUR), (THREE_PLAYER, xiangting.PlayerCount.THREE)]


@pytest.mark.parametrize(("tile_set", "players"), PEERS)
def test_half_a_million_hands_of_each_set_agree_with_xiangting(tile_set, players):
    for size, number in {14: 350_000, 13: 100_000, 11: 20_000, 8: 20_000, 4: 10_000}.items():
        hands = varied_hands(tile_set, size, number, seed=size)
        expected = [xiangting.calculate_replacement_number(h, players) for h in hands.tolist()]
        assert (mahjong.shanten(hands, tile_set=tile_set) + 1).tolist() == expected


@pytest.mark.parametrize(("tile_set", "players"), PEERS)
def test_accepted_kinds_agree_with_xiangting(tile_set, players):
    for size, number in {13: 50_000, 10: 5000, 7: 5000, 1: 100}.items():
        hands = varied_hands(tile_set, size, number, seed=size)
        expected = [xiangting.calculate_necessary_tiles(h, players)[1] for h in hands.tolist()]
        bits = 1 << np.arange(34)
        assert (mahjong.acceptance(hands, tile_set=tile_set).accepted @ bits).tolist() == expected
        some = hands[::50]
        by_program = mahjong.acceptance(some, 0 * some, tile_set=tile_set)
        assert (by_program.accepted @ bits).tolist() == expected[::50]


def test_tables_for_shared_seen_tiles_agree_with_the_dynamic_program():
    seen = mahjong.parse("111m5555p37s777z").counts
    hands = varied_hands(FOUR_PLAYER, 13, 40_000, seed=1)
    hands = hands[(hands + seen <= 4).all(axis=1)]
    assert len(hands) > 10_000
    tabled, some = mahjong.acceptance(hands, seen), hands[::7]
    programmed = mahjong.acceptance(some, np.tile(seen, (len(some), 1)))
    for name in ("shanten", "accepted", "count"):
        assert np.array_equal(getattr(tabled, name)[::7], getattr(programmed, name))


def test_every_kind_of_input_gives_the_same_answer():
    hand = mahjong.parse(READY)
    counts = np.array(hand.counts)
    plain = Taz(FOUR_PLAYER, counts)
    for one in (READY, hand, plain, counts, hand.counts, counts.tolist(), counts / 1):
        assert repr(mahjong.shanten(one)) == "0"
    two = np.array([counts, mahjong.parse("11m").counts])
    arrays = two, np.asfortranarray(two), two.astype(">i4"), two.astype(int), two.tolist()
    for batch in (*arrays, [hand, "11m"], np.array([READY, "11m"], object)):
        assert mahjong.shanten(batch).tolist() == [0, -1]
    assert mahjong.shanten(two[:0]).tolist() == mahjong.shanten([]).tolist() == []


def test_a_hand_brings_its_tile_set():
    assert mahjong.shanten(mahjong.parse("1111m111122233z", "three-player")) == 2
    assert mahjong.shanten(mahjong.parse("1111m111122233z"), tile_set="three-player") == 2


def test_kept_tiles_are_valued_as_part_of_a_full_hand():
    assert mahjong.shanten("123m456p789s1z") == 0
    assert mahjong.shanten("123m456p789s1z", groups=4) == 3
    assert mahjong.shanten("1133m5577p99s", groups=4, forms="seven-pairs") == 3
    assert mahjong.shanten("123m456p[777z]", groups=4) == 4


def test_a_large_batch_with_more_classes_than_a_byte_holds():
    hands = sample_tazs(FOUR_PLAYER, 17, 10_000, seed=1)
    whole, part = (mahjong.shanten(rows, groups=5) for rows in (hands, hands[:2000]))
    assert (whole[:2000] == part).all()


def test_five_group_hands():
    assert mahjong.shanten("123456789m1234567p", groups=5) == 0
    assert mahjong.shanten("123456789m12345677p", groups=5) == -1
    assert mahjong.shanten("1133m5577p99s1122z[777z]", groups=5) == 3


def test_melds_count_as_seen_in_accurate_shanten():
    assert mahjong.shanten("13m456p789s11z[2222m]") == 0
    assert mahjong.shanten("13m456p789s11z[2222m]", seen="") == 1
    assert mahjong.shanten("13m456p789s11z", seen="[2222m]") == 1


def test_a_form_that_needs_a_full_hand_is_impossible_for_a_small_one():
    assert mahjong.shanten("1122m", forms="seven-pairs") is None


def row_with(value, dtype):
    rows = np.tile(mahjong.parse(READY).counts, (3, 1)).astype(dtype)
    rows[2, 13] = value
    return rows


@pytest.mark.parametrize(
    ("hand", "options", "message"),
    [
        ("123m", {}, "3 tiles are not a hand"),
        ("123456789m1234567p", {}, "set groups to 5"),
        ("123456789m1122z[555z]", {}, "13 tiles and 1 meld are too many"),
        (["1m", "123456789m1122z[555z]"], {}, "row 1: 13 tiles and 1 meld"),
        (["1m", "1x"], {}, "row 1: .*no suit"),
        ("5m", {"tile_set": "three-player"}, "5m, but the three-player set holds none"),
        ("11m", {"seen": "111m"}, "with the tiles seen there are 5 of 1m"),
        ("1z[111m]", {"seen": "11m"}, "with the tiles seen there are 5 of 1m"),
        ("11m", {"seen": "12"}, "the tiles seen: '12' has no suit"),
        (["11m", "2m"], {"seen": ["1z"]}, "1 rows of seen tiles were given for 2 hands"),
        (row_with(5, np.uint8), {}, "row 2: 5 of 5p"),
        (row_with(255, np.uint8)[2], {}, "^255 of 5p"),
        (row_with(0, np.uint8), {}, "row 2: 12 tiles"),
        (row_with(-1, np.int8), {}, "row 2: -1 is no count of 5p"),
        (row_with(257, np.int64), {}, "row 2: 257 is no count of 5p"),
        (row_with(0.5, float), {}, "row 2: 0.5 is no count of 5p"),
        (row_with(np.nan, float), {}, "row 2: nan is no count of 5p"),
        (np.full(34, 4, np.uint8), {}, "136 tiles are too many"),
        (np.zeros(33, np.uint8), {}, r"not \(33,\)"),
        (np.zeros((2, 2, 34), np.uint8), {}, r"not \(2, 2, 34\)"),
        (None, {}, "shape"),
        ("1m", {"forms": "pairs"}, "'pairs' is no winning form"),
        ("1m", {"forms": "thirteen-orphans", "tile_set": "one-suit"}, "set has 2"),
        ("1m", {"forms": "seven-pairs", "groups": 5}, "only the standard form"),
        ("1m", {"meld_rule": "open"}, "'open' is no meld rule"),
        ("1m", {"groups": 21}, "at most 20"),
    ],
)
def test_bad_input_names_its_cause(hand, options, message):
    for function in (mahjong.shanten, mahjong.acceptance):
        with pytest.raises(TazlabError, match=message):
            function(hand, **options)


@given(st.binary(min_size=34, max_size=34))
def test_any_bytes_are_refused_unless_they_are_a_hand(data):
    counts = np.frombuffer(data, np.uint8).copy()
    if counts.max() > 4 or counts.sum() > 14 or counts.sum() % 3 == 0:
        for function in (mahjong.shanten, mahjong.acceptance):
            with pytest.raises(TazlabError):
                function(counts)


def test_one_hand_takes_its_seen_tiles_as_a_list():
    assert mahjong.shanten("13m11z", seen=["2m", "[222m]"]) == 1
    assert mahjong.shanten("13m11z", seen=[]) == 0


@pytest.mark.parametrize("count", [-1, 5, 256])
def test_a_large_batch_of_wide_integers_is_checked(count):
    narrow = sample_tazs(FOUR_PLAYER, 14, 10_000, seed=1)
    hands = narrow.astype(np.int64)
    assert (mahjong.shanten(hands) == mahjong.shanten(narrow)).all()
    hands[9_999, hands[9_999].argmin()] = count
    with pytest.raises(TazlabError, match=f"row 9999: {count} "):
        mahjong.shanten(hands)


@pytest.mark.parametrize("tile_set", [FOUR_PLAYER, THREE_PLAYER])
def test_a_large_batch_agrees_with_its_small_parts(tile_set):
    parts = [sample_tazs(tile_set, size, 2501, seed=size) for size in (2, 7, 13, 14)]
    apart = np.concatenate([mahjong.shanten(part, tile_set=tile_set) for part in parts])
    assert (mahjong.shanten(np.vstack(parts), tile_set=tile_set) == apart).all()


@pytest.mark.parametrize("count", [5, 6, 36, 255])
@pytest.mark.parametrize("kind", [0, 8, 25, 26, 33])
def test_a_large_batch_of_bytes_is_checked(kind, count):
    hands = np.zeros((10_001, 34), np.uint8)
    hands[:, 12] = 2
    hands[10_000, kind] = count
    with pytest.raises(TazlabError, match=f"row 10000: {count} "):
        mahjong.shanten(hands)
