import numpy as np
from hypothesis import given

from tazlab.solitaire.env.referee import new_position, start_game
from tazlab.solitaire.players.strong.outlook import MEASURES, outlooks
from tests.solitaire.players import plain
from tests.solitaire.rules import row, small_deals


def measured(deal, sees):
    position, links = new_position(deal.layout, sees)
    moves = np.arange(start_game(position, links, deal.face_numbers), dtype=np.int16)
    rows = (dict(zip(MEASURES, found, strict=True)) for found in outlooks(position, links, moves))
    return list(zip(position["moves"].tolist(), rows, strict=False))


@given(small_deals(copies=(2, 4, 4, 6)))
def test_counts_are_those_after_the_safe_moves_among_faces_already_seen(deal):
    every = set(range(len(deal.faces)))
    known = plain.seen_tiles(deal.layout, every, "showing")
    faces = [{t for t in every if deal.faces[t] == face} for face in set(deal.faces)]
    for move, found in measured(deal, "showing"):
        present, before = every - set(move), None
        while present != before:
            before, free = present, plain.free_tiles(deal.layout, present)
            present = present.difference(*(f for f in faces if f & present <= free & known))
        kinds = [(len(f & present), len(f & free & known)) for f in faces]
        assert found["hidden"] == len(present - plain.seen_tiles(deal.layout, present, "showing"))
        assert found["newly-free"] == len(free - known)
        assert found["bound"] == sum(left == 2 for left, _ in kinds)
        assert found["bound-free"] == kinds.count((2, 1))
        assert found["open-one-free"] == sum(left > 2 and count == 1 for left, count in kinds)
        assert found["open-two-free"] == sum(left > 2 and count == 2 for left, count in kinds)


def test_depths_in_a_row():
    # B A C C B A is left, at depths 0 1 2 2 1 0, and each tile has five others in its row.
    ((_, seen),), ((_, unseen),) = (measured(row("ABACCBAA"), sees) for sees in ("all", "free"))
    assert (seen["depth"], seen["bound-depth"], seen["bound-load"]) == (6, 6, 30)
    assert (unseen["hidden-depth"], unseen["bound-depth"]) == (6, 0)
