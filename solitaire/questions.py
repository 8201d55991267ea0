"""What all experiments on random deals share: their keywords, and their result files' question."""

from typing import Any

from ..framework.experiments.options import RunOptions
from .dealing.rules import RuleKeywords, Rules
from .layout import Layout


class GameOptions(RunOptions, RuleKeywords, total=False):
    """The rules of the game, and how to run."""


def game_question(experiment: str, layout: Layout, rules: Rules) -> dict[str, Any]:
    return {
        "experiment": f"solitaire {experiment}",
        "title": rules.titled(layout),
        "layout": layout.describe(),
        **rules.describe(layout),
    }
