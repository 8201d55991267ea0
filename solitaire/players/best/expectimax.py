"""Expectimax on a small board: how many arrangements of the hidden faces best play loses.

Hidden tiles count as distinct, so h of them have h! arrangements, and every value is a whole
number. A set of tiles is a word with a bit for each. The search keeps its own stack, since numba
cannot safely cache recursion.
"""

from collections.abc import Sequence
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import count_bits, lowest_bit, stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.records import new_record
from ....framework.jit.stop import StopFlag
from ...board import has_opening_compiled
from ...deal import GONE, MAX_COPIES
from ...env.links import FIRST_QUARTER, HOLD_COUNTS, Links, hold_counts
from ...env.referee import HIDDEN, Position
from ...free_rule import ABOVE, LEFT, RIGHT

MAX_TILES = 32  # A key has four bits for each.
_MAX_FACES, _MAX_MOVES = MAX_TILES // 2, MAX_TILES * (MAX_COPIES - 1) // 2
_TABLE_BITS, _KEY_WORDS = 20, 5
_NO_BOUND, _NO_TILE = 2**62, -1
_MIXER = np.uint64(0x9E3779B97F4A7C15)

Board = Any
Node = Any
Table = NDArray[np.int64]
"""A transposition table. A row is a whole key and its losses, so a collision only costs time."""
_BOARD = np.dtype(
    [
        ("holders", np.int64, (MAX_TILES, HOLD_COUNTS)),
        ("factorials", np.int64, 21),
        ("kinds", np.int64),
        ("face", np.int64, MAX_TILES),
        # By face: the tiles that are known to have it, its hidden copies, and its name in a key.
        ("tiles", np.int64, _MAX_FACES),
        ("unseen", np.int64, _MAX_FACES),
        ("name", np.int64, _MAX_FACES),
    ],
    align=True,
)
_NODE = np.dtype(
    [
        ("present", np.int64),
        ("known", np.int64),
        ("in_sight", np.int64),
        ("free", np.int64),
        ("loose", np.int64),  # The free tiles that block and hide nothing.
        ("tile", np.int64),  # At a chance node, the one that is turned up; otherwise _NO_TILE.
        ("count", np.int64),
        ("tried", np.int64),
        ("options", np.int64, _MAX_MOVES),  # The faces that it can have, or the sets to take.
        ("weights", np.int64, _MAX_FACES),
        ("losses", np.int64),
        ("bound", np.int64),  # With so many losses, a chance node is no better than another move.
        ("row", np.int64),  # Where the table is to keep the result, or -1.
        ("key", np.int64, _KEY_WORDS),
    ],
    align=True,
)


class Expectimax:
    """One thread's search on some of a layout's tiles. It remembers positions between calls."""

    def __init__(self, position: Position, links: Links, tiles: Sequence[int]) -> None:
        self._bits = {tile: 1 << place for place, tile in enumerate(tiles)}
        self._board, self._nodes = new_record(_BOARD), np.zeros(2 * MAX_TILES, _NODE)
        self._table = np.zeros((1 << _TABLE_BITS, _KEY_WORDS + 1), np.int64)
        self._board["factorials"] = [factorial(hidden) for hidden in range(21)]
        for holder, bit in self._bits.items():
            for link in links[position["first"][holder] : position["far"][holder]]:
                if (held := int(link["tile"])) in self._bits:
                    counts = np.array(hold_counts(int(link["holds"])))
                    self._board["holders"][tiles.index(held)] |= counts * bit
        self._present = self._known = 0

    def look_at(self, faces: NDArray[Any], unseen: NDArray[Any]) -> None:
        """Take up a position: each tile's face, HIDDEN or GONE, and each face's hidden copies."""
        board, left = self._board, [tile for tile in self._bits if faces[tile] != GONE]
        seen = {tile: int(faces[tile]) for tile in left if faces[tile] != HIDDEN}
        kinds = sorted({*seen.values(), *np.flatnonzero(unseen).tolist()})
        board["kinds"], board["tiles"] = len(kinds), 0
        board["unseen"][: len(kinds)] = [unseen[face] for face in kinds]
        for tile, face in seen.items():
            board["face"][self._bits[tile].bit_length() - 1] = kinds.index(face)
            board["tiles"][kinds.index(face)] |= self._bits[tile]
        self._present, self._known = (sum(map(self._bits.__getitem__, s)) for s in (left, seen))

    def losses(self, stop: StopFlag, taken: Sequence[int] = (), bound: int = _NO_BOUND) -> int:
        """The arrangements that are lost once tiles are taken, or any number from `bound` up."""
        present = self._present - sum(self._bits[tile] for tile in taken)
        return _search(self._board, self._nodes, self._table, present, self._known, bound, stop)


@kernel
def _survey(board: Board, node: Node) -> None:
    """Find the tiles that are free, in sight and loose."""
    free = in_sight = holding = 0
    present = rest = node.present
    while rest:
        bit, holders = _lowest(rest), board.holders[lowest_bit(rest)]
        rest -= bit
        above, left, right = holders[ABOVE], holders[LEFT], holders[RIGHT]
        clear = above & present == 0, left & present == 0, right & present == 0
        if has_opening_compiled(clear):
            free |= bit
            continue
        holding |= above if clear[LEFT] or clear[RIGHT] else above | left | right
        for quarter in range(FIRST_QUARTER, HOLD_COUNTS):
            in_sight |= bit * (holders[quarter] & present == 0)
            holding |= holders[quarter]
    node.free, node.in_sight, node.loose = free, free | in_sight, free & ~holding


