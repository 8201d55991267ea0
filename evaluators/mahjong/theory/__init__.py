"""The composition graph, and rules of thumb for shanten scored against it and on real hands."""

from typing import TYPE_CHECKING

from ....framework.lazy import lazy_exports

if TYPE_CHECKING:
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

__getattr__, __dir__ = lazy_exports(__name__)
