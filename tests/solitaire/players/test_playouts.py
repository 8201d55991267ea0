from collections import Counter

import numpy as np
from hypothesis import given

from tazlab.framework.jit.stop import new_stop_flag
from tazlab.framework.rng.streams import new_stream
from tazlab.solitaire.env.referee import new_position, start_game
from tazlab.solitaire.players.playouts import count_cleared, new_lanes
from tests.solitaire.players import plain
from tests.solitaire.rules import small_deals, try_every_move


def relaxation_clears(deal, present):
    met = set()
    while True:
        met |= plain.free_tiles(deal.layout, present)
        copies = Counter(deal.faces[tile] for tile in met)
        going = {tile for tile in met & present if copies[deal.faces[tile]] >= 2}
        if not going:
            return not present
        present = present - going


@given(small_deals(copies=(2, 4, 4, 6)))
def test_playouts_win_no_more_than_the_relaxation_and_all_when_no_choice_is_left(deal):
    position, links = new_position(deal.layout, "all")
    moves = np.arange(min(start_game(position, links, deal.face_numbers), 8), dtype=np.int16)
    if not len(moves):
        return
    won, deals = np.zeros(len(moves), np.int64), np.tile(deal.face_numbers, (3, 1))
    lanes, stream = new_lanes(deal.layout), new_stream(1, 1)
    count_cleared(position, lanes, deals, moves, won, stream, new_stop_flag())
    for move, count in zip(position["moves"].tolist(), won, strict=False):
        present = set(range(len(deal.faces))) - set(move)
        if max(Counter(deal.faces[tile] for tile in present).values(), default=0) <= 2:
            assert count == 3 * (64 // len(moves)) * try_every_move(deal, present)
        elif not relaxation_clears(deal, present):
            assert count == 0
