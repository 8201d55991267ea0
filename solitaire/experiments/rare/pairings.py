"""The rare method's first stage: sequential Monte Carlo over the pairings that clear a layout.

A population of them grows a move at a time. Tiles join a line as they come free. The next move is
always the pair whose later tile stands first in the line, so each pairing is played in just one
order. The tiles ahead of that later one then have no partner among themselves: they are `passed`.
"""

from functools import lru_cache
from math import inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.intrinsics import stop_requested
from ....framework.jit.kernel import kernel
from ....framework.jit.stop import StopFlag
from ....framework.rng.streams import Stream, uniform
from ...board import Board, Holds, board_of, is_free
from ...layout import Layout
from ...shape import burial_depths

Reals = NDArray[np.float64]
Lines = NDArray[np.int16]

_HORIZON = 3


class Population(NamedTuple):
    """A row for each pairing that is being grown."""

    lines: Lines
    """The tiles removed, pair by pair, and then the free ones."""
    ends: NDArray[np.int64]
    passed: NDArray[np.int64]
    holds: Holds
    flat_holds: Holds
    """The same memory, in rows that are quick to copy."""
    last_guess: Reals
    """The guide's guess by which each was last weighed, to be divided out again."""
    weights: Reals
    copies: NDArray[np.int64]


class Guide(NamedTuple):
    """Guesses at how many ways a pairing has to go on. They change the variance, never the mean."""

    urgency: Reals
    """By tile, a factor for having removed it."""
    continuations: Reals
    """By moves, free tiles and passed tiles: the ways to make them, if each frees two more."""
    room: Reals
    """By move and passed tiles: the share of all pairings of the rest that keep those apart."""


