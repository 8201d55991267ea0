from . import analysis, formats, pictures, players, proofs
from .deal import Deal
from .dealing.deals import random_deal, random_deals
from .dealing.rules import Rules
from .env.batch import GameBatch
from .experiments.atlas.places import Ranking
from .experiments.atlas.ranking import rank_layouts
from .experiments.exact import exact_win_rate
from .experiments.graded_deals import graded_deals
from .experiments.reproduction import reproduce
from .experiments.win_rate import win_rate
from .formats import load_layout, read_deal, read_layouts
from .layout import Layout
from .rates import WinRate
from .solver import Solution, solve, winnable

__all__ = [
    "Deal",
    "GameBatch",
    "Layout",
    "Ranking",
    "Rules",
    "Solution",
    "WinRate",
    "analysis",
    "exact_win_rate",
    "formats",
    "graded_deals",
    "load_layout",
    "pictures",
    "players",
    "proofs",
    "random_deal",
    "random_deals",
    "rank_layouts",
    "read_deal",
    "read_layouts",
    "reproduce",
    "solve",
    "win_rate",
    "winnable",
]
