"""A bot's turn in the closed mahjong game, in a simulation and against a person alike.

It comes in two halves, since the bot's evaluator may have to be asked in between.
"""

import numpy as np
from numpy.typing import NDArray

from .....framework.jit.kernel import kernel
from ...engine.tables import Tables
from ..closed_game import turns
from ..closed_game.turns import DEALT, NEVER, OFFERED, RON, TSUMO, GameRecords
from .choice import Options, Settings, pick, weigh


@kernel
def begin_turn(records: GameRecords, tables: Tables, options: Options) -> bool:
    """Take any win, or else weigh the discards. False means that there is nothing to choose."""
    now = records[0]
    if now.phase == OFFERED:
        now.phase = RON
    elif now.waits[now.seat] >> now.wall[DEALT + now.turn] & 1:
        now.phase = TSUMO
    elif now.riichi_turn[now.seat] == NEVER:
        weigh(options, tables, now.hands[now.seat], now.shown[:])
        return True
    return False


@kernel
def end_turn(
    records: GameRecords, options: Options, settings: Settings, uniforms: NDArray[np.float64]
) -> None:
    """Discard, unless the turn began with a win."""
    now = records[0]
    if now.phase > OFFERED:
        return
    kind, riichi, waits = int(np.int64(now.wall[DEALT + now.turn])), False, now.waits[now.seat]
    if now.riichi_turn[now.seat] == NEVER:
        kind, riichi, waits = pick(options, settings, uniforms)
    turns.discard(records, kind, riichi and now.turn <= turns.LAST_RIICHI_TURN, waits)