def sample_pairings(
    layout: Layout, size: int, stream: Stream, stop: StopFlag
) -> tuple[float, Lines]:
    """The logarithm of an unbiased estimate of the share of pairings that clear the layout.

    Unless that share is 0, each row also holds such a pairing, as its tiles in order of play.
    """
    board, guide, free, tiles = board_of(layout), _guide(layout), layout.free_tiles(), len(layout)
    holds = np.tile(board.holds, (size, 1, 1))
    population = Population(
        lines=np.zeros((size, tiles), np.int16),
        ends=np.full(size, len(free)),
        passed=np.zeros(size, np.int64),
        holds=holds,
        flat_holds=holds.reshape(size, -1),
        last_guess=np.ones(size),
        weights=np.ones(size),
        copies=np.zeros(size, np.int64),
    )
    population.lines[:, : len(free)] = free
    factors = np.zeros(tiles // 2)
    _grow(board, guide, population, stream, stop, factors)
    if not factors.all():
        return -inf, population.lines
    every_pairing = sum(map(log, range(1, tiles, 2)))
    return sum(map(log, factors)) - sum(map(log, guide.urgency)) - every_pairing, population.lines


@lru_cache(maxsize=4)
def _guide(layout: Layout) -> Guide:
    # Of the powers 0, 1/4, 1/2 and 1, a quarter gave the least variance on real layouts.
    return Guide(np.sqrt(np.sqrt(_loads(layout))), _continuations(len(layout)), _room(len(layout)))


def _loads(layout: Layout) -> Reals:
    """The tiles that wait for each, itself included. A tile is shared out among its blockers."""
    depths, loads = burial_depths(layout), np.ones(len(layout))
    blocks = np.logical_or.reduce(layout.blockers)
    for tile in np.argsort(-depths, kind="stable"):
        holders = blocks[tile] & (depths < depths[tile])
        loads[holders] += loads[tile] / max(1, holders.sum())
    return loads


def _continuations(tiles: int) -> Reals:
    ways = np.zeros((_HORIZON + 1, tiles + 1, tiles + 1))
    ways[0] = 1
    for moves in range(1, _HORIZON + 1):
        for free in range(2, tiles + 1):
            later = np.arange(free)
            by_later = later * ways[moves - 1, free, later - 1]
            ways[moves, free, :free] = by_later[::-1].cumsum()[::-1]
    return ways


def _room(tiles: int) -> Reals:
    left, passed = np.arange(tiles - 2, -1, -2)[:, None], np.arange(tiles)
    one_more = np.maximum(left - 2 * passed, 0) / np.maximum(left - passed - 1, 1)
    shares = np.insert(one_more.cumprod(axis=1), 0, 1, axis=1)
    return np.maximum(shares, 1e-100)  # Weights are divided by it.


@kernel
def _grow(
    board: Board,
    guide: Guide,
    population: Population,
    stream: Stream,
    stop: StopFlag,
    factors: Reals,
) -> None:
    """Write the mean weight of each move, for as long as the population lives."""
    for move in range(len(factors)):
        total = 0.0
        for member in range(len(population.lines)):
            population.weights[member] = _play(board, guide, population, member, move, stream)
            total += population.weights[member]
        if total == 0 or stop_requested(stop):
            return
        factors[move] = total / len(population.lines)
        share_out(population.weights, uniform(stream), population.copies)
        _resample(population)


@kernel
def _play(
    board: Board, guide: Guide, population: Population, member: int, move: int, stream: Stream
) -> float:
    """Make one move of one member, and return its weight."""
    line, start, end = population.lines[member], 2 * move, population.ends[member]
    free, room, to_come = line[start:end], guide.room[move], len(guide.room) - move - 1
    guess = guide.continuations[min(to_come, _HORIZON - 1), len(free)]
    earlier, later, weight = _choose(
        free, population.passed[member], guide.urgency, guess, room, stream
    )
    if weight == 0:
        return 0.0
    _bring_forward(free, earlier, 0)
    _bring_forward(free, later, 1)
    end, passed = _remove(board, population.holds[member], line, start, end), later - 1
    last_guess = guide.continuations[min(to_come, _HORIZON), end - start - 2, passed] * room[passed]
    weight *= last_guess / population.last_guess[member]
    population.ends[member], population.passed[member] = end, passed
    population.last_guess[member] = last_guess
    return weight


@kernel
def _choose(
    free: Lines, passed: int, urgency: Reals, guess: Reals, room: Reals, stream: Stream
) -> tuple[int, int, float]:
    """Two places in the line, and their urgencies over the chance of choosing them."""
    total = ahead = 0.0
    for later in range(1, len(free)):
        ahead += urgency[free[later - 1]]
        if later >= passed:
            total += ahead * urgency[free[later]] * guess[later - 1] * room[later - 1]
    if total == 0:
        return 0, 0, 0.0
    left, ahead, later = uniform(stream) * total, 0.0, 0
    while left >= 0 and later < len(free) - 1:
        ahead += urgency[free[later]]
        later += 1
        if later >= passed:
            left -= ahead * urgency[free[later]] * guess[later - 1] * room[later - 1]
    left, earlier = uniform(stream) * ahead - urgency[free[0]], 0
    while left >= 0 and earlier < later - 1:
        earlier += 1
        left -= urgency[free[earlier]]
    return earlier, later, total / (guess[later - 1] * room[later - 1])


@kernel
def _bring_forward(line: Lines, place: int, target: int) -> None:
    tile = line[place]
    for behind in range(place, target, -1):
        line[behind] = line[behind - 1]
    line[target] = tile


@kernel
def _remove(board: Board, holds: Holds, line: Lines, start: int, end: int) -> int:
    """Lift the pair at `start`, add the tiles that this frees to the line, and return its end."""
    for tile in line[start : start + 2]:
        for link in range(board.first[tile], board.first[tile + 1]):
            held = board.held[link]
            was_free = is_free(holds, held)
            holds[held, board.side[link]] -= 1
            if is_free(holds, held) and not was_free:
                line[end] = held
                end += 1
    return end


@kernel
def share_out(weights: Reals, offset: float, copies: NDArray[np.int64]) -> None:
    """Systematic resampling: share out as many copies as there are weights, in proportion."""
    total = reached = 0.0
    for weight in weights:
        total += weight
    given = 0
    for member in range(len(weights)):
        reached += weights[member]
        due = min(int(reached / total * len(weights) + offset), len(weights))
        copies[member], given = due - given, due


@kernel
def _resample(population: Population) -> None:
    """The extra copies take the rows of the members that got none."""
    lines, vacant = population.lines, 0
    holds = population.flat_holds
    for member in range(len(lines)):
        for _ in range(population.copies[member] - 1):
            while population.copies[vacant]:
                vacant += 1
            _copy(lines[member], lines[vacant])
            _copy(holds[member], holds[vacant])
            population.ends[vacant] = population.ends[member]
            population.passed[vacant] = population.passed[member]
            population.last_guess[vacant] = population.last_guess[member]
            vacant += 1


@kernel
def _copy(source: Lines, target: Lines) -> None:
    for place in range(len(source)):
        target[place] = source[place]
