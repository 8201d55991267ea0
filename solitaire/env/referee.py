"""Runs a game, and alone sees the deal. A player gets the position, which holds no secret.

The position is one record, since a kernel takes a record as one pointer. As a tuple of arrays,
it was slower both to play and to compile.
"""

from typing import Any

import numpy as np

from ...framework.jit.kernel import kernel
from ...framework.jit.records import new_record
from ..deal import GONE, MAX_COPIES, Faces
from ..layout import MAX_TILES, Layout
from .links import Links, is_free, is_seen, links_of

HIDDEN = -2
MAX_FACES = MAX_TILES // 2
MAX_MOVES = MAX_TILES * (MAX_COPIES - 1) // 2

Position = Any
_POSITION = np.dtype(
    [
        ("tiles", np.int64),
        ("kinds", np.int64),
        ("skips_reach", np.int64),  # Only the built-in players read `reach`.
        # Tile t's links start at first[t]; those from far[t] on change only `reach`.
        ("first", np.uint32, MAX_TILES + 1),
        ("far", np.uint32, MAX_TILES),
        ("full_holds", np.int64, MAX_TILES),
        ("full_reach", np.int64, MAX_TILES),
        # By tile. `faces` has a face, HIDDEN or GONE.
        ("holds", np.int64, MAX_TILES),
        ("reach", np.int64, MAX_TILES),
        ("faces", np.int16, MAX_TILES),
        ("free", np.uint8, MAX_TILES),  # numba has no arrays of bool inside a record.
        # By face. The seen tiles include those that are gone.
        ("remaining", np.int16, MAX_FACES),
        ("unseen", np.int16, MAX_FACES),
        ("seen_count", np.uint16, MAX_FACES),
        ("seen_tiles", np.uint16, (MAX_FACES, MAX_COPIES)),
        ("free_count", np.uint16, MAX_FACES),
        ("free_tiles", np.uint16, (MAX_FACES, MAX_COPIES)),
        # The legal moves, the faces that have one, and the place of a safe move or -1.
        ("moves", np.int16, (MAX_MOVES, 2)),
        ("matched", np.uint16, MAX_FACES + 1),
        ("safe", np.int64),
        # The tiles that were gone at the start, and then those taken, a pair to a move.
        ("taken_count", np.int64),
        ("taken", np.int16, MAX_TILES),
    ],
    align=True,
)


def new_position(layout: Layout, sees: str) -> tuple[Position, Links]:
    position, tiles = new_record(_POSITION), len(layout)
    links, first, far = links_of(layout, sees)
    position["tiles"] = tiles
    position["first"][: tiles + 1], position["far"][:tiles] = first, far
    for word in ("holds", "reach"):
        np.add.at(position[f"full_{word}"], links["tile"], links[word])
    return position, links


@kernel(forceinline=True)
def _look_at(position: Position, deal: Faces, tile: Any) -> None:
    if position.free[tile] | (position.faces[tile] == GONE):
        return
    face, holds = np.uint16(deal[tile]), position.holds[tile]
    if (position.faces[tile] == HIDDEN) & is_seen(holds):
        position.faces[tile] = face
        position.seen_tiles[face, position.seen_count[face]] = tile
        position.seen_count[face] += 1
        position.unseen[face] -= 1
    if is_free(holds):
        position.free[tile] = True
        position.free_tiles[face, position.free_count[face]] = tile
        position.free_count[face] += 1


@kernel
def _list_moves(position: Position) -> int:
    """A move is safe when all the tiles of its face are free. Their order cannot matter."""
    matched = count = 0
    for face in range(position.kinds):
        position.matched[matched] = face
        matched += position.free_count[face] >= 2
    position.safe = -1
    for place in range(matched):
        face = position.matched[place]
        if position.free_count[face] == position.remaining[face]:
            position.safe = count
        for second in range(1, np.int64(position.free_count[face])):
            for first in range(second):
                position.moves[count, 0] = position.free_tiles[face, first]
                position.moves[count, 1] = position.free_tiles[face, second]
                count += 1
    return count


@kernel
def start_game(position: Position, links: Links, deal: Faces) -> int:
    """Set up a deal, or the tiles left of one, and return the number of moves."""
    position.taken_count = 0
    for face in range(position.kinds):
        position.remaining[face] = position.unseen[face] = 0
        position.seen_count[face] = position.free_count[face] = 0
    for tile in range(len(deal)):
        position.holds[tile] = position.full_holds[tile]
        position.reach[tile] = position.full_reach[tile]
        position.faces[tile], position.free[tile] = HIDDEN, False
    for tile in range(len(deal)):
        if deal[tile] == GONE:
            position.faces[tile] = GONE
            position.taken[position.taken_count] = tile
            position.taken_count += 1
            for link in range(position.first[tile], position.first[tile + 1]):
                position.reach[links[link].tile] -= links[link].reach
                position.holds[links[link].tile] -= links[link].holds
    for tile in range(len(deal)):
        if deal[tile] != GONE:
            position.kinds = max(position.kinds, deal[tile] + 1)
            position.remaining[deal[tile]] += 1
            position.unseen[deal[tile]] += 1
            _look_at(position, deal, np.uint16(tile))
    return _list_moves(position)


@kernel
def may_reshuffle(position: Position) -> bool:
    """With no move left: whether other faces could give one, since two tiles are free."""
    free = 0
    for face in range(position.kinds):
        free += position.free_count[face]
    return free >= 2


@kernel
def make_move(position: Position, links: Links, deal: Faces, move: int) -> int:
    """Play one of the listed moves, and return the number of moves that follow."""
    for end in range(2):
        tile = np.uint16(position.moves[move, end])
        face = np.uint16(deal[tile])
        position.faces[tile], position.free[tile] = GONE, False
        position.taken[position.taken_count] = tile
        position.taken_count += 1
        position.remaining[face] -= 1
        position.free_count[face] -= 1
        place = 0
        while position.free_tiles[face, place] != tile:
            place += 1
        position.free_tiles[face, place] = position.free_tiles[face, position.free_count[face]]
        if not position.skips_reach:
            for link in range(position.first[tile], position.first[tile + 1]):
                position.reach[links[link].tile] -= links[link].reach
        for link in range(position.first[tile], position.far[tile]):
            position.holds[links[link].tile] -= links[link].holds
            _look_at(position, deal, links[link].tile)
    return _list_moves(position)


@kernel
def withdraw_move(position: Position, move: int, count: int) -> int:
    """Put a listed move, unplayed, behind the others, and return the number of those."""
    moves, position.safe = position.moves, -1
    for place in range(move, count - 1):
        for end in range(2):
            moves[place, end], moves[place + 1, end] = moves[place + 1, end], moves[place, end]
    for place in range(count - 1):
        face = position.faces[moves[place, 0]]
        if position.free_count[face] == position.remaining[face]:
            position.safe = place
    return count - 1
