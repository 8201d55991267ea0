"""Mahjong hands, their discards, explanations and rules, as the commands print them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple

from ...framework.errors import plural

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ...evaluators.mahjong.analysis.acceptance import Improvement
    from ...evaluators.mahjong.analysis.explanation import Explanation, Split
    from ...evaluators.mahjong.hand_list import HandList
    from ...evaluators.mahjong.rules import Rules
    from ...framework.tiles.taz import Taz
    from ...framework.tiles.tile_set import TileSet


class Choices(NamedTuple):
    """Columns with an entry for each discard, or for a hand that has none to make."""

    hands: list[str]
    discards: list[str | None]
    shanten: "NDArray[np.int8]"
    copies: list[int]
    accepted: "NDArray[np.bool_]"
    """A row of kinds for each entry."""
    improvements: "Sequence[Sequence[Improvement]] | None"


class Writer:
    """Writes the tiles of one set in one style; results become JSON values."""

    def __init__(self, tile_set: "TileSet", style: str) -> None:
        from ...evaluators.mahjong import hand

        self._write, self._parse = hand.write, hand.parse
        self._tile_set, self._style = tile_set, style
        self.tiles([])  # Refuses a bad style before any work is done.
        self.tile = cache(self._tile)

    def __call__(self, tiles: "Taz") -> str:
        return self._write(tiles, self._style)

    def text(self, text: str) -> str:
        return self(self._parse(text, self._tile_set))

    def tiles(self, labels: Iterable[str]) -> str:
        return self.text(" ".join(labels))

    def _tile(self, label: str | None) -> str | None:
        return label if label is None or self._style == "mpsz" else self.tiles([label])

    def hands(self, hands: "HandList") -> list[str]:
        return hands.written(self._style)

    def choices(self, choices: Choices) -> Iterator[dict[str, Any]]:
        from ...evaluators.mahjong.rules import or_none

        hands, discards, shanten, copies, accepted, wider = choices
        values, rows = map(or_none, shanten.tolist()), accepted.tolist()
        for at, value in enumerate(values):
            labels = compress(self._tile_set.labels, rows[at])
            entry = {"hand": hands[at]} | self._acceptance(discards[at], value, labels, copies[at])
            if wider is not None:
                entry["improvements"] = list(map(self._improvement, wider[at]))
            yield entry

    def choice_columns(self, choices: Choices) -> list[Sequence[int | str]]:
        from ...evaluators.mahjong.hand_list import HandList

        hands, discards, shanten, copies, accepted, wider = choices
        kinds = self.hands(HandList(self._tile_set, accepted.view("u1")))
        tiles = [self.tile(discard) or "-" for discard in discards]
        columns = [hands, tiles, shanten_cells(shanten), copies, [text or "-" for text in kinds]]
        if wider is not None:
            columns.append([sum(each.copies for each in draws) for draws in wider])
            columns.append([self.tiles(each.draw for each in draws) for draws in wider])
        return columns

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


def shanten_cells(values: "NDArray[np.int8]") -> list[int | str]:
    from ...evaluators.mahjong.rules import IMPOSSIBLE

    cells = values.astype(object)
    cells[values == IMPOSSIBLE] = shanten_cell(None)
    return cells.tolist()


def rules_line(rules: "Rules", seen: str | None = None, melds: bool = True) -> str:
    parts = [f"{rules.tile_set.name} set", ", ".join(rules.forms)]
    parts += [f"{rules.groups} groups"] * (rules.groups is not None)
    parts += [rules.meld_rule if seen is None else "accurate, given the tiles seen"] * melds
    return f"rules: {'; '.join(parts)}"
