"""The board after each move as rows of counts for the network: one a tile, and one a face."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import as_int, count_bits, lowest_bit
from ....framework.jit.kernel import kernel
from ...deal import GONE
from ...env.links import Links, is_seen, row_mates, tiles_over, tiles_under
from ...env.referee import HIDDEN, Position
from ...layout import Layout
from .sketch import Sketch, draw_up_timetable, foresee, new_sketch
from .surroundings import (
    BLIND,
    BOUND,
    TILES,
    UNDER,
    UNKNOWN,
    WORK,
    Surroundings,
    count,
    nearer_side,
    new_surroundings,
    set_of,
    survey,
)


def _floats(names: str, each: int | tuple[()] = ()) -> list[Any]:
    return [(name, np.float32, each) for name in names.split()]


# The trained weights go with these fields, in this order. A tile is unknown if the player has not
# seen it yet, and hidden if it is still out of sight after the move.
TILE_ROW = np.dtype(
    # Its row on the nearer side, and on the other: the tally, the round in which its neighbour
    # goes, and whether that side has its own face or the moved one.
    _floats("blind bound under tiles work goes has_own has_moved", 2)
    # The tile itself. The move's own two tiles have rows too, marked as taken.
    + _floats("one unknown hidden taken free alone over beneath comes waits")
    # What holds it. A face encloses it by lying on both of its sides.
    + _floats("cover_goes cover_bound under_moved enclosing enclosing_bound")
    # What it holds up in the timetable.
    + _floats("behind unknown_behind bound_behind")
    # Its face: its lead is in rounds, and the last two are the unseen copies to expect there.
    + _floats("is_bound unseen free_copies later_copies lead own_beneath own_behind")
)
FACE_ROW = np.dtype(
    # The chance is that of an unknown tile's having this face. Mutual faces need each other.
    _floats("one moved unknown is_bound unseen free_copies chance mutual mutual_bound")
    # The whole board.
    + _floats("all_unknown all_showing all_blind all_bound unknown_round")
)
Tools = tuple[Links, Sketch, Surroundings]
Places = tuple[int, int, int]
"""A row of the tiles, one of the faces, and one of the moves."""


class Outlooks(NamedTuple):
    """For each move: its own face, the other faces, and the unknown tiles as one more."""

    tiles: NDArray[Any]
    faces: NDArray[Any]
    tiles_by_face: NDArray[np.int64]
    faces_by_part: NDArray[np.int64]
    """For each move, the faces in those three parts."""
    locked: NDArray[np.bool_]
    """For each move, whether it is seen to lose."""

    def cut(self, ends: Places) -> "Outlooks":
        tiles, faces, moves = ends
        lengths = (tiles, faces, faces, moves, moves)
        return Outlooks._make(part[:end] for part, end in zip(self, lengths, strict=True))


def room_for(moves: int, tiles: int) -> Outlooks:
    faces = moves * (tiles // 2 + 1)
    return Outlooks(
        np.empty(moves * tiles, TILE_ROW),
        np.empty(faces, FACE_ROW),
        np.empty(faces, np.int64),
        np.ones((moves, 3), np.int64),
        np.empty(moves, np.bool_),
    )


class Lookout:
    """One thread's memory for outlooks on a layout."""

    def __init__(self, layout: Layout, links: Links) -> None:
        self.tools = (links, new_sketch(layout), new_surroundings())

    def outlooks(self, position: Position, moves: int) -> Outlooks:
        room = room_for(moves, position["tiles"])
        return room.cut(look_out(position, self.tools, moves, room, (0, 0, 0)))


@kernel(inner=True, forceinline=True)
def _describe_tile(sketch: Sketch, around: Surroundings, tile: Any, moved: int, row: Any) -> None:
    holders, face, reach = sketch.holders[tile], sketch.faces[tile], sketch.reach[tile]
    for place in range(2):
        side = np.uint8(nearer_side(around, tile) ^ place)
        tally, faces = around.beside[side, tile], around.faces_beside[side, tile]
        slot = 4 + 2 * side
        row.blind[place], row.bound[place] = count(tally, BLIND), count(tally, BOUND)
        row.under[place], row.tiles[place] = count(tally, UNDER), count(tally, TILES)
        row.work[place] = count(tally, WORK)
        row.goes[place] = max(sketch.goes[holders[slot]], sketch.goes[holders[slot + 1]])
        row.has_own[place] = faces & set_of(face) != 0
        row.has_moved[place] = faces & set_of(moved) != 0
    comes, behind, cover_goes, cover_bound = sketch.comes[tile], around.behind[tile], 0, 0
    for place in range(4):
        cover_goes = max(cover_goes, sketch.goes[holders[place]])
        cover_bound += count(around.own[holders[place]], BOUND)
    row.one, row.unknown, row.taken = 1, face == HIDDEN, face == GONE
    row.hidden = not is_seen(sketch.holds[tile])
    row.free, row.alone = not comes, not row_mates(reach)
    row.over, row.beneath = tiles_over(reach), tiles_under(reach)
    row.comes, row.waits = comes, sketch.goes[tile] - comes
    row.cover_goes, row.cover_bound = cover_goes, cover_bound
    row.under_moved = around.faces[tile] & set_of(moved) != 0
    both = around.faces_beside[0, tile] & around.faces_beside[1, tile]
    row.enclosing, row.enclosing_bound = count_bits(both), count_bits(both & around.bound)
    row.behind, row.unknown_behind = count(behind, TILES), count(behind, UNKNOWN)
    row.bound_behind = count(behind, BOUND)
    row.is_bound = row.unseen = row.free_copies = row.later_copies = 0
    row.lead = row.own_beneath = row.own_behind = 0


