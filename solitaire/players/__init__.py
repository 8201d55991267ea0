"""Solitaire players that cannot peek, and paired comparisons of them."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
    from ..deal import GONE
    from ..env.referee import HIDDEN
    from ..experiments.comparison import Comparison, Difference, compare
    from ..experiments.tuning import Tuning, tune
    from .game import play
    from .own import View

__all__ = [
    "GONE",
    "HIDDEN",
    "Comparison",
    "Difference",
    "Tuning",
    "View",
    "compare",
    "play",
    "tune",
]

__getattr__, __dir__ = lazy_exports(__name__)
