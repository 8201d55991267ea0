"""The rules of thumb, as scores of a move. Higher is better; docs/players.md defines each."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...framework.kernels import kernel
from ..board import is_free, put_back
from ..layout import Layout
from .referee import (
    FIRST_QUARTER,
    FREE,
    GONE,
    HIDDEN,
    LEFTWARD,
    OVER,
    REMAINING,
    RIGHTWARD,
    SEEN,
    UNDER,
    Position,
    shows,
)

# Three groups, each worked out only if it has a weight: the scores of the tiles taken, of what
# taking them opens, and of the tiles of their face that are left.
SCORES = (
    *("spares", "upper", "unfinished", "long-rows", "row-root"),
    *("blockers", "reveal", "freed", "greedy", "safe-next"),
    *("in-view", "apart", "unstacked", "gap", "wait-under", "wait-row"),
)
_SPARES, _UPPER, _UNFINISHED, _LONG_ROWS, _ROW_ROOT = range(5)
_BLOCKERS, _REVEAL, _FREED, _GREEDY, _SAFE_NEXT = range(5, 10)
_IN_VIEW, _APART, _UNSTACKED, _GAP, _WAIT_UNDER, _WAIT_ROW = range(10, 16)
_COUNT = len(SCORES)

Row = NDArray[np.float64]


class Scales(NamedTuple):
    """One thread's means of weighing moves on a layout."""

    weights: Row
    spare: NDArray[np.bool_]
    level: NDArray[np.int64]
    chain: NDArray[np.int8]
    """The side of `Position.chains` on which tile b lies from tile a, or -1."""
    opened: NDArray[np.int16]
    scores: NDArray[np.float64]
    totals: Row


def new_scales(layout: Layout, position: Position, weights: Mapping[str, float]) -> Scales:
    tiles, moves, chains = len(layout), len(position.moves), position.chains
    grid = layout.positions[:, :2] % 2 @ (1, 2)
    chain = np.full((tiles, tiles), -1, np.int8)
    chain[chains.held, np.repeat(np.arange(tiles), np.diff(chains.first))] = chains.side
    return Scales(
        weights=np.array([weights.get(name, 0) for name in SCORES], np.float64),
        spare=grid != np.bincount(grid).argmax(),
        level=layout.positions[:, 2] - layout.positions[:, 2].min(),
        chain=chain,
        opened=np.zeros(tiles, np.int16),
        scores=np.zeros((moves, _COUNT)),
        totals=np.zeros(moves),
    )


@kernel(inner=True, forceinline=True)
def _row_mates(position: Position, tile: int) -> int:
    return position.reach[tile, LEFTWARD] + position.reach[tile, RIGHTWARD]


@kernel(inner=True, forceinline=True)
def _depth(position: Position, tile: int) -> int:
    """The tiles over a tile, and beside it on its shorter side."""
    reach = position.reach
    return reach[tile, OVER] + min(reach[tile, LEFTWARD], reach[tile, RIGHTWARD])


@kernel(inner=True, forceinline=True)
def _score_taken(position: Position, scales: Scales, a: int, b: int, scores: Row) -> None:
    for tile in (a, b):
        mates = _row_mates(position, tile)
        scores[_SPARES] += scales.spare[tile]
        scores[_UPPER] += scales.level[tile]
        scores[_LONG_ROWS] += mates
        scores[_ROW_ROOT] += np.sqrt(mates)
        scores[_UNFINISHED] -= mates == (scales.chain[a, b] >= LEFTWARD)


