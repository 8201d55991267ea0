"""Solitaire players that cannot peek, and paired comparisons of them."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
    from .comparing import Comparison, Difference, compare
    from .own import View
    from .playing import play
    from .referee import GONE, HIDDEN

__all__ = ["GONE", "HIDDEN", "Comparison", "Difference", "View", "compare", "play"]

__getattr__, __dir__ = lazy_exports(__name__)
