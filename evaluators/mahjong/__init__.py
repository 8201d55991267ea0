"""Exact mahjong evaluators: shanten, acceptance, explanations, the census and odds."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
    from . import practice, theory
    from .accepting import acceptance, discards, improvements
    from .chances import odds
    from .counting import census
    from .explaining import explain
    from .hand import Hand
    from .measuring import shanten
    from .notation import parse
    from .one_suit import wait_census
    from .rules import IMPOSSIBLE

__all__ = [
    "IMPOSSIBLE",
    "Hand",
    "acceptance",
    "census",
    "discards",
    "explain",
    "improvements",
    "odds",
    "parse",
    "practice",
    "shanten",
    "theory",
    "wait_census",
]

__getattr__, __dir__ = lazy_exports(__name__)
