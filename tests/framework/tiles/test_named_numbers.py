import pytest

from tazlab.framework import Taz, TazlabError, TileSet, load_tile_set


@pytest.mark.parametrize(
    "text", ["As 2s Ts Kd", "A2Ts Kd", "as2s10skd", "A♠️, 2♠ 10♠ K♦", "sA s2 sT dK", "AS 2S 10S KD"]
)
def test_cards_are_read_as_people_write_them(text):
    assert str(Taz("cards", text)) == "Kd As 2s Ts"


@pytest.mark.parametrize("text", ["1s", "11s", "Ax", "K", "As As"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(TazlabError):
        Taz("cards", text)


def test_long_names_do_not_run_together():
    tiles = TileSet("rb", [1, 2, 11, "Q"])
    assert list(Taz(tiles, "11r Qb1r")) == ["1r", "11r", "Qb"]


def test_the_built_in_points_and_wilds():
    cards, rummikub = load_tile_set("cards"), load_tile_set("rummikub")
    assert cards.points.tolist() == [*range(1, 11), 10, 10, 10] * 4
    assert rummikub.points.tolist() == [*range(1, 14)] * 4 + [30]
    assert (cards.size, rummikub.size, rummikub.wilds) == (52, 106, ("joker",))


def test_only_a_set_that_has_points_or_wilds_describes_them():
    plain, scored = TileSet("r", 2), TileSet("r", 2, points=[3, 4], wilds=["2r"])
    assert plain.describe() == {"colours": ["r"], "numbers": 2, "honours": [], "copies": [4, 4]}
    assert scored.describe() == plain.describe() | {"points": [3, 4], "wilds": ["2r"]}
    assert plain != scored
