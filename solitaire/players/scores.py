"""The rules of thumb as scores of a move, such as the tiles that it frees; higher is better.

docs/solitaire/players.md defines each score.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...framework.jit.kernel import kernel
from ...framework.jit.records import new_record
from ..deal import GONE
from ..env.links import BLOCKING, ROW, STACK, Links, depth, is_free, is_seen, row_mates, tiles_under
from ..env.referee import HIDDEN, MAX_MOVES, Position
from ..layout import MAX_TILES, Layout

# Three groups, each worked out only if it has a weight: the scores of the tiles taken, of what
# taking them opens, and of the tiles of their face that are left.
_TAKEN = "spares", "upper", "unfinished", "long-rows", "row-root"
_OPENED = "blockers", "reveal", "freed", "greedy", "safe-next"
_LEFT = "in-view", "apart", "unstacked", "gap", "wait-under", "wait-row"
SCORES = _TAKEN + _OPENED + _LEFT
_SPARES, _UPPER, _UNFINISHED, _LONG_ROWS, _ROW_ROOT = map(SCORES.index, _TAKEN)
_BLOCKERS, _REVEAL, _FREED, _GREEDY, _SAFE_NEXT = map(SCORES.index, _OPENED)
_IN_VIEW, _APART, _UNSTACKED, _GAP, _WAIT_UNDER, _WAIT_ROW = map(SCORES.index, _LEFT)
_COUNT = len(SCORES)

_Found = tuple[int, int, int, int]
"""Tiles blocked, revealed and freed, and the freed ones whose faces are known."""
Scorer = Any
"""One thread's record for weighing moves on a layout."""
_SCORER = np.dtype(
    [
        ("weights", np.float64, _COUNT),
        ("weighed_count", np.int64),
        ("weighed", np.uint8, _COUNT),
        ("weighs_taken", np.bool_),
        ("weighs_opened", np.bool_),
        ("weighs_neighbours", np.bool_),
        ("weighs_left", np.bool_),
        ("spare", np.uint8, MAX_TILES),
        ("level", np.int16, MAX_TILES),
        ("hidden", np.int64),
        ("hidden_depth", np.float64),
        # The holds as the move being tried leaves them, for the tiles that it has touched.
        ("tries", np.int64),
        ("last_try", np.int64, MAX_TILES),
        ("tried", np.int64, MAX_TILES),
        ("freed_faces", np.uint16, MAX_TILES),
        ("scores", np.float64, (MAX_MOVES, _COUNT)),
        ("totals", np.float64, MAX_MOVES),
    ],
    align=True,
)


def new_scorer(layout: Layout, weights: Mapping[str, float]) -> Scorer:
    scorer, (x, y, z) = new_record(_SCORER), layout.positions.T
    scorer["weights"] = [weights.get(name, 0) for name in SCORES]
    scorer["weighed_count"] = len(weights)
    scorer["weighed"][: len(weights)] = sorted(map(SCORES.index, weights))
    groups = {"taken": _TAKEN, "opened": _OPENED, "left": _LEFT}
    for group, names in {**groups, "neighbours": ("blockers", "reveal")}.items():
        scorer[f"weighs_{group}"] = any(name in weights for name in names)
    grid = (x - x.min()) % 2 + (y - y.min()) % 2 * 2
    scorer["spare"][: len(layout)] = grid != np.bincount(grid).argmax()
    scorer["level"][: len(layout)] = z - z.min()
    return scorer


@kernel(forceinline=True)
def _relation(position: Position, links: Links, a: Any, b: Any) -> int:
    """What tile a adds to the `reach` of tile b."""
    reach = 0
    for link in range(position.first[a], position.first[a + 1]):
        reach |= links[link].reach * (links[link].tile == b)
    return reach


@kernel(forceinline=True)
def _score_taken(position: Position, links: Links, scorer: Scorer, move: int) -> None:
    scores = scorer.scores[move]
    a, b = np.uint16(position.moves[move, 0]), np.uint16(position.moves[move, 1])
    mates_a, mates_b = row_mates(position.reach[a]), row_mates(position.reach[b])
    scores[_SPARES] = np.int64(scorer.spare[a]) + scorer.spare[b]
    scores[_UPPER] = scorer.level[a] + scorer.level[b]
    scores[_LONG_ROWS] = mates_a + mates_b
    scores[_ROW_ROOT] = np.sqrt(mates_a) + np.sqrt(mates_b)
    scores[_UNFINISHED] = -np.int64(mates_a == 0) - (mates_b == 0)
    if mates_a == mates_b == 1 and _relation(position, links, a, b) & ROW:
        scores[_UNFINISHED] = -1


