from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import chdtrc

from tazlab.framework import TazlabError, TileSet
from tazlab.solitaire import GameBatch, Layout, load_layout, random_deals, win_rate
from tazlab.solitaire.players import GONE, HIDDEN
from tests.solitaire.players import plain
from tests.solitaire.rules import legal_moves, small_deals

TURTLE, PEBBLE = load_layout("turtle"), load_layout("pebble")


def lowest_pair(view):
    pairs = np.sort(view.moves)
    return np.lexsort((pairs[:, 0], pairs[:, 1], view.faces[pairs[:, 0]]))[0]


def play_on(batch, moves=1000):
    """Always the first legal action, which is the move of `lowest_pair`."""
    for _ in range(moves):
        if not batch.over.all():
            assert not batch.step(batch.observe().action_mask.argmax(axis=1)).any()
    return batch


def alike(one, other):
    return all(map(np.array_equal, one.observe(), other.observe()))


@settings(max_examples=60)
@given(small_deals(copies=(2, 4, 6, 8)), st.sampled_from(["free", "showing", "all"]), st.randoms())
def test_observations_and_actions_follow_the_rules_of_the_game(deal, sees, chance):
    copies = np.bincount(deal.face_numbers)
    tiles = TileSet("m", len(copies), copies=copies.tolist())
    batch, present = GameBatch(deal.layout, 1, 1, sees=sees, tiles=tiles), set(range(tiles.size))
    batch.reset(faces=deal.face_numbers)
    while True:
        faces, free, remaining, _, mask, moves = (column[0] for column in batch.observe())
        assert sorted(map(tuple, moves[mask].tolist())) == legal_moves(deal, present)
        assert (moves[~mask] == GONE).all()
        assert set(np.flatnonzero(free)) == plain.free_tiles(deal.layout, present)
        seen = plain.seen_tiles(deal.layout, present, sees)
        for tile, face in enumerate(deal.face_numbers):
            assert faces[tile] == (face if tile in seen else HIDDEN if tile in present else GONE)
            assert remaining[face] == sum(deal.face_numbers[t] == face for t in present)
        assert (batch.over[0], batch.won[0]) == (not mask.any(), not present)
        if batch.over[0]:
            break
        action = chance.choice(np.flatnonzero(mask).tolist())
        batch.step([action])
        present -= set(moves[action].tolist())


@pytest.mark.parametrize("rules", [{}, {"reshuffles": 2}, {"dealer": "reverse", "reshuffles": 1}])
def test_a_batch_plays_the_games_of_win_rate(rules, tmp_path):
    batch = play_on(GameBatch(TURTLE, 40, 5, **rules))
    win_rate(TURTLE, 40, player=lowest_pair, seed=5, workers=1, csv=tmp_path / "r.csv", **rules)
    rows = np.genfromtxt(tmp_path / "r.csv", delimiter=",", names=True)
    assert batch.won.any() and (batch.won == rows["won"]).all()
    assert (batch.reshuffles_used == (rows["reshuffles"] if rules else 0)).all()


def test_a_reset_moves_a_game_on_by_the_size_of_the_batch():
    batch = GameBatch(PEBBLE, 3, 1, first=10, sees="all")
    batch.reset([1])
    batch.reset([False, True, True])
    batch.reset([])
    assert batch.deal_numbers.tolist() == [10, 17, 15]
    assert (batch.observe().faces == random_deals(PEBBLE, 18, 1)[[10, 17, 15]]).all()


@pytest.mark.parametrize("sees", ["free", "showing"])
def test_deals_that_look_alike_give_the_same_observations_and_masks(sees):
    batch, deals = GameBatch(TURTLE, 20, 1, sees=sees), random_deals(TURTLE, 20, 1)
    hidden = play_on(batch.copy(), 4).observe().faces == HIDDEN
    others = deals.copy()
    for row, where in zip(others, hidden, strict=True):
        row[where] = np.random.default_rng(1).permutation(row[where])
    other = GameBatch(TURTLE, 20, 2, sees=sees)
    other.reset(faces=others)
    for _ in range(4):
        assert alike(batch, other)
        play_on(batch, 1), play_on(other, 1)
    assert alike(batch, other) and alike(play_on(batch.imagine(7)), play_on(other.imagine(7)))
    assert not alike(play_on(batch), play_on(other))


def test_a_copy_plays_on_alone_to_the_same_end():
    batch = play_on(GameBatch(TURTLE, 4, 1, reshuffles=1), 5)
    before, twin = batch.observe(), play_on(batch.copy([2, 2, 0]))
    assert all(map(np.array_equal, before, batch.observe()))
    assert alike(twin, play_on(batch).copy([2, 2, 0]))


def test_imagined_faces_are_uniform_and_look_the_same():
    stacks = Layout([(4 * x, 0, z) for z in (1, 0) for x in range(4)])
    batch = GameBatch(stacks, 1, 1)
    batch.reset(faces=[0, 0, 1, 1, 0, 1, 0, 1])
    imagined = batch.imagine(1, [0] * 1200)
    assert alike(imagined, batch.copy([0] * 1200))
    below = play_on(imagined, 1).observe().faces[:, 4:6]
    seen, chances = (
        Counter(map(tuple, below.tolist())),
        {(0, 0): 1, (0, 1): 2, (1, 0): 2, (1, 1): 1},
    )
    assert chdtrc(3, sum((seen[k] - 200 * n) ** 2 / (200 * n) for k, n in chances.items())) > 0.001


def test_imagining_hides_the_reshuffles_to_come():
    batch = GameBatch(TURTLE, 8, 1, sees="all", reshuffles=1)
    assert not alike(play_on(batch.imagine(1)), play_on(batch))


def test_an_illegal_action_loses_that_game_alone():
    batch = GameBatch(TURTLE, 2, 1, reshuffles=1)
    mask = batch.observe().action_mask
    assert batch.step([mask[0].argmin(), mask[1].argmax()]).tolist() == [True, False]
    assert batch.over.tolist() == [True, False] and not batch.observe().action_mask[0].any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda batch: batch.step([0]), "2 whole numbers, one a game"),
        (lambda batch: batch.step([0.0, 1.0]), "2 whole numbers"),
        (lambda batch: batch.step([0, 216]), "game 1 was given the action 216; .* 0 to 215"),
        (lambda batch: batch.copy([2]), "numbers below 2 or a mask"),
        (lambda batch: batch.copy([]), "at least 1"),
        (lambda batch: batch.reset([True]), "a mask of that length"),
        (lambda batch: batch.reset(faces=np.zeros((2, 144), int)), "144 face numbers"),
        (lambda batch: batch.imagine(-1), "the seed"),
        (lambda batch: GameBatch(TURTLE, 10**6), "at most 32,768"),
        (lambda batch: GameBatch(144, 1), "load_layout"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(TazlabError, match=message):
        call(GameBatch(TURTLE, 2, 1))
