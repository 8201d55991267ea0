import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tazlab.evaluators import find_evaluator
from tazlab.framework import (
    Taz,
    TazlabError,
    TileSet,
    all_tazs,
    keep,
    load_tile_set,
)
from tazlab.framework.tiles.tile_set import FOUR_PLAYER, SOLITAIRE

SMALL = TileSet("ab", 4, ["J"], {"default": 2, "2a": 0, "3b": 3, "J": 1})
THIRTEEN = TileSet(["red", "blue"], 13, ["joker"], 2)
WAITS = find_evaluator("waits")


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
        with pytest.raises(TazlabError, match="has no suit|is no tile"):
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


def test_a_taz_can_be_rebuilt_from_its_tiles():
    taz = Taz("one-suit", "1123m")
    assert Taz("one-suit", list(taz)) == sum(Taz("one-suit", tile) for tile in taz) == taz
    assert "1m" + Taz("one-suit", "123m") == taz
    assert keep(WAITS, list(taz), 1, seen=[]) == keep(WAITS, "1123m", 1)
