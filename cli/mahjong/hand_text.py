"""Hands, explanations and rules as the commands print them."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple

from ...framework.errors import plural

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ...evaluators.mahjong.analysis.acceptance import Improvement
    from ...evaluators.mahjong.analysis.explanation import Explanation, Split
    from ...evaluators.mahjong.rules import Rules
    from ...framework.tiles.taz import Taz
    from ...framework.tiles.tile_set import TileSet


class Choice(NamedTuple):
    """A discard, if the hand has one to make, and what the hand then accepts."""

    hand: str
    discard: str | None
    shanten: int | None
    copies: int
    accepted: bytes
    """A 0 or 1 for each kind."""
    improvements: "list[Improvement] | None"


class Writer:
    """Writes the tiles of one set in one style; results become JSON values."""

    def __init__(self, tile_set: "TileSet", style: str) -> None:
        from ...evaluators.mahjong import hand

        self._write, self._parse, self._taz = hand.write, hand.parse, hand.trusted_hand
        self._tile_set, self._style = tile_set, style
        self.tiles([])  # Refuses a bad style before any work is done.
        self.tile, self._kinds = cache(self._tile), lru_cache(1 << 16)(self._kinds_text)

    def __call__(self, tiles: "Taz") -> str:
        return self._write(tiles, self._style)

    def text(self, text: str) -> str:
        return self(self._parse(text, self._tile_set))

    def tiles(self, labels: Iterable[str]) -> str:
        return self.text(" ".join(labels))

    def _tile(self, label: str | None) -> str | None:
        return label if label is None or self._style == "mpsz" else self.tiles([label])

    def _kinds_text(self, kinds: bytes) -> str:
        return self(self._taz(self._tile_set, kinds))

    def choice(self, choice: Choice) -> dict[str, Any]:
        accepted = compress(self._tile_set.labels, choice.accepted)
        entry = {"hand": choice.hand}
        entry |= self._acceptance(choice.discard, choice.shanten, accepted, choice.copies)
        if choice.improvements is None:
            return entry
        return entry | {"improvements": list(map(self._improvement, choice.improvements))}

    def choice_cells(self, choice: Choice) -> tuple[object, ...]:
        hand, discard, shanten, copies, accepted, wider = choice
        tile, tiles = self.tile(discard) or "-", self._kinds(accepted) or "-"
        cells = hand, tile, shanten_cell(shanten), copies, tiles
        if wider is None:
            return cells
        return *cells, sum(each.copies for each in wider), self.tiles(each.draw for each in wider)

    def _acceptance(
        self, discard: str | None, shanten: int | None, accepted: Iterable[str], copies: int
    ) -> dict[str, Any]:
        tile, tiles = self.tile(discard), list(map(self.tile, accepted))
        return {"discard": tile, "shanten": shanten, "accepted": tiles, "count": copies}

    def _improvement(self, found: "Improvement") -> dict[str, Any]:
        draw = {"draw": self.tile(found.draw), "copies": found.copies}
        return draw | self._acceptance(found.discard, found.shanten, found.accepted, found.count)

    def _split(self, split: "Split") -> dict[str, Any]:
        return {
            "form": split.form,
            "groups": [self(piece) for piece in split.groups],
            "pairs": [self(piece) for piece in split.pairs],
            "protoruns": [self(piece) for piece in split.protoruns],
            "floaters": self(split.floaters),
            **({} if split.lacking is None else {"lacking": self(split.lacking)}),
        }

    def explanation(self, found: "Explanation", worse: bool) -> dict[str, Any]:
        waits = [
            vars(wait)
            | {"tile": self.tile(wait.tile), "discard": self.tile(wait.discard)}
            | {"piece": self(wait.piece)}
            for wait in found.waits
        ]
        others = {"worse_splits": list(map(self._split, found.worse_splits))} if worse else {}
        return {"splits": list(map(self._split, found.splits)), **others, "waits": waits}


def with_wilds(hand: str, wilds: int) -> str:
    return " and ".join(filter(None, (hand, plural(wilds, "wild") if wilds else "")))


def shanten_words(shanten: int | None) -> str:
    if shanten is None:
        return "impossible: no winning hand can be made"
    return f"shanten {shanten}" + {-1: " (complete)", 0: " (ready)"}.get(shanten, "")


def shanten_cell(shanten: int | None) -> int | str:
    return "impossible" if shanten is None else shanten


def shanten_cells(values: "NDArray[np.int8]") -> Iterable[str]:
    from ...evaluators.mahjong.analysis.shanten import or_none

    return map(cache(lambda value: str(shanten_cell(or_none(value)))), values.tolist())


def rules_line(rules: "Rules", seen: str | None = None, melds: bool = True) -> str:
    parts = [f"{rules.tile_set.name} set", ", ".join(rules.forms)]
    parts += [f"{rules.groups} groups"] * (rules.groups is not None)
    parts += [rules.meld_rule if seen is None else "accurate, given the tiles seen"] * melds
    return f"rules: {'; '.join(parts)}"
