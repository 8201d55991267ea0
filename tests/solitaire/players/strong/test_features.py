from itertools import pairwise

import numpy as np
from hypothesis import given

from tazlab.solitaire.env.referee import new_position, start_game
from tazlab.solitaire.players.strong.features import FeatureMaker
from tests.solitaire.players import plain
from tests.solitaire.players.test_playouts import relaxation_clears
from tests.solitaire.rules import row, small_deals, try_every_move


def described(deal, sees):
    """For each move: its tiles, the rows of its tiles and faces, and whether it is locked."""
    position, links = new_position(deal.layout, sees)
    count = start_game(position, links, deal.face_numbers)
    seen = FeatureMaker(deal.layout, links).features(position, count)
    tile_ends = np.append(0, seen.tiles_by_face.cumsum())
    for move, (first, end) in enumerate(pairwise([0, *seen.faces_by_part.sum(axis=1).cumsum()])):
        tiles, faces = seen.tiles[tile_ends[first] : tile_ends[end]], seen.faces[first:end]
        yield position["moves"][move].tolist(), tiles, faces, seen.locked[move]


@given(small_deals(copies=(2, 4, 4, 6)))
def test_counts_are_those_after_the_safe_moves_among_faces_already_seen(deal):
    every = set(range(len(deal.faces)))
    known = plain.seen_tiles(deal.layout, every, "showing")
    kinds = [{t for t in every if deal.faces[t] == face} for face in set(deal.faces)]
    for move, tiles, faces, _ in described(deal, "showing"):
        present, before = every - set(move), None
        while present != before:
            before, free = present, plain.free_tiles(deal.layout, present)
            present = present.difference(*(f for f in kinds if f & present <= free & known))
        left = tiles[tiles["taken"] == 0]
        assert (len(left), len(tiles)) == (len(present), len(present) + 2)
        assert left["free"].sum() == len(free)
        assert left["unknown"].sum() == faces["all_unknown"][0] == len(present - known)
        assert left["hidden"].sum() == len(present - plain.seen_tiles(deal.layout, present))
        over = [len(plain.chain(deal.layout.blockers[0], tile) & present) for tile in present]
        assert sorted(left["over"]) == sorted(over)
        assert faces["is_last_pair"].sum() == sum(len(f & present) == 2 for f in kinds)
        assert faces["free_copies"].sum() == len(free & known)
        assert (
            faces["moved"].tolist()
            == faces["unknown"][::-1].tolist()
            == [1] + [0] * (len(faces) - 1)
        )


@given(small_deals(copies=(2, 4, 4, 6)))
def test_a_move_is_locked_only_if_it_loses_and_seeing_all_just_when_the_relaxation_sticks(deal):
    every = set(range(len(deal.faces)))
    for move, _, _, locked in described(deal, "all"):
        assert locked != relaxation_clears(deal, every - set(move))
    for move, _, _, locked in described(deal, "showing"):
        assert not (locked and try_every_move(deal, every - set(move)))


def test_the_measures_of_a_row():
    # B A C D D C B A is left: the last A and the first B hold each other up.
    ((_, tiles, faces, locked),) = described(row("ABACDDCBAA"), "all")
    assert locked and faces["all_last_pairs"][0] == 8
    inner_a = tiles[(tiles["taken"] == 0) & (tiles["row_tiles"][:, 0] == 1)][0]
    assert inner_a["row_tiles"].tolist() == inner_a["row_last_pairs"].tolist() == [1, 6]
    assert (inner_a["row_has_own_face"].tolist(), inner_a["enclosing_faces"]) == ([0, 1], 1)


def test_a_tile_comes_free_a_round_after_the_pair_that_holds_it():
    # Whichever A's go, the rest is cleared from both ends at once, with unseen tiles going alone.
    ((_, tiles, _, locked),) = described(row("ABCDDCBA"), "free")
    left = tiles[tiles["taken"] == 0]
    assert not locked and left["free_round"].tolist() == [0, 1, 2, 2, 1, 0]
    assert left["frees"].tolist() == [2, 1, 0, 0, 1, 2]
