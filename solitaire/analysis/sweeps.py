"""Counting over the decision tree one depth at a time, merging equal nodes.

A sweep that keeps every node is exact. One that thins each depth to a sample, and raises the
weights of the survivors to match, is sequential Monte Carlo, and its count is unbiased.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import whole_number
from ...framework.jit.stop import StopFlag
from ...framework.rng.streams import Stream, uniform
from ..deal import Faces
from ..layout import Layout
from ..solver import NO_LIMIT, WON, Judge
from .nodes import (
    EACH_PARTNER,
    KEY_SHIFT,
    USE_OR_FORBID,
    Keys,
    Nodes,
    as_faces,
    children,
    count_pairings,
    new_tree,
    root,
    undecided_faces,
)

Weights = NDArray[Any]
"""Python integers in an exact sweep, since counts pass 64 bits; otherwise floats."""
Narrowing = Callable[[Nodes, Weights, tuple[float, float]], tuple[Nodes, Weights]]

# The logarithm of what lies below a node grows about like these multiples of `undecided_faces`.
# They were fitted on turtle deals. They steer the sample, and cannot bias it.
_NODE_SLOPES = (0.0, 0.85)
_WINNING_SLOPES = (-1.3, 0.65)

MAX_WIDTH = 1_000_000
"""The most nodes that a sweep may hold at one depth. Each takes about 6 bytes a tile."""
_JUDGING_COST = 10
"""Against an effort limit, a node that the solver must judge counts as this many."""


def checked_particles(particles: int) -> int:
    return whole_number(particles, "the number of particles", 2, MAX_WIDTH)


class _TooWide(Exception):
    """An exact sweep passed its limit."""


class Sweeper:
    """One thread's sweeps of one deal. Once `stop` is set, what they return means nothing."""

    def __init__(self, layout: Layout, numbers: Faces, stop: StopFlag) -> None:
        self.pairings = count_pairings(numbers)
        self._tree, self._judge, self._stop = new_tree(layout, numbers), Judge(layout), stop

    def exact(self, effort: int) -> tuple[int | None, int | None]:
        """The nodes and the winning pairings; None where a depth has over `effort` nodes."""
        nodes = self._within(self._nodes, 1, effort)
        return nodes, self._within(self._winning, self.pairings, effort // _JUDGING_COST)

    def estimate_nodes(self, particles: int, stream: Stream) -> float:
        return float(self._nodes(np.ones(1), self._thinning(particles, stream)))

    def estimate_winning(self, particles: int, stream: Stream) -> float:
        weights = np.array([float(self.pairings)])
        return float(self._winning(weights, self._thinning(particles, stream)))

    def _within(
        self, count: Callable[[Weights, Narrowing], Any], weight: int, width: int
    ) -> int | None:
        def keep_all(nodes: Nodes, weights: Weights, _: object) -> tuple[Nodes, Weights]:
            if len(nodes) > width:
                raise _TooWide
            return nodes, weights

        try:
            return count(np.array([weight], object), keep_all)
        except _TooWide:
            return None

    def _thinning(self, particles: int, stream: Stream) -> Narrowing:
        def thin(
            nodes: Nodes, weights: Weights, slopes: tuple[float, float]
        ) -> tuple[Nodes, Weights]:
            if len(nodes) <= particles:
                return nodes, weights
            undecided, near = undecided_faces(self._tree, nodes)
            promise = slopes[0] * undecided + slopes[1] * near
            chances = _chances(weights * np.exp(promise - promise.max()), particles)
            # Evenly spaced picks from one random start: each node's chance is exactly as given.
            picks = np.floor(np.cumsum(chances) + uniform(stream))
            kept = np.flatnonzero(np.diff(picks, prepend=0))
            return nodes[kept], weights[kept] / chances[kept]

        return thin

    def _nodes(self, weights: Weights, narrow: Narrowing) -> Any:
        """A node's weight is the number of paths that lead to it."""
        nodes, total = root(self._tree)[0], 0
        while len(nodes) and not self._stop[0]:
            total += weights.sum()
            nodes, weights = narrow(nodes, weights, _NODE_SLOPES)
            nodes, keys, parents = children(self._tree, nodes, USE_OR_FORBID)
            nodes, _, weights = _merged(nodes, keys, weights[parents])
        return total

    def _winning(self, weights: Weights, narrow: Narrowing) -> Any:
        """A node's weight is the number of pairings that lead to it.

        The solver drops every node that cannot win, so no sample of a winnable deal dies out.
        """
        exact, total = weights.dtype == object, 0
        nodes, keys = root(self._tree)
        while len(nodes) and not self._stop[0]:
            alive = keys >> KEY_SHIFT > 0
            total += weights[~alive].sum()
            faces = as_faces(self._tree, nodes[alive])
            alive[alive] = self._judge.verdicts(faces, NO_LIMIT, self._stop) == WON
            nodes, weights = narrow(nodes[alive], weights[alive], _WINNING_SLOPES)
            nodes, keys, parents = children(self._tree, nodes, EACH_PARTNER)
            siblings = np.bincount(parents)[parents].astype(weights.dtype)
            shares = weights[parents] // siblings if exact else weights[parents] / siblings
            nodes, keys, weights = _merged(nodes, keys, shares)
        return total


def _merged(nodes: Nodes, keys: Keys, weights: Weights) -> tuple[Nodes, Keys, Weights]:
    """Sort nodes by key and join equal neighbours. A clash of keys can only miss a join."""
    if not len(nodes):
        return nodes, keys, weights
    order = np.argsort(keys, kind="stable")
    nodes = nodes[order]
    firsts = np.flatnonzero(np.append(True, (nodes[1:] != nodes[:-1]).any(axis=1)))
    return nodes[firsts], keys[order[firsts]], np.add.reduceat(weights[order], firsts)


def _chances(priorities: NDArray[np.float64], size: int) -> NDArray[np.float64]:
    """Chances that sum to `size`, in proportion to the priorities but at most 1."""
    ascending = np.sort(priorities)
    sums, places = np.cumsum(ascending), size - np.arange(len(ascending))[::-1]
    last_uncertain = np.flatnonzero(ascending * places <= sums)[-1]
    return np.minimum(1, priorities * (places[last_uncertain] / sums[last_uncertain]))
