from .locks import locking_faces, why_unwinnable
from .moves import Review, review, winning_moves
from .rejection_sampling import winnable_deal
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
