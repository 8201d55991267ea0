"""Nodes of a deal's decision tree as rows of bytes, and the kernel that gives their children.

The tree branches on how a face's tiles are paired. It is walked to count its nodes and the pairings
that win, not to decide the deal.

A node holds one byte a tile: the partners that the tile may still have, a bit for each copy of
its face, or 0 once it has left. Equal rows have equal subtrees, however they were reached.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.intrinsics import count_bits, lowest_bit
from ...framework.jit.kernel import kernel
from ..board import Board, Holds, board_of, is_free, lift, put_back
from ..deal import GONE, MAX_COPIES, Faces
from ..layout import Layout
from ..proofs.checker import pairings as all_pairings

Nodes = NDArray[np.uint8]
Keys = NDArray[np.int64]
KEY_SHIFT = 48
"""A node's key is its tiles left, shifted by this much, plus a hash of its row."""

# What `_children` does with a node.
SETTLE, USE_OR_FORBID, EACH_PARTNER = range(3)
# The columns of `Tree.tiles` that follow the tiles of the same face.
_BIT, _SIZE, _PAIRINGS, _LIFTED = range(MAX_COPIES, MAX_COPIES + 4)
_DISCOUNT = 0.85


class Tree(NamedTuple):
    """One thread's memory for walking the tree of one deal."""

    board: Board
    holds: Holds
    tiles: NDArray[np.int64]
    pairings: NDArray[np.int64]


def pairings_of(copies: int) -> int:
    """The ways to split a face into pairs: 1, 3, 15 or 105."""
    return math.prod(range(1, copies, 2))


def count_pairings(numbers: Faces) -> int:
    return math.prod(map(pairings_of, np.bincount(numbers).tolist()))


@cache
def _pairing_table() -> NDArray[np.int64]:
    """Each pairing of eight copies, as 8 bytes of partner bits. Those of a smaller face lead."""
    ways = all_pairings(list(reversed(range(MAX_COPIES))))
    words = [sum(1 << (8 * a + b) | 1 << (8 * b + a) for a, b in way) for way in ways]
    return np.array(words, np.int64)


def new_tree(layout: Layout, numbers: Faces) -> Tree:
    board, tiles = board_of(layout), np.zeros((len(numbers), _LIFTED + 1), np.int64)
    for face in np.unique(numbers):
        same = np.flatnonzero(numbers == face)
        tiles[same, : len(same)] = same
        tiles[same, _BIT] = 1 << np.arange(len(same))
        tiles[same, _SIZE], tiles[same, _PAIRINGS] = len(same), pairings_of(len(same))
    return Tree(board, board.holds.copy(), tiles, _pairing_table())


def root(tree: Tree) -> tuple[Nodes, Keys]:
    options = (1 << tree.tiles[:, _SIZE]) - 1 - tree.tiles[:, _BIT]
    return children(tree, options.astype(np.uint8)[None], SETTLE)[:2]


def children(tree: Tree, nodes: Nodes, rule: int) -> tuple[Nodes, Keys, NDArray[np.int64]]:
    """The children of some nodes, their keys, and the row of each one's parent."""
    most = len(nodes) * (max(2, tree.tiles[:, _SIZE].max() - 1) if rule == EACH_PARTNER else 2)
    found = np.empty((most, nodes.shape[1]), np.uint8)
    keys, parents = np.empty((2, most), np.int64)
    count = _children(tree, nodes, rule, found, keys, parents)
    return found[:count], keys[:count], parents[:count]


def as_faces(tree: Tree, nodes: Nodes) -> Faces:
    """Nodes reached by EACH_PARTNER as deals: every fixed pair becomes a face of its own."""
    faces = np.empty(nodes.shape, np.int16)
    _number_groups(tree.tiles, nodes, faces)
    return faces


@kernel
def _number_groups(tiles: NDArray[np.int64], nodes: Nodes, faces: Faces) -> None:
    for row in range(len(nodes)):
        count = 0
        for tile in range(len(tiles)):
            first = tiles[tile, lowest_bit(nodes[row, tile] | tiles[tile, _BIT])]
            if nodes[row, tile] == 0:
                faces[row, tile] = GONE
            elif first < tile:
                faces[row, tile] = faces[row, first]
            else:
                faces[row, tile] = count
                count += 1


@kernel
def _set_holds(tree: Tree, node: Nodes) -> None:
    """Bring the holds into line with a node."""
    board, holds, tiles, _ = tree
    for tile in range(len(node)):
        if tiles[tile, _LIFTED] != (node[tile] == 0):
            tiles[tile, _LIFTED] ^= 1
            if node[tile]:
                put_back(board, holds, tile)
            else:
                lift(board, holds, tile)


@kernel
def _free_partners(tiles: NDArray[np.int64], holds: Holds, node: Nodes, tile: int) -> int:
    free, options = 0, np.int64(node[tile])
    while options:
        copy = lowest_bit(options)
        options &= options - 1
        free |= is_free(holds, tiles[tile, copy]) << copy
    return free


