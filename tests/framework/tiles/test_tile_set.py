import pytest

from tazlab.framework import (
    Taz,
    TazlabError,
    TileSet,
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


def test_a_tile_counts_its_number_and_not_its_place():
    numbers, faces = [*range(2, 10), *"TJQKA"], {"T": 10, "J": 10, "Q": 10, "K": 10, "A": 11}
    ace_high = TileSet("cdhs", numbers, copies=1, points={"default": "number", **faces})
    assert ace_high.points @ Taz(ace_high, "2c 5d 9h").counts == 16
    with pytest.raises(TazlabError, match="T is not a number"):
        TileSet("cdhs", numbers, points="number")


@pytest.mark.parametrize(
    ("tiles", "typed", "plain"),
    [
        ("rummikub", "k11 r11 j b2", "11k 11r joker 2b"),
        ("rummikub", "o4 O5 6o k1", "4y 5y 6y 1k"),
        ("cards", "['9C', '9D', '9S', '2H']", "9c 9d 9s 2h"),
        ("cards", '["10c","Js"]', "Tc Js"),
    ],
)
def test_tiles_as_other_programs_write_them(tiles, typed, plain):
    assert Taz(tiles, typed) == Taz(tiles, plain)


def test_an_unknown_tile_gets_the_names():
    with pytest.raises(TazlabError, match="1 to 13 in the colours k, b, r, y, and joker"):
        Taz("rummikub", "g4")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a." * 30_000 + "a=1", "dots"), ("#" * 70_000, "64 kB")],
    ids=["dots", "size"],
)
def test_a_file_that_would_exhaust_the_memory_is_refused(tmp_path, text, cause):
    (tmp_path / "set.toml").write_text(text)
    with pytest.raises(TazlabError, match=cause):
        load_tile_set(tmp_path / "set.toml")
