"""Exact mahjong evaluators: shanten, acceptance, explanations, the census and odds."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
    from . import full_game, practice, theory
    from .analysis.acceptance import acceptance, discards, improvements
    from .analysis.census import census
    from .analysis.explanation import explain
    from .analysis.shanten import shanten
    from .analysis.wait_census import wait_census
    from .chances import odds
    from .hand import Hand, parse
    from .review.decisions import review_log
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

__getattr__, __dir__ = lazy_exports(__name__)
