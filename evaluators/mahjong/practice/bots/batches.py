"""Playing many closed mahjong games of four bots inside one compiled kernel."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....framework.errors import TazlabError
from .....framework.evaluation.compiled import CompiledValue
from .....framework.jit.intrinsics import stop_requested
from .....framework.jit.kernel import kernel
from .....framework.jit.stop import StopFlag
from .....framework.rng.seeds import PLAYER_STREAM
from .....framework.rng.streams import Stream, new_stream, start_trial, uniform
from .....framework.tiles.tile_set import FOUR_PLAYER
from ...engine.lookup import acceptance_of
from ...engine.tables import Tables
from ...evaluators import Efficiency
from ..closed_game import turns
from ..closed_game.turns import HAND, KINDS, OFFERED, SEATS, GameRecords
from ..closed_game.walls import seeded_walls
from .bot import Bot, consult, follows_draws, settings_of
from .choice import ALONE, ASKS, UNIFORMS_A_TURN, Options, Settings, efficiency_ceiling, new_options
from .experiment import lineups_for
from .turn import begin_turn, end_turn

FINISHED = -1
_GAME, _STAGE, _FIRST_WALL = range(3)
_UNDEALT, _PLAYING, _ASKED = range(3)


class _Batch(NamedTuple):
    played: GameRecords
    tables: Tables
    options: Options
    players: Stream
    uniforms: NDArray[np.float64]
    settings: Settings
    """A row for each bot."""
    lineups: NDArray[np.int64]
    """For each game on one wall, the bot in each seat."""
    progress: NDArray[np.int64]
    stop: StopFlag


def play_walls(bots: Sequence[Bot], seed: int, walls: range, stop: StopFlag) -> GameRecords:
    """The end of each game: wall by wall, and for each wall lineup by lineup."""
    lineups = lineups_for(len(bots))
    played = turns.new_records(len(walls) * len(lineups))
    played["wall"] = seeded_walls(FOUR_PLAYER.copies, seed, walls).repeat(len(lineups), axis=0)
    batch = _Batch(
        played,
        turns.shanten_tables(),
        new_options(),
        new_stream(seed, PLAYER_STREAM),
        np.zeros(UNIFORMS_A_TURN),
        np.array([settings_of(bot) for bot in bots]),
        lineups,
        np.array([0, _UNDEALT, walls.start], np.int64),
        stop,
    )
    compiled = [
        None if bot.evaluator is None or follows_draws(bot) else bot.evaluator.compiled()
        for bot in bots
    ]
    rows, ceilings = np.zeros((2, KINDS), np.int64), np.zeros(HAND + 1)
    asking = _play_on(batch)
    while asking != FINISHED:
        evaluator, value = bots[asking].evaluator, compiled[asking]
        if evaluator is None or value is None:
            turn = int(played["turn"][batch.progress[_GAME]])
            consult(bots[asking], batch.options, turns.TURNS - 1 - turn)
            asking = _play_on(batch)
            continue
        sign = 1.0 if evaluator.higher_is_better else -1.0
        try:
            asking = _answer(
                batch, asking, value, sign, type(evaluator) is Efficiency, rows, ceilings
            )
        except Exception as error:
            message = f"{evaluator.name} failed: {type(error).__name__}: {error}"
            raise TazlabError(message) from error
    return played


@kernel
def _play_on(batch: _Batch) -> int:
    """Play until a bot needs its evaluator, and return that bot. Call again when it has merits."""
    progress, tables = batch.progress, batch.tables
    while progress[_GAME] < len(batch.played) and not stop_requested(batch.stop):
        records = batch.played[progress[_GAME] :]
        now = records[0]
        wall, lineup = divmod(progress[_GAME], len(batch.lineups))
        if progress[_STAGE] == _UNDEALT:
            start_trial(batch.players, progress[_FIRST_WALL] + wall)
            turns.deal(records)
            for seat in range(SEATS):
                shanten, accepted = acceptance_of(tables, now.hands[seat])
                now.waits[seat] = accepted * (shanten == 0)
            turns.draw(records)
            progress[_STAGE] = _PLAYING
        while now.phase <= OFFERED:
            bot = int(batch.lineups[lineup, now.seat])
            choosing = progress[_STAGE] == _PLAYING and begin_turn(records, tables, batch.options)
            if choosing and batch.settings[bot, ASKS]:
                progress[_STAGE] = _ASKED
                return bot
            progress[_STAGE] = _PLAYING
            # Every turn draws them, so that each game on a wall has the same at the same turn.
            for place in range(UNIFORMS_A_TURN):
                batch.uniforms[place] = uniform(batch.players)
            end_turn(records, batch.options, batch.settings[bot], batch.uniforms)
        progress[_GAME] += 1
        progress[_STAGE] = _UNDEALT
    return FINISHED


@kernel
def _answer(
    batch: _Batch,
    bot: int,
    value: CompiledValue,
    sign: float,
    is_efficiency: bool,
    rows: NDArray[np.int64],
    ceilings: NDArray[np.float64],
) -> int:
    """`consult` and `_play_on`, for as long as the same compiled evaluator is needed.

    Only the best merits matter, so `efficiency` skips a lone option, and any that cannot be best.
    Nor is it asked where its ceiling is known to be its value.
    """
    found, kept, unseen = batch.options[0], rows[0], rows[1]
    asking = bot
    while asking == bot:
        for kind in range(KINDS):
            kept[kind], unseen[kind] = found.hand[kind], found.unseen[kind]
        candidates = 0
        for option in range(found.count):
            ceiling = efficiency_ceiling(batch.options, option) if is_efficiency else np.inf
            asked = found.shanten[option] == found.lowest or batch.settings[bot, ALONE] != 0
            ceilings[option], found.merits[option] = ceiling if asked else -np.inf, -np.inf
            candidates += asked
        best = -np.inf
        while candidates > 1 or not is_efficiency:
            option = _most_promising(ceilings[: found.count], best)
            if option < 0:
                break
            merit = ceilings[option]
            if not (is_efficiency and found.is_ample[option]):
                kept[found.kinds[option]] -= 1
                merit = sign * value(kept, unseen, HAND + 1)
                kept[found.kinds[option]] += 1
            found.merits[option] = -np.inf if np.isnan(merit) else merit
            best, ceilings[option] = max(best, found.merits[option]), -np.inf
        asking = _play_on(batch)
    return asking


@kernel
def _most_promising(ceilings: NDArray[np.float64], best: float) -> int:
    """The first option with the highest ceiling, or -1 if none is left that can equal `best`."""
    chosen, highest = -1, -np.inf
    for option in range(len(ceilings)):
        if ceilings[option] > highest:
            chosen, highest = option, ceilings[option]
    return chosen if highest >= best else -1
