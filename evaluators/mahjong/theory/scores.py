"""How often a shanten formula is right: on the composition graph, and on every real hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ....framework.io.display import Tabular, keyed
from ....framework.tiles.tile_set import FOUR_PLAYER
from ..hand import Hand
from ..rules import STANDARD, checked_form
from .formulas import Formula, formula_values
from .graph import Composition, composition_graph
from .shapes import Shape, composition_bit, hand_shapes
from .special_forms import FormMiss, errors_in_form


class Miss(NamedTuple):
    """A node where a formula differs from the graph."""

    composition: Composition
    formula: int
    graph: int


@dataclass(frozen=True)
class GraphScore(Tabular):
    nodes: int
    wrong: int
    wrong_by_tiles: dict[int, int]
    notebook_nodes: int
    notebook_wrong: int
    errors: dict[int, int]
    """How many nodes have each value of the formula minus the graph."""
    misses: tuple[Miss, ...]
    """Smallest first: fewest tiles, then fewest blocks other than floaters."""

    def _records(self) -> Iterable[object]:
        return ({"error": error, "compositions": count} for error, count in self.errors.items())


class Counterexample(NamedTuple):
    """Concealed tiles that a formula gets wrong, and the composition that it goes by."""

    hand: str
    tiles: int
    composition: Composition
    formula: int
    graph: int
    exact: int


@dataclass(frozen=True)
class SizeScore:
    """Exact counts over all physical hands with one number of concealed tiles."""

    hands: int
    wrong: int
    errors: dict[int, int]
    """How many hands have each value of the formula minus exact shanten."""
    first: Counterexample | FormMiss | None


@dataclass(frozen=True)
class HandScore(Tabular):
    sizes: dict[int, SizeScore]
    smallest: Counterexample | FormMiss | None
    """The fewest concealed tiles, and then the lowest tiles."""
    smallest_where_graph_is_right: Counterexample | None
    """The same, among the hands where the four-copy limit is not to blame."""

    def _records(self) -> Iterable[object]:
        return keyed("tiles", self.sizes)


def score_on_graph(formula: Formula) -> GraphScore:
    """Compare a formula with the distances to four groups and a pair."""
    graph, values = composition_graph(), formula_values(formula)
    truth, listed = graph.shanten(), graph.notebook_nodes()
    wrong = [node for node in graph.nodes if values[node] != truth[node]]
    wrong.sort(key=lambda node: (node.tiles, sum(node[:3]), node))
    return GraphScore(
        nodes=len(graph.nodes),
        wrong=len(wrong),
        wrong_by_tiles={size: sum(node.tiles == size for node in wrong) for size in (13, 14)},
        notebook_nodes=len(listed),
        notebook_wrong=sum(node in listed for node in wrong),
        errors=dict(sorted(Counter(values[node] - truth[node] for node in truth).items())),
        misses=tuple(Miss(node, values[node], truth[node]) for node in wrong),
    )


def score_on_hands(formula: Formula, form: str = STANDARD) -> HandScore:
    """Compare a formula with exact shanten in one form on every four-player hand.

    A hand takes the formula's lowest value over all its splits. One of under 13 tiles has
    melded the groups that it lacks.

    A formula for `seven-pairs` or `thirteen-orphans` counts the kinds that are held at all, k;
    twice or more, p; just three times, t; and four times, q. For thirteen orphans it counts only
    terminals and honours. Its counterexamples are of the commonest sort.
    """
    if (form := checked_form(form)) != STANDARD:
        sizes = {size: _size_score(*errors_in_form(formula, form, size)) for size in (13, 14)}
        return HandScore(sizes, sizes[13].first or sizes[14].first, None)
    by_formula, by_graph = _Lowest(formula_values(formula)), _Lowest(composition_graph().shanten())

    def counterexample(shape: Shape) -> Counterexample:
        value = by_formula.value(shape)
        hand = str(Hand(FOUR_PLAYER, shape.first))
        node = by_formula.composition(shape, value)
        return Counterexample(hand, shape.tiles, node, value, by_graph.value(shape), shape.shanten)

    errors: defaultdict[int, Counter[int]] = defaultdict(Counter)
    firsts: dict[int, Counterexample] = {}
    own_fault = None
    for shape in hand_shapes():
        error = by_formula.value(shape) - shape.shanten
        errors[shape.tiles][error] += shape.hands
        if error and shape.tiles not in firsts:
            firsts[shape.tiles] = counterexample(shape)
        if error and not own_fault and by_graph.value(shape) == shape.shanten:
            own_fault = counterexample(shape)
    sizes = {size: _size_score(tally, firsts.get(size)) for size, tally in errors.items()}
    return HandScore(sizes, next(iter(firsts.values()), None), own_fault)


def _size_score(errors: Counter[int], first: Counterexample | FormMiss | None) -> SizeScore:
    hands = errors.total()
    return SizeScore(hands, hands - errors[0], dict(sorted(errors.items())), first)


class _Lowest:
    """The lowest value among the compositions of a shape."""

    def __init__(self, values: Mapping[Composition, int]) -> None:
        self._values = values
        self._levels: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for node in sorted(values, key=values.__getitem__):
            for tiles in range(node.tiles, 0, -3):
                self._levels[tiles][values[node]] |= composition_bit(node, tiles)

    def value(self, shape: Shape) -> int:
        levels = self._levels[shape.tiles].items()
        return next(value for value, bits in levels if bits & shape.compositions)

    def composition(self, shape: Shape, value: int) -> Composition:
        nodes = (node for node, its_value in self._values.items() if its_value == value)
        return max(n for n in nodes if composition_bit(n, shape.tiles) & shape.compositions)
