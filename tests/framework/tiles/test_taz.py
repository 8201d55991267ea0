import itertools
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tazlab.framework import (
    Taz,
    TazlabError,
    TileSet,
    all_tazs,
    better,
    count_tazs,
    load_tile_set,
    sample_tazs,
    suit_range,
    wait_count,
)
from tazlab.framework.tiles.tile_set import FOUR_PLAYER, SOLITAIRE

SMALL = TileSet("ab", 4, ["J"], {"default": 2, "2a": 0, "3b": 3, "J": 1})
THIRTEEN = TileSet(["red", "blue"], 13, ["joker"], 2)


def taz(text):
    return Taz(FOUR_PLAYER, text)


def test_operators_treat_a_taz_as_a_multiset():
    a, b = taz("1123m"), taz("134m")
    assert [str(t) for t in (a + b, a & b, a | b, a - "1m", 2 * b)] == [
        *("1112334m", "13m", "11234m", "123m", "113344m")
    ]
    assert "11m" in a and "111m" not in a and a & b < a <= a and not a <= b
    assert {pickle.loads(pickle.dumps(a)), taz("3211m")} == {a}
    assert Taz.from_batch(FOUR_PLAYER, Taz.to_batch([a, b])) == [a, b]
    with pytest.raises(TazlabError, match="cannot take 1 of 4m"):
        _ = a - b
    with pytest.raises(TazlabError, match="6 of 1m"):
        _ = a * 3


def test_colour_first_text_is_the_same_as_mpsz():
    assert taz("b3 c1c2, d9 wN δG") == taz("12m9p3s46z")
    for text in ("123", "8z", "1x"):
        with pytest.raises(TazlabError, match="is not a tile"):
            taz(text)


@given(st.sampled_from([SMALL, THIRTEEN, SOLITAIRE]), st.data())
def test_text_round_trips(tiles, data):
    made = Taz(tiles, [data.draw(st.integers(0, most)) for most in tiles.copies.tolist()])
    assert Taz(tiles, str(made)) == made


def test_toml_defines_a_set_or_names_its_fault(tmp_path):
    file = tmp_path / "set.toml"
    text = 'colors = ["red", "blue"]\r\nnumbers = 13\r\nhonours = ["joker"]\r\ncopies = 2'
    file.write_bytes(text.encode("utf-8-sig"))
    assert load_tile_set(file) == THIRTEEN
    for fault, cause in [("copy = 1", "unknown key"), ("version = 2", "later"), ("=", "line 5")]:
        file.write_bytes(f"{text}\n{fault}".encode())
        with pytest.raises(TazlabError, match=cause):
            load_tile_set(file)


def test_the_named_shapes_number_what_counting_says():
    expected = {"terminal": 6, "simple": 21, "honour": 7, "suzi": 18, "toiz": 34}
    expected |= {"kutz": 34, "shunz": 21, "menz": 7140}
    tazs = [made for size in (1, 2, 3) for made, _ in all_tazs(FOUR_PLAYER, size)]
    assert {name: sum(getattr(t, f"is_{name}") for t in tazs) for name in expected} == expected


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
