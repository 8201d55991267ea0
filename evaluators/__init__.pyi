from . import leaves, mahjong, melds
from .games import find_game
from .registry import find_evaluator

__all__ = ["find_evaluator", "find_game", "leaves", "mahjong", "melds"]
