from . import full_game, practice, theory
from .analysis.acceptance import acceptance, discards, improvements
from .analysis.census import census
from .analysis.explanation import explain
from .analysis.shanten import shanten
from .analysis.wait_census import wait_census
from .chances.odds import odds
from .full_game.review.decisions import review_log
from .hand import Hand, parse
from .rules import IMPOSSIBLE
from .scoring.score import score

__all__ = [
    "IMPOSSIBLE",
    "Hand",
    "acceptance",
    "census",
    "discards",
    "explain",
    "full_game",
    "improvements",
    "odds",
    "parse",
    "practice",
    "review_log",
    "score",
    "shanten",
    "theory",
    "wait_census",
]
