"""The game-neutral core: tile sets, tazs, evaluators and the leave map."""

from typing import TYPE_CHECKING

from .lazy import lazy_exports

if TYPE_CHECKING:
    from . import leave_kernels
    from .checking import check, terminal_is_worst
    from .comparing import compare
    from .contract import Context, Evaluator
    from .decorating import evaluator
    from .enumerating import all_tazs, count_tazs, sample_tazs, taz_batches
    from .errors import TazlabError
    from .expecting import expected
    from .keeping import keep
    from .leave_map import LeaveMap
    from .ranking import rank
    from .taz import Taz
    from .tile_set import TileSet, load_tile_set
    from .waiting import better, suit_range, wait_count

__all__ = [
    "Context",
    "Evaluator",
    "LeaveMap",
    "Taz",
    "TazlabError",
    "TileSet",
    "all_tazs",
    "better",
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

__getattr__, __dir__ = lazy_exports(__name__)
