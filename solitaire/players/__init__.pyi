from .comparison import Comparison, Difference, compare
from .game import play, rank_moves
from .own import GONE, HIDDEN, View
from .tuning import Tuning, tune

__all__ = [
    "GONE",
    "HIDDEN",
    "Comparison",
    "Difference",
    "Tuning",
    "View",
    "compare",
    "play",
    "rank_moves",
    "tune",
]
