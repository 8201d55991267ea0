"""The inputs of the strong player's network: for each move, counts for every tile and face.

They describe the board after the move (`afterstate.py`). A tile's *row* on one side is the tiles
met by going from neighbour to neighbour that way. A *last pair* is the last two tiles of a face,
which must match each other. A *round* is a step of the afterstate's schedule, in which all the
tiles that can go do so. A tile is *unknown* if the player had not seen its face before the move.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import as_int, count_bits, lowest_bit
from ....framework.jit.kernel import kernel
from ...deal import GONE
from ...env.links import Links, is_seen, row_mates, tiles_over, tiles_under
from ...env.referee import HIDDEN, Position
from ...layout import Layout
from ..playouts import BESIDE
from .afterstate import Afterstate, make_afterstate, new_afterstate, schedule_removals
from .neighbourhood import (
    HALF_SEEN,
    LAST_PAIR,
    TILES,
    UNDER,
    UNKNOWN,
    WORK,
    Neighbourhood,
    count,
    count_neighbourhood,
    face_bit,
    lighter_side,
    new_neighbourhood,
)

# The trained weights go with these fields, in this order.
_ONE, _PER_SIDE = np.float32, (np.float32, 2)  # The lighter side first: that with less row_work.
TILE_FEATURES = np.dtype(
    [
        ("row_half_seen", _PER_SIDE),  # Tiles of last pairs whose partner is unknown.
        ("row_last_pairs", _PER_SIDE),  # Tiles of last pairs.
        ("row_under", _PER_SIDE),  # Tiles under the row.
        ("row_tiles", _PER_SIDE),  # The row's length.
        ("row_work", _PER_SIDE),  # Its tiles and those over them: all that must go to open it.
        ("neighbour_gone_round", _PER_SIDE),  # The round in which this side opens.
        ("row_has_own_face", _PER_SIDE),  # Whether the tile's face is in the row, or over it.
        ("row_has_moved_face", _PER_SIDE),  # The same for the face that the move takes.
        ("bias", _ONE),  # Always 1.
        ("unknown", _ONE),  # Whether its face was out of sight before the move.
        ("hidden", _ONE),  # Whether it still is afterwards.
        ("taken", _ONE),  # Whether it is one of the move's own two tiles.
        ("free", _ONE),  # Whether it is free.
        ("alone", _ONE),  # Whether it has no row on either side.
        ("over", _ONE),  # Tiles over it, at any height.
        ("beneath", _ONE),  # Tiles under it, at any depth.
        ("free_round", _ONE),  # The round in which it comes free.
        ("rounds_waiting", _ONE),  # The rounds from then until it goes.
        ("cover_gone_round", _ONE),  # The round in which its last cover goes.
        ("cover_last_pairs", _ONE),  # Its covers that are of last pairs.
        ("under_moved_face", _ONE),  # Whether it, or a tile over it, has the moved face.
        ("enclosing_faces", _ONE),  # Faces that lie in or over both of its rows.
        ("enclosing_last_pairs", _ONE),  # Those of them that are down to a last pair.
        ("frees", _ONE),  # Tiles that it frees in the schedule, directly or in turn.
        ("frees_unknown", _ONE),  # Those of them that are unknown.
        ("frees_last_pairs", _ONE),  # Those of them that are of last pairs.
        # The rest are about the tile's face, and are 0 for an unknown tile.
        ("is_last_pair", _ONE),  # Whether the face has two tiles left.
        ("unseen", _ONE),  # Its tiles that are unknown.
        ("free_copies", _ONE),  # Its tiles that are free.
        ("later_copies", _ONE),  # Its seen tiles that come free after this one.
        ("lead_rounds", _ONE),  # The rounds by which this one comes free before the last.
        ("copies_beneath", _ONE),  # `beneath`, times the face's `chance`.
        ("copies_freed", _ONE),  # `frees_unknown`, times the face's `chance`.
    ]
)
FACE_FEATURES = np.dtype(
    [
        ("bias", _ONE),  # Always 1.
        ("moved", _ONE),  # Whether the move takes this face.
        ("unknown", _ONE),  # Whether this entry stands for all the unknown tiles.
        ("is_last_pair", _ONE),  # Whether it has two tiles left.
        ("unseen", _ONE),  # Its tiles that are unknown.
        ("free_copies", _ONE),  # Its tiles that are free.
        ("chance", _ONE),  # The chance that an unknown tile has this face.
        ("mutual_faces", _ONE),  # Faces on its tiles' lighter sides that have it on theirs.
        ("mutual_last_pairs", _ONE),  # Those of them that are down to a last pair.
        # The rest are about the whole board.
        ("all_unknown", _ONE),  # Unknown tiles.
        ("all_revealed", _ONE),  # Those of them that the move brings into sight.
        ("all_half_seen", _ONE),  # Tiles of last pairs whose partner is unknown.
        ("all_last_pairs", _ONE),  # Tiles of last pairs.
        ("unknown_round", _ONE),  # The mean round in which an unknown tile comes free.
    ]
)
Tools = tuple[Links, Afterstate, Neighbourhood]
RowCounts = tuple[int, int, int]
"""How many rows of tiles, of faces and of moves are filled."""


class Features(NamedTuple):
    """For each move: its own face, the other faces, and the unknown tiles as one more."""

    tiles: NDArray[Any]
    faces: NDArray[Any]
    tiles_by_face: NDArray[np.int64]
    """For each row of `faces`, how many rows of `tiles` belong to it."""
    faces_by_part: NDArray[np.int64]
    """For each move, the faces in those three parts."""
    locked: NDArray[np.bool_]
    """For each move, whether its schedule sticks, so that it is sure to lose."""

    def cut(self, ends: RowCounts) -> "Features":
        tiles, faces, moves = ends
        lengths = (tiles, faces, faces, moves, moves)
        return Features._make(part[:end] for part, end in zip(self, lengths, strict=True))


def empty_features(moves: int, tiles: int) -> Features:
    faces = moves * (tiles // 2 + 1)
    return Features(
        np.empty(moves * tiles, TILE_FEATURES),
        np.empty(faces, FACE_FEATURES),
        np.empty(faces, np.int64),
        np.ones((moves, 3), np.int64),
        np.empty(moves, np.bool_),
    )


class FeatureMaker:
    """One thread's memory for features on a layout."""

    def __init__(self, layout: Layout, links: Links) -> None:
        self.tools = (links, new_afterstate(layout), new_neighbourhood())

    def features(self, position: Position, moves: int) -> Features:
        features = empty_features(moves, position["tiles"])
        return features.cut(write_features(position, self.tools, moves, features, (0, 0, 0)))


