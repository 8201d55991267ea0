from .formulas import RULES_OF_THUMB
from .graph import Composition, composition_graph
from .picture import draw_graph
from .scores import score_on_graph, score_on_hands

__all__ = [
    "RULES_OF_THUMB",
    "Composition",
    "composition_graph",
    "draw_graph",
    "score_on_graph",
    "score_on_hands",
]
