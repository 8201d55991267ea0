from . import leaves, mahjong, melds
from .registry import find_evaluator

__all__ = ["find_evaluator", "leaves", "mahjong", "melds"]