@kernel(forceinline=True)
def _describe_tile(
    after: Afterstate, around: Neighbourhood, tile: Any, moved: int, out: Any
) -> None:
    holders, face, reach = after.holders[tile], after.faces[tile], after.reach[tile]
    for place in range(2):
        side = np.uint8(lighter_side(around, tile) ^ place)
        tally, faces = around.beside[side, tile], around.faces_beside[side, tile]
        slot = BESIDE + 2 * side
        out.row_half_seen[place] = count(tally, HALF_SEEN)
        out.row_last_pairs[place] = count(tally, LAST_PAIR)
        out.row_under[place], out.row_tiles[place] = count(tally, UNDER), count(tally, TILES)
        out.row_work[place] = count(tally, WORK)
        one, other = after.gone_round[holders[slot]], after.gone_round[holders[slot + 1]]
        out.neighbour_gone_round[place] = max(one, other)
        out.row_has_own_face[place] = faces & face_bit(face) != 0
        out.row_has_moved_face[place] = faces & face_bit(moved) != 0
    free_round, frees, cover_gone, cover_pairs = after.free_round[tile], around.frees[tile], 0, 0
    for place in range(BESIDE):
        cover_gone = max(cover_gone, after.gone_round[holders[place]])
        cover_pairs += count(around.own[holders[place]], LAST_PAIR)
    out.bias, out.unknown, out.taken = 1, face == HIDDEN, face == GONE
    out.hidden = not is_seen(after.holds[tile])
    out.free, out.alone = not free_round, not row_mates(reach)
    out.over, out.beneath = tiles_over(reach), tiles_under(reach)
    out.free_round, out.rounds_waiting = free_round, after.gone_round[tile] - free_round
    out.cover_gone_round, out.cover_last_pairs = cover_gone, cover_pairs
    out.under_moved_face = around.faces[tile] & face_bit(moved) != 0
    both = around.faces_beside[0, tile] & around.faces_beside[1, tile]
    out.enclosing_faces = count_bits(both)
    out.enclosing_last_pairs = count_bits(both & around.last_pairs)
    out.frees, out.frees_unknown = count(frees, TILES), count(frees, UNKNOWN)
    out.frees_last_pairs = count(frees, LAST_PAIR)
    out.is_last_pair = out.unseen = out.free_copies = out.later_copies = 0
    out.lead_rounds = out.copies_beneath = out.copies_freed = 0


