"""Defence in riichi: how dangerous each discard is, by safe tiles (genbutsu) and suji."""

import numpy as np
from numpy.typing import NDArray

from ....framework.tiles.tile_set import FOUR_PLAYER
from ..labels import counts_of
from ..practice.closed_game.turns import COPIES, KINDS
from .view import View

HONOURS = 27
# Only the order of these matters. An honour is worth 1 for each copy that is still unseen.
_EDGE_SUJI, _SUJI, _TERMINAL, _HALF_SUJI, _OPEN = 1.5, 3.5, 5.0, 6.0, 10.0


def threats(view: View) -> list[int]:
    return [seat for seat, declared in enumerate(view.riichi) if declared and seat != view.seat]


def dangers(view: View) -> NDArray[np.float64]:
    """By kind; 0 for a tile on which no player in riichi can win."""
    unseen = COPIES - counts_of([*view.hand, *view.seen])
    total = np.zeros(KINDS)
    for seat in threats(view):
        safe = _safe_kinds(view, seat)
        total += [0 if kind in safe else _danger(kind, safe, unseen[kind]) for kind in range(KINDS)]
    return total


def _safe_kinds(view: View, seat: int) -> set[int]:
    """Furiten forbids a win on a seat's own discards, and on any that it let pass in riichi."""
    safe, declared = set(), False
    for event in view.events:
        declared |= event["type"] == "reach" and event["actor"] == seat
        if event["type"] == "dahai" and (declared or event["actor"] == seat):
            safe.add(FOUR_PLAYER.kind(event["pai"]))
    return safe


def _danger(kind: int, safe: set[int], unseen: int) -> float:
    if kind >= HONOURS:
        return 0.5 + unseen
    # A two-sided wait that takes this tile also takes the one three away, which may be safe.
    rank = kind % 9
    others = [kind + step for step in (-3, 3) if 0 <= rank + step < 9]
    open_sides, is_terminal = sum(other not in safe for other in others), rank in (0, 8)
    if not open_sides:
        return _EDGE_SUJI if is_terminal else _SUJI
    if is_terminal:
        return _TERMINAL
    return _HALF_SUJI if open_sides < len(others) else _OPEN
