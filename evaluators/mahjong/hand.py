"""A hand: concealed tiles, melds and red fives; reading one, and writing one."""

import itertools
import operator
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from numpy.typing import ArrayLike

from ...framework.errors import TazlabError, quoted
from ...framework.tiles.mpsz import B3_NAMES, LABELS, RED_FIVES, SYMBOLS
from ...framework.tiles.taz import Counts, Taz, counts_of
from ...framework.tiles.tile_set import FOUR_PLAYER, TileSet, TileSetLike, load_tile_set, read_hand

STYLES = ("mpsz", "unicode", "b3")


@lru_cache(maxsize=64)
def uses_mpsz(tile_set: TileSet) -> bool:
    """Whether every tile of a set is one of the usual 34."""
    return set(tile_set.labels) <= set(LABELS)


class Hand(Taz):
    """A taz of the concealed tiles, which also holds melds and red fives. `parse` makes one."""

    __slots__ = ("_melds", "_red_fives")

    def __init__(
        self,
        tile_set: TileSet,
        tiles: str | Taz | ArrayLike,
        melds: Iterable[Taz] = (),
        red_fives: Taz | ArrayLike | None = None,
    ) -> None:
        if isinstance(tiles, str):
            tiles = written = parse(tiles, tile_set)
            melds = (*written.melds, *melds)
            red_fives = written.red_fives if red_fives is None else red_fives
        super().__init__(tile_set, counts_of(tile_set, tiles))
        self._melds = tuple(_checked_meld(tile_set, meld) for meld in melds)
        reds = None if red_fives is None else Taz(tile_set, counts_of(tile_set, red_fives))
        if reds and not (reds <= self and set(reds) <= {"5m", "5p", "5s"}):
            raise TazlabError(f"{reds} are not fives of {Taz.__str__(self)}, so cannot be red")
        self._red_fives = reds or None
        if self._melds:
            counts_of(tile_set, sum((meld.counts for meld in self._melds), self.counts.astype(int)))

    @property
    def melds(self) -> "tuple[Hand, ...]":
        """The declared runs, triplets and quads, in typed order."""
        return self._melds

    @property
    def red_fives(self) -> Taz:
        """Which of the concealed tiles are red."""
        return self._red_fives or Taz(self.tile_set)

    def melded(self) -> Counts:
        """The counts of all tiles in melds."""
        return sum((meld.counts for meld in self._melds), 0 * self.counts)

    def write(self, style: str = "mpsz") -> str:
        """The hand in `mpsz`, `unicode` or `b3` style. Only mpsz shows red fives."""
        return write(self, style)

    def __str__(self) -> str:
        return self.write()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Taz):
            return NotImplemented
        extras = (other._melds, other._red_fives) if isinstance(other, Hand) else ((), None)
        return Taz.__eq__(self, other) and (self._melds, self._red_fives) == extras

    def __hash__(self) -> int:
        return super().__hash__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Hand, (self.tile_set, self.counts.tolist(), self._melds, self._red_fives)


def parse(text: str, tile_set: TileSetLike | None = None) -> Hand:
    """Read a hand of any size, such as `123m406p11z[777z]`. The default set is four-player."""
    tiles = FOUR_PLAYER if tile_set is None else load_tile_set(tile_set)
    if not isinstance(text, str):
        raise TazlabError(f"a hand to parse must be text, not {type(text).__name__}")
    labels, melds = read_hand(tiles, text)
    return _hand_of(tiles, labels, [_hand_of(tiles, meld, []) for meld in melds])


def _hand_of(tile_set: TileSet, labels: list[str], melds: list[Hand]) -> Hand:
    counts, reds = [0] * tile_set.kinds, [0] * tile_set.kinds
    for label in labels:
        kind = tile_set.kind(label)
        counts[kind] += 1
        reds[kind] += label in RED_FIVES and label != tile_set.labels[kind]
    if melds or any(reds) or any(map(operator.gt, counts, tile_set.copies.tobytes())):
        return Hand(tile_set, counts, melds, reds)
    hand = Hand.__new__(Hand)  # Checking the counts again would take longer than reading them.
    hand._tile_set, hand._counts, hand._melds, hand._red_fives = tile_set, bytes(counts), (), None
    return hand


def write(tiles: Taz, style: str) -> str:
    """A taz or a hand in one of `STYLES`."""
    if style not in STYLES:
        raise TazlabError(f"{quoted(style)} is no style; choose from {', '.join(STYLES)}")
    melds, reds = (tiles._melds, tiles._red_fives) if isinstance(tiles, Hand) else ((), None)
    text, written = _write_concealed(tiles, reds, style), [write(meld, style) for meld in melds]
    if any(" " in meld for meld in written):
        return text + "".join(f" [{meld}]" for meld in written)
    return f"{text}[{' '.join(written)}]" if written else text


def _write_concealed(tiles: Taz, red_fives: Taz | None, style: str) -> str:
    if not uses_mpsz(tiles.tile_set):
        if style != "mpsz":
            raise TazlabError(f"the {tiles.tile_set.name} set has no {style} style")
        return Taz.__str__(tiles)
    labels = list(tiles)
    if style == "unicode":
        return "".join(SYMBOLS[label] for label in labels)
    if style == "b3":
        return " ".join(B3_NAMES[label] for label in labels)
    for five in red_fives or ():
        labels[labels.index(five)] = f"0{five[1]}"
    suits = itertools.groupby(labels, lambda label: label[1])
    return "".join("".join([label[0] for label in run]) + suit for suit, run in suits)


def _checked_meld(tile_set: TileSet, tiles: Taz) -> Hand:
    meld = Hand(tile_set, tiles, (), tiles.red_fives if isinstance(tiles, Hand) else None)
    if meld.is_shunz or (len(meld) in (3, 4) and len(set(meld)) == 1):
        return meld
    raise TazlabError(f"the meld {quoted(meld)} is not a run, a triplet or a quad")