@kernel(inner=True, forceinline=True)
def _score_opened(position: Position, scales: Scales, a: int, b: int, scores: Row) -> None:
    """Tries the move on the holds and the counts, and takes it back."""
    board, holds, faces, copies = position.board, position.holds, position.faces, position.copies
    scores[_GREEDY] = 3 - 2 * copies[FREE, faces[a]]
    copies[FREE, faces[a]] -= 2
    copies[REMAINING, faces[a]] -= 2
    freed = 0
    for tile in (a, b):
        for link in range(board.first[tile], board.first[tile + 1]):
            other, side = np.int64(board.held[link]), board.side[link]
            face = faces[other]
            if face == GONE or position.free[other]:
                holds[other, side] -= 1
                continue
            was_free, showed = is_free(holds, other), shows(holds, other)
            holds[other, side] -= 1
            now_free = is_free(holds, other)
            scores[_BLOCKERS] += side < FIRST_QUARTER
            scores[_FREED] += now_free and not was_free
            if face == HIDDEN:
                scores[_REVEAL] += (now_free or shows(holds, other)) and not (was_free or showed)
            elif now_free and not was_free:
                scores[_GREEDY] += copies[FREE, face]
                copies[FREE, face] += 1
                scores[_SAFE_NEXT] += copies[FREE, face] == copies[REMAINING, face]
                scales.opened[freed] = face
                freed += 1
    for place in range(freed):
        copies[FREE, scales.opened[place]] -= 1
    copies[FREE, faces[a]] += 2
    copies[REMAINING, faces[a]] += 2
    put_back(board, holds, a)
    put_back(board, holds, b)


@kernel(inner=True, forceinline=True)
def _score_left(
    position: Position, scales: Scales, a: int, b: int, hidden: int, unseen: float, scores: Row
) -> None:
    """`hidden` counts the hidden tiles, and `unseen` is their mean depth."""
    face, reach = position.faces[a], position.reach
    c = d = -1
    for place in range(position.copies[SEEN, face]):
        if position.seen[face, place] != a and position.seen[face, place] != b:
            c, d = np.int64(position.seen[face, place]), c
            scores[_IN_VIEW] += 1
    if position.copies[REMAINING, face] != 4 or c < 0:
        return
    # Tile c is seen and must pair with d, which is -1 if it is hidden.
    depth_c, depth_d = _depth(position, c), _depth(position, d) if d >= 0 else unseen
    scores[_GAP] = abs(depth_c - depth_d)
    scores[_WAIT_UNDER] = -reach[c, UNDER] * depth_d
    scores[_WAIT_ROW] = -_row_mates(position, c) * max(depth_d - depth_c, 0)
    if d >= 0:
        scores[_WAIT_UNDER] -= reach[d, UNDER] * depth_c
        scores[_WAIT_ROW] -= _row_mates(position, d) * max(depth_c - depth_d, 0)
        scores[_APART] -= scales.chain[c, d] >= LEFTWARD
        scores[_UNSTACKED] -= OVER <= scales.chain[c, d] <= UNDER
    else:
        chains = position.chains
        for link in range(chains.first[c], chains.first[c + 1]):
            if chains.side[link] <= UNDER and position.faces[chains.held[link]] == HIDDEN:
                scores[_UNSTACKED] -= 1 / hidden


@kernel
def weigh_moves(position: Position, scales: Scales, count: int) -> None:
    """Set each move's total: the sum of its scores, each times its weight."""
    weights, last = scales.weights, -1
    opens = leaves = False
    for score in range(_COUNT):
        if weights[score]:
            last = score
            opens |= _BLOCKERS <= score < _IN_VIEW
            leaves |= score >= _IN_VIEW
    hidden = depths = 0
    if leaves:
        for tile in range(len(position.faces)):
            if position.faces[tile] == HIDDEN:
                hidden, depths = hidden + 1, depths + _depth(position, tile)
    for move in range(count):
        a, b = np.int64(position.moves[move, 0]), np.int64(position.moves[move, 1])
        scores, total = scales.scores[move], 0.0
        for score in range(_COUNT):
            scores[score] = 0
        _score_taken(position, scales, a, b, scores)
        if opens:
            _score_opened(position, scales, a, b, scores)
        if leaves:
            _score_left(position, scales, a, b, hidden, depths / max(hidden, 1), scores)
        for score in range(last + 1):
            total += weights[score] * scores[score]
        scales.totals[move] = total