@kernel(forceinline=True)
def _try_lifting(
    position: Position, links: Links, scorer: Scorer, tile: Any, second: bool, found: _Found
) -> _Found:
    """Add what lifting one tile of a move opens. The first notes its effect for the second."""
    blocked, revealed, freed, known = found
    tries = scorer.tries
    for link in range(position.first[tile], position.far[tile]):
        other, lifted = links[link].tile, links[link].holds
        face, before = position.faces[other], position.holds[other]
        if not second:
            scorer.tried[other], scorer.last_try[other] = before - lifted, tries
        elif scorer.last_try[other] == tries:
            before = scorer.tried[other]
        after = before - lifted
        if scorer.weighs_neighbours:
            blocked += (face != GONE) & (position.free[other] == 0) & (lifted & BLOCKING != 0)
            revealed += (face == HIDDEN) & is_seen(after) & ~is_seen(before)
        frees = is_free(after) & ~is_free(before)
        freed += frees
        scorer.freed_faces[np.uint64(known)] = face
        known += frees & (face >= 0)
    return blocked, revealed, freed, known


@kernel(forceinline=True)
def _score_opened(position: Position, links: Links, scorer: Scorer, move: int) -> None:
    scorer.tries += 1
    a, b = np.uint16(position.moves[move, 0]), np.uint16(position.moves[move, 1])
    found = _try_lifting(position, links, scorer, a, False, (0, 0, 0, 0))
    blocked, revealed, freed, known = _try_lifting(position, links, scorer, b, True, found)
    own = np.uint16(position.faces[a])
    matches, safe = 3 - 2 * np.int64(position.free_count[own]), 0
    for place in range(known):
        face = scorer.freed_faces[place]
        free = np.int64(position.free_count[face])
        for earlier in range(place):
            free += scorer.freed_faces[earlier] == face
        matches += free - 2 * (face == own)
        safe += free + 1 == position.remaining[face]
    scores = scorer.scores[move]
    scores[_BLOCKERS], scores[_REVEAL], scores[_FREED] = blocked, revealed, freed
    scores[_GREEDY], scores[_SAFE_NEXT] = matches, safe


@kernel(forceinline=True)
def _score_left(position: Position, links: Links, scorer: Scorer, move: int) -> None:
    scores, a, b = scorer.scores[move], position.moves[move, 0], position.moves[move, 1]
    face = np.uint16(position.faces[a])
    for score in range(_IN_VIEW, _COUNT):
        scores[score] = 0
    scores[_IN_VIEW] = position.remaining[face] - position.unseen[face] - 2
    if position.remaining[face] != 4 or position.unseen[face] == 2:
        return
    # The last two tiles must pair with each other. Tile c is seen, and d is too or is -1.
    c = d = -1
    for place in range(position.seen_count[face]):
        tile = np.int64(position.seen_tiles[face, place])
        if (tile != a) & (tile != b) & (position.faces[tile] != GONE):
            c, d = tile, c
    reach_c, reach_d = position.reach[c], position.reach[d] if d >= 0 else 0
    depth_c, depth_d = depth(reach_c), depth(reach_d) if d >= 0 else scorer.hidden_depth
    scores[_GAP] = abs(depth_c - depth_d)
    scores[_WAIT_UNDER] = -tiles_under(reach_c) * depth_d - tiles_under(reach_d) * depth_c
    scores[_WAIT_ROW] = -scores[_GAP] * row_mates(reach_c if depth_c < depth_d else reach_d)
    if d >= 0:
        relation = _relation(position, links, np.uint16(c), np.uint16(d))
        scores[_APART] -= relation & ROW != 0
        scores[_UNSTACKED] -= relation & STACK != 0
    else:
        stacked = 0
        for link in range(position.first[c], position.first[c + 1]):
            hidden = position.faces[links[link].tile] == HIDDEN
            stacked += hidden & (links[link].reach & STACK != 0)
        scores[_UNSTACKED] = -stacked / scorer.hidden


@kernel
def weigh_moves(position: Position, links: Links, scorer: Scorer, count: int) -> None:
    """Set each move's total: the sum of its scores, each times its weight."""
    if scorer.weighs_left:
        hidden = depths = 0
        for tile in range(position.tiles):
            hidden += position.faces[tile] == HIDDEN
            depths += depth(position.reach[tile]) * (position.faces[tile] == HIDDEN)
        scorer.hidden, scorer.hidden_depth = hidden, depths / max(hidden, 1)
    for move in range(count):
        if scorer.weighs_taken:
            _score_taken(position, links, scorer, move)
        if scorer.weighs_opened:
            _score_opened(position, links, scorer, move)
        if scorer.weighs_left:
            _score_left(position, links, scorer, move)
        total = 0.0
        for place in range(scorer.weighed_count):
            score = scorer.weighed[place]
            total += scorer.weights[score] * scorer.scores[move, score]
        scorer.totals[move] = total
