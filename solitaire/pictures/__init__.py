"""Pictures of layouts and deals, and pages that step through a solution."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
    from .page import solution_page
    from .picture import Picture, draw

__all__ = ["Picture", "draw", "solution_page"]

__getattr__, __dir__ = lazy_exports(__name__)
