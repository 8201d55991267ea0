"""A hand: concealed tiles, melds and red fives; and the three ways to write one."""

import itertools
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from numpy.typing import ArrayLike

from ...framework.errors import TazlabError, quoted
from ...framework.tiles.notation import MAHJONG_ALIASES
from ...framework.tiles.taz import Counts, Taz, counts_of
from ...framework.tiles.tile_set import FOUR_PLAYER, TileSet

STYLES = ("mpsz", "unicode", "b3")

_SYMBOL_ORDER = ["1z", "2z", "3z", "4z", "7z", "6z", "5z"]
_SYMBOL_ORDER += [f"{rank}{suit}" for suit in "msp" for rank in range(1, 10)]
SYMBOLS = {label: chr(0x1F000 + place) for place, label in enumerate(_SYMBOL_ORDER)}
B3_NAMES = {
    label: name[::-1] if name[0].isdigit() else name
    for name, label in MAHJONG_ALIASES.items()
    if name[0] != "0"
}


@lru_cache(maxsize=64)
def uses_mpsz(tile_set: TileSet) -> bool:
    """Whether every tile of a set is one of the usual 34."""
    return set(tile_set.labels) <= set(FOUR_PLAYER.labels)


class Hand(Taz):
    """A taz of the concealed tiles, which also holds melds and red fives. `parse` makes one."""

    __slots__ = ("_melds", "_red_fives")

    def __init__(
        self,
        tile_set: TileSet,
        tiles: Taz | ArrayLike,
        melds: Iterable[Taz] = (),
        red_fives: Taz | ArrayLike | None = None,
    ) -> None:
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


def trusted_hand(tile_set: TileSet, counts: bytes) -> Hand:
    """A hand with no melds or red fives, from counts that are already checked."""
    hand = Hand.__new__(Hand)
    hand._tile_set, hand._counts, hand._melds, hand._red_fives = tile_set, counts, (), None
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
    kinds, numbers = meld.kinds(), tile_set.numbers
    if len(kinds) in (3, 4) and kinds[0] == kinds[-1]:
        return meld
    suited = len(kinds) == 3 and kinds[2] < len(tile_set.colours) * numbers
    if suited and kinds[0] + 2 == kinds[1] + 1 == kinds[2] and kinds[2] % numbers >= 2:
        return meld
    raise TazlabError(f"the meld {quoted(meld)} is not a run, a triplet or a quad")
