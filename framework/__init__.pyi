from . import leave_kernels
from .analysis.claims import check, terminal_is_worst
from .analysis.comparison import compare
from .analysis.distribution import census
from .analysis.keep import keep
from .analysis.ranking import rank
from .errors import TazlabError
from .evaluation.evaluator import Context, Evaluator
from .evaluation.expectation import expected
from .evaluation.function import evaluator
from .evaluation.leave_map import LeaveMap
from .tiles.enumeration import all_tazs, count_tazs, sample_tazs, taz_batches
from .tiles.taz import Taz
from .tiles.tile_set import TileSet, load_tile_set
from .tiles.wait import better, suit_range, wait_count

__all__ = [
    "Context",
    "Evaluator",
    "LeaveMap",
    "Taz",
    "TazlabError",
    "TileSet",
    "all_tazs",
    "better",
    "census",
    "check",
    "compare",
    "count_tazs",
    "evaluator",
    "expected",
    "keep",
    "leave_kernels",
    "load_tile_set",
    "rank",
    "sample_tazs",
    "suit_range",
    "taz_batches",
    "terminal_is_worst",
    "wait_count",
]
