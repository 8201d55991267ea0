"""Layout files of six programs, saved games of two, and plain deals."""

from .reader import load_layout, read_deal, read_game, read_layouts
from .saved.game import Game
from .writer import write_deal, write_layouts

__all__ = [
    "Game",
    "load_layout",
    "read_deal",
    "read_game",
    "read_layouts",
    "write_deal",
    "write_layouts",
]
