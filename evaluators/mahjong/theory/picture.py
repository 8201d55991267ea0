"""A picture of the composition graph: one column for each shanten."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean

from ....framework.io.figures import check_plot_path, new_figure, save_figure
from ....framework.io.files import PathLike
from .formulas import Formula
from .graph import TARGETS, Composition, CompositionGraph, composition_graph
from .scores import score_on_graph

_FILLS = {13: "white", 14: "#cfe3f5"}
_NEARER, _LEVEL, _WRONG = "#3b78b0", "#c4c4c4", "#d1410c"
_SWEEPS = 12


def draw_graph(path: PathLike, target: str = "standard", formula: Formula | None = None) -> None:
    """Write the graph as PNG, SVG or PDF, marking the nodes that `formula` gets wrong."""
    check_plot_path(path)
    from matplotlib.collections import LineCollection
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    graph = composition_graph()
    shanten = graph.shanten(target)
    misses = () if formula is None else score_on_graph(formula).misses
    wrong = {miss.composition for miss in misses}
    places = _places(graph, shanten)
    figure = new_figure(12.5, 7.5)
    axes = figure.subplots()
    for nearer, colour in ((False, _LEVEL), (True, _NEARER)):
        lines = [
            (places[before], places[after])
            for before, after, _ in graph.edges
            if (shanten[after] < shanten[before]) == nearer
        ]
        axes.add_collection(LineCollection(lines, colors=colour, linewidths=0.6))
    for node, (x, y) in places.items():
        edge, width = (_WRONG, 1.6) if node in wrong else ("#555555", 0.5)
        box = {"boxstyle": "round,pad=0.2", "fc": _FILLS[node.tiles], "ec": edge, "lw": width}
        axes.text(x, y, str(node), ha="center", va="center", size=7.5, bbox=box)
    columns = sorted(set(shanten.values()))
    for column in columns[1::2]:
        axes.axvspan(column - 0.5, column + 0.5, color="#ececec", zorder=0)
    axes.set(xticks=columns, yticks=[], xlim=(columns[-1] + 0.6, columns[0] - 0.6))
    axes.set(ylim=(0, 1), xlabel=f"shanten towards {TARGETS[target]}")
    axes.set_title("Compositions: groups, pairs, protoruns, floaters")
    axes.spines[["left", "right", "top"]].set_visible(False)
    key = [
        *(Patch(fc=fill, ec="#555555", label=f"{tiles} tiles") for tiles, fill in _FILLS.items()),
        Line2D([], [], color=_NEARER, label="a draw that lowers shanten"),
        Line2D([], [], color=_LEVEL, label="any other draw"),
    ]
    if formula is not None:
        label = f"the formula is wrong for the standard form ({len(wrong)})"
        key.append(Patch(fc="white", ec=_WRONG, lw=1.6, label=label))
    figure.legend(
        handles=key, loc="outside lower center", ncols=len(key), frameon=False, fontsize=9
    )
    save_figure(figure, path)


def _places(
    graph: CompositionGraph, shanten: Mapping[Composition, int]
) -> dict[Composition, tuple[float, float]]:
    """Each node near the mean height of its neighbours, which keeps crossings few."""
    neighbours, columns = defaultdict(list), defaultdict(list)
    for before, after, _ in graph.edges:
        neighbours[before].append(after)
        neighbours[after].append(before)
    for node in graph.nodes:
        columns[shanten[node] + (0.24 if node.tiles == 14 else -0.24)].append(node)
    heights = {node: (node.pairs - node.protoruns) / 14 + 0.5 for node in graph.nodes}
    for _ in range(_SWEEPS):
        for nodes in columns.values():
            nodes.sort(key=lambda node: fmean(heights[other] for other in neighbours[node]))
            heights.update({node: (at + 0.5) / len(nodes) for at, node in enumerate(nodes)})
    return {node: (x, heights[node]) for x, nodes in columns.items() for node in nodes}
