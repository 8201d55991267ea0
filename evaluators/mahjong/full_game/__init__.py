"""Four-player riichi with calls, dora and scores, on the engine of the extra `riichi`."""

from typing import TYPE_CHECKING

from ....framework.lazy import lazy_exports

if TYPE_CHECKING:
    from .simulation import simulate
    from .view import View

__all__ = ["View", "simulate"]

__getattr__, __dir__ = lazy_exports(__name__)
