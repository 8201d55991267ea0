"""Rollouts of the one-player mahjong game from a real wall, each an unbiased sample of its value.

Two things make a sample far less noisy than a win or a loss. The draws that would end the game are
counted exactly, and play goes on as if none came. And draws that lower shanten are favoured, with
a weight that makes up for it (importance sampling).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import lowest_bit, stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.rng.streams import Stream, below, start_trial, uniform
from ....framework.tiles.taz import Counts
from .discarding import Player, choose_discard, reds_kept, stake_of
from .hand_cache import HandCache, copies_of, look_up, payoffs_of
from .hand_worth import Prospects
from .outset import Outset, red_bit

Reals = NDArray[np.float64]
_TURN_STEPS = 3
_CAUTION = 0.7
"""The share of the ideal favour that is given. Other draws improve a hand too."""
_USUAL_COPIES = (6, 18, 32, 48, 60, 70)
"""About how many of 123 tiles lower each shanten from 0. They affect only the noise."""


class Walls(NamedTuple):
    """A wall is a number. Every hand that plays it gets the same random numbers on each turn."""

    stream: Stream
    tiles: NDArray[np.int64]
    """The kind and the copy of each unseen tile. The first copy of a five is the red one."""
    unseen_reds: int
    favour: Reals
    """By the draws that a win needs and the draws left, how often one is made to lower shanten."""
    hand: Counts
    unseen: Counts


def new_walls(outset: Outset, draws: int, unseen_reds: int, stream: Stream) -> Walls:
    tiles = [(kind, copy) for kind, left in enumerate(outset.unseen) for copy in range(left)]
    favour = _favour(draws, int(np.count_nonzero(outset.unseen + outset.held)))
    scratch = np.zeros_like(outset.held), np.zeros_like(outset.held)
    return Walls(stream, np.array(tiles, np.int64).reshape(-1, 2), unseen_reds, favour, *scratch)


def _favour(draws: int, kinds: int) -> Reals:
    """The share of a typical hand's chance that a useless draw loses, which is the ideal favour."""
    most = 2 * len(_USUAL_COPIES)
    chances = np.zeros((most + 1, draws + 1))
    chances[0] = 1
    for steps in range(1, most + 1):
        copies = _USUAL_COPIES[min(steps - 1, len(_USUAL_COPIES) - 1)]
        rate = min(copies / 123 * max(34 / kinds, 1), 0.9)
        for left in range(1, draws + 1):
            later = chances[:, left - 1]
            chances[steps, left] = rate * later[steps - 1] + (1 - rate) * later[steps]
    favour = np.zeros_like(chances)
    favour[:, 1:] = _CAUTION * (1 - chances[:, :-1] / np.maximum(chances[:, 1:], 1e-300))
    return favour


@kernel(inner=True, forceinline=True)
def _loose_kinds(player: Player, hand: Counts) -> int:
    """The kinds of the tiles that share no pair or run with any other."""
    own, loose = player[0], 0
    rest = own.held
    while rest:
        kind = lowest_bit(np.uint64(rest))
        loose |= np.int64(hand[kind] == 1 and own.held & own.neighbours[kind] == 1 << kind) << kind
        rest &= rest - 1
    return int(loose)


@kernel(inner=True)
def _draws_to_live_waits(known: HandCache, walls: Walls, key: int, among: int) -> int:
    """Those of a set of kinds after whose draw some discard leaves a live wait."""
    hand, unseen, found = walls.hand, walls.unseen, 0
    while among:
        draw = lowest_bit(np.uint64(among))
        among &= among - 1
        if not unseen[draw]:
            continue
        hand[draw] += 1
        unseen[draw] -= 1
        for discard in range(len(hand)):
            if hand[discard] and not found >> draw & 1:
                hand[discard] -= 1
                after = look_up(known, hand, key + known.keys[draw] - known.keys[discard])
                is_live = after.shanten == 0 and copies_of(after.accepted, unseen) > 0
                found |= np.int64(is_live) << draw
                hand[discard] += 1
        hand[draw] -= 1
        unseen[draw] += 1
    return int(found)


@kernel(inner=True, forceinline=True)
def _draw(walls: Walls, among: int) -> tuple[int, bool]:
    """A uniform unseen tile of a set of kinds, and whether it is its kind's first copy."""
    while True:
        tile = below(walls.stream, len(walls.tiles))
        kind, copy = walls.tiles[tile, 0], walls.tiles[tile, 1]
        if among >> kind & 1 and copy < walls.unseen[kind]:
            return kind, copy == 0