@kernel(forceinline=True)
def _add_copies(position: Position, after: Afterstate, tile: Any, face_out: Any, out: Any) -> None:
    """What a seen tile's features say about the other tiles of its face."""
    face, later, lead = np.uint16(position.faces[tile]), 0, 0
    for copy in range(position.seen_count[face]):
        gap = after.free_round[position.seen_tiles[face, copy]] - after.free_round[tile]
        later, lead = later + (gap > 0), max(lead, gap)
    out.is_last_pair, out.unseen = face_out.is_last_pair, face_out.unseen
    out.free_copies, out.later_copies, out.lead_rounds = face_out.free_copies, later, lead
    out.copies_beneath = face_out.chance * out.beneath
    out.copies_freed = face_out.chance * out.frees_unknown


@kernel(forceinline=True)
def _describe_face(
    position: Position, after: Afterstate, around: Neighbourhood, face: int, moved: int, out: Any
) -> None:
    unknown, unseen = count(around.total, UNKNOWN), position.unseen[face] * (face >= 0)
    needs, mutual = around.needs[face & 63] * (face >= 0), 0
    while needs:
        other = lowest_bit(needs)
        mutual |= face_bit(other) * (around.needs[other] & face_bit(face) != 0)
        needs &= needs - 1
    out.bias, out.moved, out.unknown = 1, face == moved, face == HIDDEN
    out.is_last_pair, out.free_copies = after.remaining[face] == 2, after.free_count[face]
    out.unseen, out.chance = unseen, unseen / max(unknown, 1)
    out.mutual_faces = count_bits(mutual)
    out.mutual_last_pairs = count_bits(mutual & around.last_pairs)
    out.all_unknown, out.all_revealed = unknown, around.revealed
    out.all_half_seen = count(around.total, HALF_SEEN)
    out.all_last_pairs = count(around.total, LAST_PAIR)
    out.unknown_round = around.unknown_rounds / max(unknown, 1)


@kernel
def write_features(
    position: Position, tools: Tools, moves: int, features: Features, starts: RowCounts
) -> RowCounts:
    """Describe the listed moves from the given rows on, and return where those end."""
    (links, after, around), (tile_end, face_end, move_end) = tools, starts
    for move in range(moves):
        make_afterstate(position, links, after, move)
        features.locked[move_end + move] = not schedule_removals(position, links, after)
        count_neighbourhood(position, after, around)
        a, b = position.moves[move, 0], position.moves[move, 1]
        moved, kinds, first_face = as_int(position.faces[a]), position.kinds, face_end
        for turn in range(moved, moved + kinds):  # The moved face comes first.
            face = turn - kinds * (turn >= kinds)
            if after.remaining[face] or face == moved:
                face_out, first_tile = features.faces[face_end], tile_end
                _describe_face(position, after, around, face, moved, face_out)
                for copy in range(position.seen_count[face]):
                    tile = position.seen_tiles[face, copy]
                    if (after.faces[tile] != GONE) | (tile == a) | (tile == b):
                        _describe_tile(after, around, tile, moved, features.tiles[tile_end])
                        _add_copies(position, after, tile, face_out, features.tiles[tile_end])
                        tile_end += 1
                features.tiles_by_face[face_end] = tile_end - first_tile
                face_end += 1
        features.faces_by_part[move_end + move, 1] = face_end - first_face - 1
        # The unknown tiles count as one more face.
        _describe_face(position, after, around, HIDDEN, moved, features.faces[face_end])
        features.tiles_by_face[face_end] = count(around.total, UNKNOWN)
        face_end += 1
        for tile in range(position.tiles):
            if after.faces[tile] == HIDDEN:
                _describe_tile(after, around, np.uint16(tile), moved, features.tiles[tile_end])
                tile_end += 1
    return tile_end, face_end, move_end + moves
