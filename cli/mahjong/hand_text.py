"""Hands, explanations and rules as the commands print them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ...evaluators.mahjong.analysis.acceptance import Acceptance, Improvement
    from ...evaluators.mahjong.analysis.explanation import Explanation
    from ...evaluators.mahjong.rules import Rules
    from ...framework.tiles.taz import Taz
    from ...framework.tiles.tile_set import TileSet


class Writer:
    """Writes the tiles of one set in one style; results become JSON values."""

    def __init__(self, tile_set: "TileSet", style: str) -> None:
        from ...evaluators.mahjong import hand

        self._write, self._parse = hand.write, hand.parse
        self._tile_set, self._style = tile_set, style
        self.tiles([])  # Refuses a bad style before any work is done.

    def __call__(self, tiles: "Taz") -> str:
        return self._write(tiles, self._style)

    def text(self, text: str) -> str:
        return self(self._parse(text, self._tile_set))

    def tiles(self, labels: Iterable[str]) -> str:
        return self.text(" ".join(labels))

    def tile(self, label: str | None) -> str | None:
        return label if label is None or self._style == "mpsz" else self.tiles([label])

    def acceptance(self, found: "Acceptance", discard: str | None) -> dict[str, Any]:
        return {
            "discard": self.tile(discard),
            "shanten": found.shanten,
            "accepted": [self.tile(label) for label in found.accepted],
            "count": found.count,
        }

    def improvement(self, found: "Improvement") -> dict[str, Any]:
        draw = {"draw": self.tile(found.draw), "copies": found.copies}
        return draw | self.acceptance(found, found.discard)

    def explanation(self, found: "Explanation") -> dict[str, Any]:
        splits = [
            {
                "form": split.form,
                "groups": [self(piece) for piece in split.groups],
                "pairs": [self(piece) for piece in split.pairs],
                "protoruns": [self(piece) for piece in split.protoruns],
                "floaters": self(split.floaters),
            }
            for split in found.splits
        ]
        waits = [
            vars(wait)
            | {"tile": self.tile(wait.tile), "discard": self.tile(wait.discard)}
            | {"piece": self(wait.piece)}
            for wait in found.waits
        ]
        return {"splits": splits, "waits": waits}


def shanten_words(shanten: int | None) -> str:
    if shanten is None:
        return "impossible: no winning hand can be made"
    return f"shanten {shanten}" + {-1: " (complete)", 0: " (ready)"}.get(shanten, "")


def shanten_cell(shanten: int | None) -> int | str:
    return "impossible" if shanten is None else shanten


def rules_line(rules: "Rules", seen: str | None = None, melds: bool = True) -> str:
    parts = [f"{rules.tile_set.name} set", ", ".join(rules.forms)]
    parts += [f"{rules.groups} groups"] * (rules.groups is not None)
    parts += [rules.meld_rule if seen is None else "accurate, given the tiles seen"] * melds
    return f"rules: {'; '.join(parts)}"
