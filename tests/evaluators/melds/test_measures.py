import numpy as np
import pytest

from tazlab.evaluators import mahjong, melds
from tazlab.evaluators.melds.solver import solver_of
from tazlab.framework import Taz, TazlabError, TileSet, sample_tazs
from tests.evaluators.melds import twin
from tests.fuzzing import fuzz

RUMMIKUB = melds.load_melding("rummikub")
each_game = pytest.mark.parametrize("game", twin.GAMES, ids=lambda game: game.name)


def kinds_of(row):
    return np.repeat(np.arange(len(row)), row).tolist()


def test_deadwood_of_text_a_taz_a_list_of_tiles_and_a_batch():
    hand = "As 2s 3s 7c 7d 7h Kd"
    assert melds.deadwood(hand) == melds.deadwood(Taz("cards", hand)) == 10
    assert melds.deadwood(hand.split()) == 10
    assert melds.deadwood([hand, "Ks As 2s", ""]).tolist() == [10, 13, 0]
    assert melds.deadwood("1r 2r joker 9k 9b 9y 13b", game="rummikub") == 13


def test_a_joker_stands_even_for_a_tile_whose_copies_are_in_use():
    hand = "1r 2r 3r 1r 2r 3r 4r 5r joker"
    assert melds.deadwood(hand, "rummikub") == 0
    assert melds.deadwood("joker 1r", "rummikub") == 31


def test_a_wild_takes_the_place_of_a_cheaper_tile():
    game = melds.Melding("rummikub", runs=3, sets=3)
    assert melds.deadwood("1r 2r 3r joker", game) == 1


@pytest.mark.parametrize("game", [game for game in twin.GAMES if game.extra_copies])
def test_deadwood_agrees_with_trying_every_meld(game):
    for size in (1, 4, 7, 11):
        rows = sample_tazs(game.tile_set, size, 40, seed=size)
        assert melds.deadwood(rows, game).tolist() == [
            twin.deadwood(game, kinds_of(r)) for r in rows
        ]


@pytest.mark.parametrize(("size", "hands"), [(14, 150), (22, 15)])
def test_rummikub_with_jokers_agrees_with_trying_every_meld(size, hands):
    rows = sample_tazs("rummikub", size - 2, hands, seed=1)
    rows[:, -1] = np.arange(hands) % 3
    found = melds.deadwood(rows, RUMMIKUB).tolist()
    assert found == [twin.deadwood(RUMMIKUB, kinds_of(row)) for row in rows]


@pytest.mark.parametrize(
    ("game", "size"), [("gin", 10), ("gin", 25), ("gin", 45), ("rummikub", 18)]
)
def test_bits_agree_with_the_search(game, size):
    solver = solver_of(melds.load_melding(game))
    rows = sample_tazs(solver.game.tile_set, size, 500, seed=1)
    assert (solver.deadwood(rows) == solver.deadwood(rows, by_bits=False)).all()


@each_game
@pytest.mark.parametrize(("held", "size"), [(6, 6), (7, 6), (2, 5), (5, 5), (4, 4)])
def test_distance_and_draws_agree_with_the_nearest_of_all_complete_hands(game, held, size):
    tiles = game.tile_set
    complete = [
        np.bincount(hand, minlength=tiles.kinds) for hand in twin.complete_hands(game, size)
    ]
    complete = np.array(complete, int).reshape(-1, tiles.kinds)
    rows = sample_tazs(tiles, held, 25, seed=held)
    seen = np.minimum(sample_tazs(tiles, 12, 25, seed=9), tiles.copies - rows)
    seen[:12] = 0
    found = melds.distance(rows, game, size=size, seen=seen)
    helps = melds.draws(rows, game, size=size, seen=seen)
    for row, gone, distance, flags in zip(rows, seen, found, helps, strict=True):
        lacking = np.maximum(complete[(complete + gone <= tiles.copies).all(axis=1)] - row, 0)
        assert distance == lacking.sum(axis=1).min(initial=127)
        assert (flags == lacking[lacking.sum(axis=1) == distance].any(axis=0)).all()


@pytest.mark.parametrize("size", [4, 8, 13, 14])
def test_mahjong_as_a_meld_game_agrees_with_its_own_engine(size):
    rows = sample_tazs("four-player", size, 200, seed=size)
    rows[100:] = 0
    rows[100:, :9] = sample_tazs("one-suit", size, 100, seed=size)
    assert (melds.distance(rows, "mahjong") == mahjong.shanten(rows, forms="standard") + 1).all()
    if size % 3 == 1:
        accepted = mahjong.acceptance(rows[::10], forms="standard").accepted
        assert (melds.draws(rows[::10], "mahjong") == accepted).all()


def test_two_packs_with_four_jokers_and_runs_that_wrap_are_ordinary():
    copies = {"default": 2, "joker": 4}
    tiles = TileSet("cdhs", list("A23456789TJQK"), copies=copies, wilds=["joker"])
    game, rows = melds.Melding(tiles, wrap=True), sample_tazs(tiles, 13, 20, seed=1)
    found = melds.deadwood(rows, game)
    assert found.tolist() == [twin.deadwood(game, kinds_of(row)) for row in rows]
    assert (melds.distance(rows, game) <= found).all()


def test_forty_tiles_with_both_jokers_are_ordinary():
    rows = sample_tazs("rummikub", 38, 3, seed=5)
    rows[:, -1] = 2
    for row in rows:
        split = melds.best(row, "rummikub")
        assert split.deadwood == split.left.counts @ RUMMIKUB.tile_set.points
        assert 0 < split.distance <= len(split.left) and "joker" not in split.left


@pytest.mark.parametrize("measure", [melds.deadwood, melds.distance, melds.draws, melds.best])
def test_what_is_no_hand_is_refused(measure):
    with pytest.raises(TazlabError, match="at most 60 tiles, not 106"):
        measure(RUMMIKUB.tile_set.copies, "rummikub")
    with pytest.raises(TazlabError, match="2 of Ac"):
        measure(np.array([2] + [0] * 51, np.uint8), "gin")


@pytest.mark.parametrize(
    ("game", "hand"), [("gin", "A23s 10♦ 7c,7d Kh"), ("rummikub", "1r 12r joker 9k b9 13y")]
)
def test_damaged_hands_give_only_clear_errors(tmp_path, game, hand):
    fuzz(lambda path: melds.deadwood(path.read_text(errors="replace"), game), tmp_path / "h", hand)