@kernel
def _settle(tree: Tree, node: Nodes) -> int:
    """Play the decided pairs and the faces that are wholly free. Return the node's key."""
    board, holds, tiles, _ = tree
    _set_holds(tree, node)
    moved = True
    while moved:
        moved = False
        for tile in range(len(node)):
            if node[tile] == 0 or not is_free(holds, tile):
                continue
            if _free_partners(tiles, holds, node, tile) != node[tile]:
                continue
            leaving = node[tile] | tiles[tile, _BIT]
            if count_bits(leaving) > 2:
                # With eight tiles there may be more of the face than this tile's options.
                for copy in range(tiles[tile, _SIZE]):
                    other = tiles[tile, copy]
                    if count_bits(node[other]) > 1:
                        leaving = leaving | 1 << copy if leaving and is_free(holds, other) else 0
            while leaving:
                other = tiles[tile, lowest_bit(leaving)]
                leaving &= leaving - 1
                node[other], tiles[other, _LIFTED], moved = 0, 1, True
                lift(board, holds, other)
    left = digest = 0
    for tile in range(len(node)):
        left += node[tile] != 0
        digest = (digest + node[tile]) * 0x5851F42D4C957F2D
    return left << KEY_SHIFT | digest >> (64 - KEY_SHIFT) & (1 << KEY_SHIFT) - 1


@kernel
def _narrow(tree: Tree, node: Nodes, tile: int, partner_bit: int, used: bool) -> None:
    """Keep the options that appear in some allowed pairing with, or without, one pair."""
    _, _, tiles, pairings = tree
    allowed = gone = 0
    for copy in range(tiles[tile, _SIZE]):
        allowed |= np.int64(node[tiles[tile, copy]]) << 8 * copy
        gone |= (node[tiles[tile, copy]] == 0) * 255 << 8 * copy
    for copy in range(tiles[tile, _SIZE], MAX_COPIES):
        gone |= 255 << 8 * copy
    pair, kept = partner_bit << 8 * lowest_bit(tiles[tile, _BIT]), 0
    for pairing in pairings[: tiles[tile, _PAIRINGS]]:
        if pairing & ~gone & ~allowed == 0 and (pairing & pair != 0) == used:
            kept |= pairing & ~gone
    for copy in range(tiles[tile, _SIZE]):
        node[tiles[tile, copy]] = kept >> 8 * copy & 255


@kernel
def _children(
    tree: Tree, nodes: Nodes, rule: int, found: Nodes, keys: Keys, parents: NDArray[np.int64]
) -> int:
    _, holds, tiles, _ = tree
    count = 0
    for row in range(len(nodes)):
        node = nodes[row]
        _set_holds(tree, node)
        tile, free = -1, 0
        while not free and tile + 1 < len(node):
            tile += 1
            if is_free(holds, tile):
                free = _free_partners(tiles, holds, node, tile)
        if not free and rule != SETTLE:
            continue
        options, branches = free, 1 if rule == SETTLE else 2
        if rule == EACH_PARTNER:
            options |= node[tile]
            branches = count_bits(options)
        for branch in range(branches):
            child = found[count]
            for place in range(len(node)):
                child[place] = node[place]
            if rule != SETTLE:
                _narrow(tree, child, tile, options & -options, branch == 0 or rule == EACH_PARTNER)
            if rule == EACH_PARTNER:
                options &= options - 1
            keys[count], parents[count] = _settle(tree, child), row
            count += 1
    return count


def undecided_faces(tree: Tree, nodes: Nodes) -> NDArray[np.float64]:
    """For each node, the faces still undecided, and the same with distant ones discounted.

    A tile's distance is the round of the relaxation that would remove it. Both count a face of
    four tiles as 1.
    """
    found = np.zeros((2, len(nodes)))
    _count_undecided(
        tree, nodes, np.empty_like(tree.holds), np.empty((2, nodes.shape[1]), int), found
    )
    return found / 4


@kernel
def _count_undecided(
    tree: Tree, nodes: Nodes, holds: Holds, lists: NDArray[np.int64], found: NDArray[np.float64]
) -> None:
    board, shown, tiles, _ = tree
    present, leaving = lists[0], lists[1]
    for row in range(len(nodes)):
        node, count, worth = nodes[row], 0, 1.0
        _set_holds(tree, node)
        for tile in range(len(node)):
            for side in range(3):
                holds[tile, side] = shown[tile, side]
            present[count] = tile
            count += node[tile] != 0
            found[0, row] += count_bits(node[tile]) > 1
        while True:
            stay = leave = 0
            for tile in present[:count]:
                if is_free(holds, tile) and _free_partners(tiles, holds, node, tile):
                    leaving[leave] = tile
                    leave += 1
                else:
                    present[stay] = tile
                    stay += 1
            if leave == 0:
                break
            for tile in leaving[:leave]:
                lift(board, holds, tile)
                found[1, row] += worth * (count_bits(node[tile]) > 1)
            count, worth = stay, worth * _DISCOUNT
