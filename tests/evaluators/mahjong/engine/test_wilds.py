from itertools import combinations_with_replacement

import numpy as np
import pytest

from tazlab.evaluators import mahjong, melds
from tazlab.framework import Taz, TazlabError, TileSet, sample_tazs

JOKERS = TileSet("mps", 9, [f"{n}z" for n in range(1, 8)], {"joker": 2}, wilds=["joker"])


@pytest.mark.parametrize(("size", "wilds"), [(13, 1), (11, 2), (3, 2)])
def test_wilds_are_worth_the_best_tiles_in_their_place(size, wilds):
    rows = sample_tazs("four-player", size, 20, seed=size)
    added = np.array(
        [np.bincount(k, minlength=34) for k in combinations_with_replacement(range(34), wilds)]
    )
    for row, value in zip(rows, mahjong.shanten(rows, wilds=wilds), strict=True):
        hands = row + added
        assert value == mahjong.shanten(hands[(hands <= 4).all(axis=1)]).min()


def test_the_generic_engine_agrees_on_wilds_and_tiles_seen():
    game = melds.Melding(JOKERS, runs=3, sets=3, sets_of="equal", pairs=1, extra_copies=False)
    rows, seen = np.zeros((2, 60, 35), np.uint8)
    rows[:, :9], rows[:, 34] = sample_tazs("one-suit", 7, 60, seed=1), np.arange(60) % 3
    rows[:, 27] = (3 - rows[:, 34]) % 3
    seen[:, :9] = np.minimum(sample_tazs("one-suit", 22, 60, seed=2), 4 - rows[:, :9])
    seen[::2, 34] = 2 - rows[::2, 34]
    found = mahjong.acceptance(rows, seen, tile_set=JOKERS, forms="standard")
    assert (found.shanten + 1 == melds.distance(rows, game, seen=seen)).all()
    assert (found.accepted == melds.draws(rows, game, seen=seen)).all()


def test_a_wild_supplies_a_tile_that_is_seen_but_no_fifth_copy():
    assert mahjong.shanten("13m11z", "2222m", wilds=1) == -1
    assert mahjong.shanten("1111z", wilds=1) == 0


def test_discards_and_explanations_allow_for_wilds():
    best = mahjong.discards("13m456p789s11225z", wilds=1)[0]
    assert (best.discard, best.shanten, str(best.accepted), best.count) == ("5z", 0, "2m12z", 8)
    found = mahjong.explain("13m11z", "2222m", wilds=1)
    assert [(str(s.protoruns[0]), str(s.lacking)) for s in found.splits] == [("13m", "2m")]
    waits = mahjong.explain("13m456p789s11225z", wilds=1).waits
    assert [(wait.discard, wait.tile) for wait in waits] == [("5z", t) for t in ("2m", "1z", "2z")]


def test_a_sets_own_wilds_count_or_are_refused():
    assert mahjong.shanten(Taz(JOKERS, "19m19p19s1234567z joker")) == -1
    assert mahjong.explain(Taz(JOKERS, "13m11z joker")).splits[0].floaters == Taz(JOKERS)
    with pytest.raises(TazlabError, match="has wild tiles"):
        mahjong.census(14, tile_set=JOKERS)
    with pytest.raises(TazlabError, match="has wild tiles"):
        mahjong.odds(Taz(JOKERS, "13m1z joker"), 2)