@kernel(inner=True, forceinline=True)
def _play(known: HandCache, player: Player, prospects: Prospects, walls: Walls, wall: int) -> float:
    own, hand, unseen = player[0], walls.hand, walls.unseen
    draws, total, weight = own.left, 0.0, 1.0
    while True:
        found = look_up(known, hand, own.key)
        shanten, accepted = found.shanten, found.accepted
        steps = shanten - own.target
        if steps <= 0 and (not own.live or copies_of(accepted, unseen)):
            return float(total + weight)
        if max(steps, 1) > own.left:
            return float(total)
        known.steps[0] += _TURN_STEPS
        start_trial(walls.stream, wall * draws + own.left)
        # Every aim has the same favour, so that they meet the same hands and share the cache.
        among, favour = -1, walls.favour[min(shanten + 1, len(walls.favour) - 1), own.left]
        if steps == own.left:  # With no draw to spare, only those that lower shanten count.
            favour = 1.0
        luck = uniform(walls.stream)
        if steps <= 1:
            ending = accepted
            if own.live:
                ending = _draws_to_live_waits(
                    known, walls, own.key, accepted if steps else _all(hand)
                )
            stake = float(copies_of(ending, unseen))
            if len(prospects):
                paid = payoffs_of(known, hand, own.key, own.reds, accepted)
                ending, stake = stake_of(paid, accepted, unseen, own.unseen_reds)
            total += weight * stake / own.wall
            weight *= 1 - copies_of(ending, unseen) / own.wall
            if own.left == 1 or weight == 0:
                return float(total)
            among, favour = ~ending, 0.0
        share = copies_of(accepted, unseen) / own.wall
        if share == 0:
            favour = 0.0
        draw, is_first_copy = _draw(walls, accepted if luck < favour else among)
        lowers = accepted >> draw & 1
        weight /= 1 - favour + (favour / share if lowers else 0.0)
        red = own.unseen_reds & red_bit(draw) * is_first_copy
        own.reds, own.unseen_reds = own.reds | red, own.unseen_reds ^ red
        own.key, own.held = own.key + known.keys[draw], own.held | 1 << draw
        own.wall, own.left = own.wall - 1, own.left - 1
        hand[draw] += 1
        unseen[draw] -= 1
        # A loose draw that is of no use can only take the place of another loose tile.
        loose = _loose_kinds(player, hand)
        among = loose if loose >> draw & 1 and not lowers else own.held
        discard = draw
        if among != 1 << draw:
            discard = choose_discard(known, player, prospects, hand, unseen, among)
        hand[discard] -= 1
        own.key, own.reds = own.key - known.keys[discard], reds_kept(hand, own.reds)
        own.held ^= np.int64(hand[discard] == 0) << discard


@kernel(inner=True, forceinline=True)
def _all(hand: Counts) -> int:
    """The set of every kind."""
    return (2 << len(hand) - 1) - 1


@kernel(inner=True)
def _deal(known: HandCache, player: Player, walls: Walls, hand: Counts, reds: int) -> None:
    own = player[0]
    own.key = own.held = 0
    for kind in range(len(hand)):
        walls.hand[kind], walls.unseen[kind] = hand[kind], known.outset.unseen[kind]
        own.key += known.keys[kind] * hand[kind]
        own.held |= np.int64(hand[kind] > 0) << kind
    own.reds, own.unseen_reds = reds, walls.unseen_reds
    own.wall, own.left = len(walls.tiles), walls.favour.shape[1] - 1


@kernel
def play_walls(
    known: HandCache,
    players: Player,
    prospects: Prospects,
    walls: Walls,
    firsts: Counts,
    reds: NDArray[np.int64],
    first_wall: int,
    samples: Reals,
    stop: StopFlag,
) -> None:
    """Fill in `samples`, which is indexed by player, wall and first hand."""
    for wall in range(samples.shape[1]):
        for first in range(0 if stop_requested(stop) else len(firsts)):
            for number in range(len(players)):
                player = players[number:]
                _deal(known, player, walls, firsts[first], reds[first])
                value = _play(known, player, prospects, walls, first_wall + wall)
                samples[number, wall, first] = value
