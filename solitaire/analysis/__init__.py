"""Questions beyond the verdict: why a deal is lost, which moves win, and how large its tree is."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
    from ..dealing.rejection import winnable_deal
    from .locks import locking_faces, why_unwinnable
    from .moves import Review, review, winning_moves
    from .tree import TreeSize, tree_size
    from .tree_quantiles import TreeSizes, tree_sizes

__all__ = [
    "Review",
    "TreeSize",
    "TreeSizes",
    "locking_faces",
    "review",
    "tree_size",
    "tree_sizes",
    "why_unwinnable",
    "winnable_deal",
    "winning_moves",
]

__getattr__, __dir__ = lazy_exports(__name__)