@kernel(inner=True, forceinline=True)
def _add_copies(position: Position, sketch: Sketch, tile: Any, face_row: Any, row: Any) -> None:
    """What a seen tile's row says about the other tiles of its face."""
    face, later, lead = np.uint16(position.faces[tile]), 0, 0
    for copy in range(position.seen_count[face]):
        gap = sketch.comes[position.seen_tiles[face, copy]] - sketch.comes[tile]
        later, lead = later + (gap > 0), max(lead, gap)
    row.is_bound, row.unseen = face_row.is_bound, face_row.unseen
    row.free_copies, row.later_copies, row.lead = face_row.free_copies, later, lead
    row.own_beneath = face_row.chance * row.beneath
    row.own_behind = face_row.chance * row.unknown_behind


@kernel(inner=True, forceinline=True)
def _describe_face(
    position: Position, sketch: Sketch, around: Surroundings, face: int, moved: int, row: Any
) -> None:
    unknown, unseen = count(around.total, UNKNOWN), position.unseen[face] * (face >= 0)
    needs, mutual = around.needs[face & 63] * (face >= 0), 0
    while needs:
        other = lowest_bit(needs)
        mutual |= set_of(other) * (around.needs[other] & set_of(face) != 0)
        needs &= needs - 1
    row.one, row.moved, row.unknown = 1, face == moved, face == HIDDEN
    row.is_bound, row.free_copies = sketch.remaining[face] == 2, sketch.free_count[face]
    row.unseen, row.chance = unseen, unseen / max(unknown, 1)
    row.mutual, row.mutual_bound = count_bits(mutual), count_bits(mutual & around.bound)
    row.all_unknown, row.all_showing = unknown, around.showing
    row.all_blind, row.all_bound = count(around.total, BLIND), count(around.total, BOUND)
    row.unknown_round = around.unknown_rounds / max(unknown, 1)


@kernel
def look_out(
    position: Position, tools: Tools, moves: int, room: Outlooks, starts: Places
) -> Places:
    """Describe the listed moves from the given rows on, and return where those end."""
    (links, sketch, around), (tile_end, face_end, move_end) = tools, starts
    for move in range(moves):
        foresee(position, links, sketch, move)
        room.locked[move_end + move] = not draw_up_timetable(position, links, sketch)
        survey(position, sketch, around)
        a, b = position.moves[move, 0], position.moves[move, 1]
        moved, kinds, first_face = as_int(position.faces[a]), position.kinds, face_end
        for turn in range(moved, moved + kinds):
            face = turn - kinds * (turn >= kinds)
            if sketch.remaining[face] or face == moved:
                face_row, first_tile = room.faces[face_end], tile_end
                _describe_face(position, sketch, around, face, moved, face_row)
                for copy in range(position.seen_count[face]):
                    tile = position.seen_tiles[face, copy]
                    if (sketch.faces[tile] != GONE) | (tile == a) | (tile == b):
                        _describe_tile(sketch, around, tile, moved, room.tiles[tile_end])
                        _add_copies(position, sketch, tile, face_row, room.tiles[tile_end])
                        tile_end += 1
                room.tiles_by_face[face_end] = tile_end - first_tile
                face_end += 1
        room.faces_by_part[move_end + move, 1] = face_end - first_face - 1
        _describe_face(position, sketch, around, as_int(HIDDEN), moved, room.faces[face_end])
        room.tiles_by_face[face_end] = count(around.total, UNKNOWN)
        face_end += 1
        for tile in range(position.tiles):
            if sketch.faces[tile] == HIDDEN:
                _describe_tile(sketch, around, np.uint16(tile), moved, room.tiles[tile_end])
                tile_end += 1
    return tile_end, face_end, move_end + moves
