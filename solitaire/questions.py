"""What all experiments on random deals share: their keywords, and their result files' question."""

from typing import Any

from ..framework.experiments.options import RunOptions
from .deal import Faces
from .dealing.rules import RuleKeywords, Rules
from .layout import Layout


class GameOptions(RunOptions, RuleKeywords, total=False):
    """The rules of the game, and how to run."""


def inputs_of(layout: Layout, faces: Faces | None = None) -> dict[str, Any]:
    """What a question otherwise knows only by a hash. Text keeps a file of many layouts small."""
    positions = ";".join(f"{x} {y} {z}" for x, y, z in layout.positions.tolist())
    dealt = {} if faces is None else {"faces": " ".join(map(str, faces.tolist()))}
    return {"name": layout.name, "positions": positions, **dealt}


def game_question(experiment: str, layout: Layout, rules: Rules, **inputs: Any) -> dict[str, Any]:
    """`inputs` are whatever else it takes to run the experiment again."""
    tiles = {} if rules.tiles is None else {"tiles": rules.tiles.name or "own"}
    return {
        "experiment": f"solitaire {experiment}",
        "title": rules.titled(layout),
        "layout": layout.describe(),
        **rules.describe(layout),
        "inputs": {**inputs_of(layout, rules.only_deal), **tiles, **inputs},
    }
