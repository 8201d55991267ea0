"""The game-neutral core: tile sets, tazs, evaluators and the leave map."""

from typing import TYPE_CHECKING

from .lazy import lazy_exports

if TYPE_CHECKING:
    from .contract import Context, Evaluator
    from .decorating import evaluator
    from .errors import TazlabError
    from .taz import Taz
    from .tile_set import TileSet, load_tile_set
    from .waiting import better, suit_range, wait_count

__all__ = [
    "Context",
    "Evaluator",
    "Taz",
    "TazlabError",
    "TileSet",
    "better",
    "evaluator",
    "load_tile_set",
    "suit_range",
    "wait_count",
]

__getattr__, __dir__ = lazy_exports(__name__)