@kernel
def _list_faces(board: Board, node: Node) -> None:
    """Faces with no tile in sight and equally many hidden are alike, so one stands for them all."""
    for face in range(board.kinds):
        if not board.unseen[face]:
            continue
        place = node.count
        if not board.tiles[face] & node.present:
            for earlier in range(node.count):
                other = node.options[earlier]
                is_out_of_sight = board.tiles[other] & node.present == 0
                if is_out_of_sight and board.unseen[other] == board.unseen[face]:
                    place = earlier
        if place == node.count:
            node.options[place], node.weights[place] = face, 0
            node.count += 1
        node.weights[place] += board.unseen[face]


@kernel
def _list_moves(board: Board, node: Node) -> None:
    """Loose tiles of a face are alike, and nothing is gained by taking two of them early."""
    for face in range(board.kinds):
        tiles = board.tiles[face] & node.present
        loose, firsts = tiles & node.loose, tiles & node.free & ~node.loose
        waiting = board.unseen[face] + count_bits(tiles & ~node.free)
        if tiles and not waiting:
            node.options[0], node.count = tiles, 1
            return
        while firsts:
            first = _lowest(firsts)
            firsts -= first
            seconds = firsts | _lowest(loose)
            if count_bits(loose) >= waiting:  # Each waiting tile keeps a partner, so this is safe.
                node.options[0], node.count = first | _lowest(firsts if firsts else loose), 1
                return
            while seconds:
                node.options[node.count] = first | _lowest(seconds)
                node.count += 1
                seconds &= seconds - 1


@kernel
def _lowest(tiles: int) -> int:
    return tiles & -tiles


@kernel
def _name(board: Board, node: Node, face: int, named: int) -> None:
    board.name[face] = named
    node.key[3] |= board.unseen[face] << 4 * named
    node.key[4] |= count_bits(board.tiles[face] & node.loose) << 4 * named


@kernel
def _make_key(board: Board, node: Node) -> None:
    """The tiles that are not loose, their faces, and each face's hidden and loose copies.

    Faces are named in order of appearance, so that like positions share a key.
    """
    node.key[0] = node.present - node.loose
    for word in range(1, _KEY_WORDS):
        node.key[word] = 0
    for face in range(board.kinds):
        board.name[face] = -1
    named, rest = 0, node.key[0] & node.known
    while rest:
        tile = lowest_bit(rest)
        face, rest = board.face[tile], rest & rest - 1
        if board.name[face] < 0:
            _name(board, node, face, named)
            named += 1
        node.key[1 + tile // 16] |= board.name[face] << 4 * (tile % 16)
    for face in range(board.kinds):
        if board.name[face] < 0 and (board.unseen[face] or board.tiles[face] & node.loose):
            _name(board, node, face, named)
            named += 1


@kernel
def _look_up(board: Board, node: Node, table: Table) -> None:
    _make_key(board, node)
    mixed = np.uint64(0)
    for word in range(_KEY_WORDS):
        mixed = (mixed ^ mixed >> np.uint64(29) ^ np.uint64(node.key[word])) * _MIXER
    node.row = mixed >> np.uint64(64 - _TABLE_BITS)
    for word in range(_KEY_WORDS):
        if table[node.row, word] != node.key[word]:
            return
    node.losses, node.count = table[node.row, _KEY_WORDS], 0


@kernel
def _open(board: Board, node: Node, table: Table) -> None:
    """List a node's options. One with none has its losses already."""
    node.count, node.tried, node.losses = 0, 0, 0
    node.row, node.tile = -1, _NO_TILE
    if not node.in_sight & ~node.known:
        _survey(board, node)
    new = node.in_sight & ~node.known
    if new:
        node.tile = lowest_bit(new)
        _list_faces(board, node)
    elif node.present:
        node.losses = board.factorials[count_bits(node.present & ~node.known)]
        _list_moves(board, node)
        if node.count > 1:
            _look_up(board, node, table)


@kernel
def _try_next(board: Board, node: Node, child: Node) -> None:
    option = node.options[node.tried]
    child.present, child.known, child.in_sight = node.present, node.known, node.in_sight
    if node.tile == _NO_TILE:
        child.present, child.bound = node.present - option, node.losses
    else:
        board.face[node.tile] = option
        board.tiles[option] |= 1 << node.tile
        board.unseen[option] -= 1
        child.known |= 1 << node.tile
        child.bound = (node.bound - node.losses - 1) // node.weights[node.tried] + 1


@kernel
def _take_back(board: Board, node: Node, losses: int) -> None:
    """Count the option that was tried, and drop the others if they cannot matter."""
    if node.tile == _NO_TILE:
        node.losses = min(node.losses, losses)
        is_settled = node.losses == 0
    else:
        board.tiles[node.options[node.tried]] -= 1 << node.tile
        board.unseen[node.options[node.tried]] += 1
        node.losses += node.weights[node.tried] * losses
        is_settled = node.losses >= node.bound
    node.tried = node.count if is_settled else node.tried + 1


@kernel
def _search(
    board: Board, nodes: Any, table: Table, present: int, known: int, bound: int, stop: StopFlag
) -> int:
    depth, root = 0, nodes[0]
    root.present, root.known, root.in_sight, root.bound = present, known, 0, bound
    _open(board, root, table)
    while not stop_requested(stop):
        node = nodes[depth]
        if node.tried < node.count:
            depth += 1
            _try_next(board, node, nodes[depth])
            _open(board, nodes[depth], table)
            continue
        if node.row >= 0:
            for word in range(_KEY_WORDS):
                table[node.row, word] = node.key[word]
            table[node.row, _KEY_WORDS] = node.losses
        if not depth:
            break
        depth -= 1
        _take_back(board, nodes[depth], node.losses)
    return root.losses
