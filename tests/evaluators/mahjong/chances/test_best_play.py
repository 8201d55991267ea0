from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, perm

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tazlab.evaluators.mahjong import odds, parse
from tazlab.framework import TazlabError, TileSet
from tests.support import data_rows

SMALL = TileSet("m", 5, ["1z"], copies=3)


@cache
def small_wins(groups):
    shapes = [(k,) * 3 for k in range(6)] + [(k, k + 1, k + 2) for k in range(3)]
    chosen = combinations_with_replacement(shapes, groups)
    hands = (sum(each, (pair, pair)) for each in chosen for pair in range(6))
    return {tuple(sorted(hand)) for hand in hands if max(map(hand.count, hand)) <= 3}


def without(tiles, tile):
    return tiles[: tiles.index(tile)] + tiles[tiles.index(tile) + 1 :]


@cache
def try_every_play(hand, wall, draws, goal):
    wins = small_wins(len(hand) // 3)
    if goal == "ready" and any(tuple(sorted((*hand, kind))) in wins for kind in range(6)):
        return Fraction(1)
    if goal == "live" and any(tuple(sorted((*hand, kind))) in wins for kind in wall):
        return Fraction(1)
    total = Fraction(0)
    for draw in set(wall) if draws else ():
        full, rest = tuple(sorted((*hand, draw))), without(wall, draw)
        plays = (try_every_play(without(full, out), rest, draws - 1, goal) for out in set(full))
        total += Fraction(wall.count(draw), len(wall)) * (1 if full in wins else max(plays))
    return total


def test_every_known_win_probability():
    rows = data_rows("mahjong/win-probability.tsv")
    assert rows
    for row in rows:
        found = odds(row["hand"], int(row["draws"]), tile_set=row["rules"])
        assert (found.exact, found.win_fraction) == (True, Fraction(row["probability"])), row


@settings(max_examples=25)
@given(
    st.permutations(list(range(6)) * 3), st.sampled_from([2, 5, 8]), st.integers(0, 7), st.data()
)
def test_each_discard_agrees_with_trying_every_play(tiles, size, shown, data):
    hand, wall = tuple(sorted(tiles[:size])), tuple(sorted(tiles[size + shown :]))
    draws = data.draw(st.integers(0, 3))
    held, seen = (np.bincount(np.array(t, int), None, 6) for t in (hand, tiles[size:][:shown]))
    found = odds(held, draws, seen, tile_set=SMALL)
    assert len(found.discards) == len(set(hand))
    for each in found.discards:
        kept = without(hand, SMALL.kind(each.discard))
        assert each.win_fraction == try_every_play(kept, wall, draws, "win")
        assert each.ready_fraction == try_every_play(kept, wall, draws, "ready")
        assert each.live_fraction == try_every_play(kept, wall, draws, "live")


def test_counts_past_64_bits_stay_exact():
    # The hand needs one of the two unseen 7z; the rest of the wall is useless.
    hand, copies = "19m19p19s1123456z", {"7z": 2, "4s": 30}
    tiles = TileSet("mps", 9, [f"{n}z" for n in range(1, 8)], {"3s": 0, "5s": 0} | copies)
    seen = tiles.copies - parse(hand).counts
    seen[[tiles.kind(label) for label in copies]] = 0
    found = odds(hand, 15, seen, tile_set=tiles, forms="thirteen-orphans", exact=True)
    assert perm(32, 15) > 2**64
    assert found.win_fraction == 1 - Fraction(comb(30, 15), comb(32, 15))


def test_a_search_past_the_limit_is_refused():
    with pytest.raises(TazlabError, match="needs more than the limit"):
        odds("23m456p789s11122z", 18, exact=True)
