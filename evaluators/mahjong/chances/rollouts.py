"""Rollouts of the one-player mahjong game from a real wall, many in step. Each is an unbiased
sample of its hand's value.

Two things make a sample far less noisy than a win or a loss. The draws that would end the game are
counted exactly, and play goes on as if none came. And draws that lower shanten are favoured, with
a weight that makes up for it (importance sampling).
"""

import numpy as np

from ....framework.tiles.taz import Counts
from .discarding import Games, Player, copies_of
from .guides import WALL, chances_of_steps
from .payoffs import KINDS
from .question import FIVES, RED_BITS, Numbers, Reals

_CAUTION = 0.7
"""The share of the ideal favour that is given. Other draws improve a hand too."""
_USUAL_COPIES = (6, 18, 32, 48, 60, 70, 70, 70, 70, 70)
"""About how many of 123 tiles lower each shanten from 0. They affect only the noise."""


def play_for_wins(
    player: Player, hands: Counts, reds: Numbers, draws: int, walls: int, bits: np.random.Philox
) -> Reals:
    """The chance of a win, or its payoff, by wall and first hand."""
    games, size = _dealt(player, hands, reds, walls), int(player.question.unseen.sum())
    won = np.zeros(len(games.number))
    for left, wall in zip(range(draws, 0, -1), range(size, 0, -1), strict=False):
        games = games.take(np.flatnonzero(games.shanten < left))
        ready = np.flatnonzero(games.shanten == 0)
        games.accepted[ready], stake = player.wins(games.take(ready))
        won[games.number[ready]] += games.weight[ready] * stake / wall
        if left == 1 or not len(games.number):
            break
        favour = _favour(games.shanten + 1, left, 0)
        favour[ready] = -1
        games = _turn(player, games, favour, left, _luck(bits, walls, hands), len(hands))
    return won.reshape(1, walls, -1)


def play_for_ready(
    player: Player, hands: Counts, reds: Numbers, draws: int, walls: int, bits: np.random.Philox
) -> Reals:
    """The chances of being ready, and of a live wait, by wall and first hand."""
    games, size = _dealt(player, hands, reds, walls), int(player.question.unseen.sum())
    total = len(games.number)
    ready, live = (games.shanten == 0).astype(float), np.zeros(total)
    games.number[games.shanten == 0] += total  # Games that have been ready are numbered apart.
    for left, wall in zip(range(draws, -1, -1), range(size, -1, -1), strict=False):
        copies = copies_of(games.accepted, games.unseen)
        is_live = (games.shanten == 0) & (copies > 0)
        live += np.bincount(games.number[is_live] % total, games.weight[is_live], total)
        going = np.flatnonzero(~is_live & (np.maximum(games.shanten, 1) <= left))
        if not len(going):
            break
        near = going[(games.shanten[going] == 1) & (games.number[going] < total)]
        ready[games.number[near]] += games.weight[near] * copies[near] / wall
        # Each of those forks: one game misses, and one is ready and shows whether that is live.
        games = games.take(np.append(going, near))
        favour = _favour(games.shanten, left, 1)
        favour[(games.shanten == 1) & (games.number < total)] = -1
        favour[len(going) :] = 1
        games.number[len(going) :] += total
        games = _turn(player, games, favour, left, _luck(bits, walls, hands), len(hands))
    return np.stack([ready, live]).reshape(2, walls, -1)


def _dealt(player: Player, hands: Counts, reds: Numbers, walls: int) -> Games:
    question, payoffs, firsts = player.question, player.payoffs, len(hands)
    found, unseen = question.measure(hands), np.tile(question.unseen, (firsts, 1))
    unseen_reds = np.full(firsts, payoffs.wall[KINDS:] @ RED_BITS if payoffs else 0)
    games = Games(reds, np.ones(firsts), hands, *found[:2], unseen, reds, unseen_reds)
    number = np.arange(walls * firsts)
    return games.take(number % firsts)._replace(number=number)


def _luck(bits: np.random.Philox, walls: int, hands: Counts) -> Reals:
    """A turn's uniform numbers for each wall: one for each kind, and one for a red five.

    NumPy promises that a bit generator's raw words stay the same.
    """
    size = walls * (hands.shape[1] + 1)
    words = bits.random_raw(size // 2 + 1).astype("<u8", copy=False).view("<u4")
    return (words[:size].reshape(walls, -1) + 0.5) / 2**32


def _turn(
    player: Player, games: Games, favour: Reals, left: int, luck: Reals, firsts: int
) -> Games:
    """Draw and discard. `favour` is how often a draw is made to be an accepted one; -1 is never."""
    share = copies_of(games.accepted, games.unseen) / games.unseen[0].sum()
    outside = 1 - np.maximum(favour, 0)
    inside = np.where(favour < 0, 0, outside + favour / np.maximum(share, 1e-9))
    mass = inside * share + outside * (1 - share)
    going = np.flatnonzero(mass > 0)
    games, inside, outside = games.take(going), inside[going], outside[going]
    if not len(going):
        return games
    rows, wall = np.arange(len(going)), games.number // firsts % len(luck)
    # A race of exponential clocks, so that hands on one wall mostly draw the same tile.
    rates = np.where(games.accepted, *np.array([inside, outside], np.float32)[:, :, None])
    rates *= (-1 / np.log(luck[:, 1:])).astype(np.float32).take(wall, axis=0)
    rates *= games.unseen
    drawn = rates.argmax(axis=1)
    games.weight[:] *= mass[going] / np.where(games.accepted[rows, drawn], inside, outside)
    if player.payoffs:
        is_first = luck[wall, 0] * games.unseen[rows, drawn] < 1
        red = (drawn[:, None] == FIVES) @ RED_BITS & games.unseen_reds * is_first
        games.reds[:] |= red
        games.unseen_reds[:] ^= red
    games.hands[rows, drawn] += 1
    games.unseen[rows, drawn] -= 1
    return player.discard(games, drawn, left - 1)


def _favour(needed: np.ndarray, left: int, target: int) -> Reals:
    """The share of a typical hand's chance that a useless draw loses is the ideal favour. With no
    draw to spare, only those that lower shanten count."""
    rates = np.array(_USUAL_COPIES[target:]) / WALL
    later, chances = (chances_of_steps(rates, draws) for draws in (left - 1, left))
    lost = 1 - later / np.maximum(chances, 1e-300)
    return np.where(needed == left, 1, _CAUTION * lost.take(needed, mode="clip"))
