"""The chance of being ready, and of winning, within a number of draws."""

from typing import TYPE_CHECKING

from ....framework.lazy import lazy_exports

if TYPE_CHECKING:
    from .asking import odds

__all__ = ["odds"]

__getattr__, __dir__ = lazy_exports(__name__)
