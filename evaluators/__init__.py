"""Evaluators: each puts a value on a taz."""

from typing import TYPE_CHECKING

from ..framework.lazy import lazy_exports

if TYPE_CHECKING:
    from . import leaves, mahjong, melds
    from .registry import find_evaluator

__all__ = ["find_evaluator", "leaves", "mahjong", "melds"]

__getattr__, __dir__ = lazy_exports(__name__)
