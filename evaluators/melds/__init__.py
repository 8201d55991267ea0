"""Meld games, such as gin rummy and Rummikub: best splits, deadwood, distances and counts."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
    from .counts import count
    from .evaluators import evaluator
    from .measures import deadwood, distance, draws
    from .melding import Melding, load_melding
    from .splits import best

__all__ = ["Melding", "best", "count", "deadwood", "distance", "draws", "evaluator", "load_melding"]

__getattr__, __dir__ = lazy_exports(__name__)
