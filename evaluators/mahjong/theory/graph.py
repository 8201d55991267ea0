"""The composition graph: shanten as a shortest path between counts of blocks.

The method is that of the notebook 'Mahjong Math - Evaluating Readiness' by randName.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from types import MappingProxyType
from typing import NamedTuple

from ....framework.errors import TazlabError, quoted
from ....framework.io.display import Tabular


class Composition(NamedTuple):
    """How many blocks of each sort a hand is split into. It prints as c-p-t-f."""

    groups: int
    pairs: int
    protoruns: int
    floaters: int

    @property
    def tiles(self) -> int:
        return 3 * self.groups + 2 * (self.pairs + self.protoruns) + self.floaters

    def __str__(self) -> str:
        return "-".join(map(str, self))


class Draw(NamedTuple):
    """An edge from 13 tiles to 14. Its reverse is a discard."""

    before: Composition
    after: Composition
    name: str


DRAWS = {
    "new floater": (0, 0, 0, 1),
    "floater to pair": (0, 1, 0, -1),
    "floater to protorun": (0, 0, 1, -1),
    "pair to group": (1, -1, 0, 0),
    "protorun to group": (1, 0, -1, 0),
}
TARGETS = {"standard": Composition(4, 1, 0, 0), "seven-pairs": Composition(0, 7, 0, 0)}


@dataclass(frozen=True)
class CompositionGraph(Tabular):
    """Every composition of 13 or 14 tiles, and the draws between them."""

    nodes: tuple[Composition, ...]
    edges: tuple[Draw, ...]

    def shanten(self, target: str = "standard") -> Mapping[Composition, int]:
        """The fewest draws from each node to `standard` or `seven-pairs`, minus 1."""
        if target not in TARGETS:
            raise TazlabError(f"the target is {' or '.join(TARGETS)}, not {quoted(target)}")
        return _shanten(self, TARGETS[target])

    def counts(self, target: str = "standard") -> dict[int, int]:
        """How many nodes have each shanten."""
        return dict(sorted(Counter(self.shanten(target).values()).items()))

    def nearer_seven_pairs(self) -> tuple[Composition, ...]:
        """The nodes that are strictly nearer to seven pairs than to the standard form."""
        standard, pairs = self.shanten("standard"), self.shanten("seven-pairs")
        return tuple(node for node in self.nodes if pairs[node] < standard[node])

    def notebook_nodes(self) -> tuple[Composition, ...]:
        """The nodes that the notebook lists: not ready, not complete, not nearer seven pairs."""
        standard, omitted = self.shanten("standard"), self.nearer_seven_pairs()
        return tuple(node for node in self.nodes if standard[node] > 0 and node not in omitted)

    def _records(self) -> Iterable[object]:
        return self.edges


@cache
def composition_graph() -> CompositionGraph:
    """The graph for hands of 13 and 14 tiles."""
    nodes = tuple(
        Composition(groups, pairs, protoruns, floaters)
        for tiles, groups, pairs, protoruns in product((13, 14), range(5), range(8), range(8))
        if (floaters := tiles - 3 * groups - 2 * (pairs + protoruns)) >= 0
    )
    edges = []
    for before, (name, change) in product(nodes, DRAWS.items()):
        after = Composition(*(count + step for count, step in zip(before, change, strict=True)))
        if before.tiles == 13 and min(after) >= 0:
            edges.append(Draw(before, after, name))
    return CompositionGraph(nodes, tuple(edges))


@cache
def _shanten(graph: CompositionGraph, target: Composition) -> Mapping[Composition, int]:
    import numpy as np
    from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

    number = {node: index for index, node in enumerate(graph.nodes)}
    costs = np.full((len(number), len(number)), np.inf)
    for before, after, _ in graph.edges:
        costs[number[before], number[after]] = 1
        costs[number[after], number[before]] = 0
    # A missing edge must be infinity, since by default scipy would drop the free discards.
    backwards = csgraph_from_dense(costs.T, null_value=np.inf)  # pyright: ignore[reportArgumentType]
    draws = dijkstra(backwards, indices=number[target])
    return MappingProxyType({node: int(draws[number[node]]) - 1 for node in graph.nodes})
