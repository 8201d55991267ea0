"""The game-neutral core: tile sets, tazs, evaluators and the leave map."""

from typing import TYPE_CHECKING

from .lazy import lazy_exports

if TYPE_CHECKING:
    from .contract import Context, Evaluator
    from .errors import TazlabError
    from .taz import Taz
    from .tile_set import TileSet

__all__ = ["Context", "Evaluator", "Taz", "TazlabError", "TileSet"]

__getattr__, __dir__ = lazy_exports(__name__)
