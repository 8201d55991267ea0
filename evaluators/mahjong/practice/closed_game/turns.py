"""The rules of the table, as kernels that trust their moves. `game.py` checks a person's.

Without calls, turn t always belongs to seat t % 4 and draws tile 52 + t of the wall.
Callers supply the waits: a bot knows them already, and each kernel that looks them up takes
half a second longer to compile.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .....framework.jit.kernel import kernel
from ...engine.tables import Tables, tables_for
from ...rules import make_rules

SEATS, KINDS, COPIES, HAND, WALL = 4, 34, 4, 13, 136
DEALT = SEATS * HAND
TURNS = WALL - DEALT - 14
LAST_RIICHI_TURN = TURNS - 1 - SEATS
"""Riichi needs another draw to come."""
NEVER = -1

# The phases. In the first two, `seat` has to move; after a win, it is the winner.
DISCARDING, OFFERED, TSUMO, RON, EXHAUSTED = range(5)

_RECORD = np.dtype(
    [
        ("turn", np.int64),
        ("seat", np.int64),
        ("phase", np.int64),
        ("waits", np.int64, SEATS),  # A bit for each kind, as of the seat's last discard.
        ("discarded", np.int64, SEATS),  # A bit for each kind.
        ("riichi_turn", np.int64, SEATS),
        ("passed", np.uint8, SEATS),  # It let a winning tile go by.
        ("wall", np.uint8, WALL),
        ("hands", np.uint8, (SEATS, KINDS)),
        ("shown", np.uint8, KINDS),
        ("discards", np.uint8, TURNS),
    ],
    align=True,
)

GameRecords = NDArray[Any]
"""A record for each game. Kernels play on the first."""


def new_records(games: int = 1) -> GameRecords:
    return np.zeros(games, _RECORD)


def shanten_tables() -> Tables:
    return tables_for(make_rules())


@kernel
def draw(records: GameRecords) -> None:
    now = records[0]
    if now.turn == TURNS:
        now.phase = EXHAUSTED
        return
    now.seat, now.phase = now.turn % SEATS, DISCARDING
    now.hands[now.seat, now.wall[DEALT + now.turn]] += 1
    if now.riichi_turn[now.seat] == NEVER:
        now.passed[now.seat] = False


@kernel
def deal(records: GameRecords) -> None:
    """Deal from the record's wall. The caller fills in the waits, and then calls `draw`."""
    now = records[0]
    now.turn = 0
    for seat in range(SEATS):
        for kind in range(KINDS):
            now.hands[seat, kind] = now.shown[kind] = 0
        for place in range(HAND):
            now.hands[seat, now.wall[HAND * seat + place]] += 1
        now.discarded[seat], now.riichi_turn[seat], now.passed[seat] = 0, NEVER, False


@kernel
def offer_onward(records: GameRecords) -> None:
    """Offer the last discard to the seats after `seat`; if none may take it, go on to a draw."""
    now = records[0]
    kind = now.discards[now.turn - 1]
    now.passed[now.seat] |= now.phase == OFFERED
    seat = (now.seat + 1) % SEATS
    while seat != (now.turn - 1) % SEATS:
        if now.waits[seat] >> kind & 1:
            if not now.passed[seat] and not now.waits[seat] & now.discarded[seat]:
                now.seat, now.phase = seat, OFFERED
                return
            now.passed[seat] = True
        seat = (seat + 1) % SEATS
    draw(records)


@kernel
def discard(records: GameRecords, kind: int, riichi: bool, waits: int) -> None:
    now = records[0]
    now.hands[now.seat, kind] -= 1
    now.shown[kind] += 1
    now.discards[now.turn] = kind
    now.discarded[now.seat] |= 1 << kind
    now.waits[now.seat] = waits
    if riichi:
        now.riichi_turn[now.seat] = now.turn
    now.turn += 1
    offer_onward(records)
