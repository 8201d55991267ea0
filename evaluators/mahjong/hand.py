"""A mahjong hand: concealed tiles, melds and red fives; reading one, and writing one."""

import itertools
import operator
from collections.abc import Iterable, Sequence
from functools import lru_cache
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...framework.errors import TazlabError, quoted
from ...framework.tiles.dialects import marked_melds
from ...framework.tiles.notation import Reading, joined
from ...framework.tiles.plain_mpsz import read_plain, write_plain
from ...framework.tiles.taz import Counts, Taz, counts_of, listed_tazs, trusted
from ...framework.tiles.tile_names import B3_NAMES, LABELS, RED_FIVES, SYMBOLS
from ...framework.tiles.tile_numbers import check_convention, numbered_labels
from ...framework.tiles.tile_set import (
    FOUR_PLAYER,
    TileSet,
    TileSetLike,
    listed_tiles,
    load_tile_set,
    read_hand,
)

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
        tile_set = load_tile_set(tile_set)
        text = tiles if isinstance(tiles, str) else listed_tiles(tile_set, tiles)
        if text is not None:
            tiles = written = parse(text, tile_set)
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
        return type(self), (self.tile_set, self.counts.tolist(), self._melds, self._red_fives)


class ClosedQuad(Hand):
    """A meld that was written as a closed quad. Only scoring tells it from any other."""

    __slots__ = ()


class CalledQuad(Hand):
    """A meld that was written as a quad with a called tile, so that riichi cannot close it."""

    __slots__ = ()


def parse(
    text: str | Sequence[str] | Sequence[int],
    tile_set: TileSetLike | None = None,
    *,
    numbers: str | None = None,
) -> Hand:
    """Read a hand of any size, such as `123m406p11z[777z]`, or a list of its tiles.

    The default set is four-player. `numbers` says whether tiles given as numbers are Tenhou's
    `ids`, `kinds`, or tenhou.net/6's `codes`; without it, they must fit only one.
    """
    tiles = FOUR_PLAYER if tile_set is None else load_tile_set(tile_set)
    check_convention(numbers)
    if isinstance(text, str) and (hand := _plain_hand(tiles, text)) is not None:
        return hand
    labels, melds = _reading(tiles, text, numbers)
    declared = [_hand_of(tiles, meld, []) for meld in melds]
    if any(len(meld) == 4 for meld in declared):
        for part in [text] if isinstance(text, str) else text:
            declared = _with_marked_quads(tiles, str(part), declared)
    return _hand_of(tiles, labels, declared)


def as_hand(tiles: Any, tile_set: TileSet) -> Hand:
    """One hand from whatever names one. A taz brings its own set."""
    if isinstance(tiles, Taz):
        return tiles if isinstance(tiles, Hand) else Hand(tiles.tile_set, tiles)
    if (listed := listed_tazs(tiles)) is not None:
        return parse([str(part) for part in listed], tile_set)
    return Hand(tile_set, tiles)


def _reading(tile_set: TileSet, text: Any, convention: str | None) -> Reading:
    if isinstance(text, str):
        return read_hand(tile_set, text, convention)
    items = text.tolist() if hasattr(text, "tolist") else text
    if isinstance(items, list | tuple):
        if all(isinstance(item, str) for item in items):
            return joined(read_hand(tile_set, item, convention) for item in items)
        if all(isinstance(item, Integral) for item in items):
            return Reading(numbered_labels(items, convention), [])
    raise TazlabError(f"a hand to parse must be text or a list of tiles, not {quoted(text)}")


def _with_marked_quads(tile_set: TileSet, text: str, melds: list[Hand]) -> list[Hand]:
    for sort, pieces in zip((ClosedQuad, CalledQuad), marked_melds(text), strict=True):
        for piece in pieces:
            for labels in read_hand(tile_set, f"[{piece}]").melds:
                quad = sort(tile_set, " ".join(labels))
                melds = [quad if len(meld) == 4 and meld == quad else meld for meld in melds]
    return melds


def _hand_of(tile_set: TileSet, labels: list[str], melds: list[Hand]) -> Hand:
    counts, reds = [0] * tile_set.kinds, [0] * tile_set.kinds
    for label in labels:
        kind = tile_set.kind(label)
        counts[kind] += 1
        reds[kind] += label in RED_FIVES and label != tile_set.labels[kind]
    if melds or any(reds) or any(map(operator.gt, counts, tile_set.copies.tobytes())):
        return Hand(tile_set, counts, melds, reds)
    return trusted_hand(tile_set, bytes(counts))


def _plain_hand(tile_set: TileSet, text: str) -> Hand | None:
    """The hand of text that is plain and right. With None, the usual way names any error."""
    if tile_set.labels != LABELS or (plain := read_plain(text)) is None:
        return None
    counts, reds, words = plain
    hand, total = trusted_hand(tile_set, counts), counts
    if reds:
        hand._red_fives = trusted(tile_set, np.frombuffer(reds, np.uint8))
    if words:
        try:
            hand._melds = tuple(_plain_meld(tile_set, tile_set.name, word) for word in words)
        except TazlabError:
            return None
        total = map(sum, zip(counts, *(meld._counts for meld in hand._melds), strict=True))
    return None if any(map(operator.gt, total, tile_set.copies.tobytes())) else hand


@lru_cache(maxsize=1024)
def _plain_meld(tile_set: TileSet, name: str, word: str) -> Hand:
    """The name keeps apart sets that are otherwise equal."""
    return _checked_meld(tile_set, parse(word, tile_set))


def trusted_hand(tile_set: TileSet, counts: bytes) -> Hand:
    """A hand of counts that are already checked."""
    hand = Hand.__new__(Hand)
    hand._tile_set, hand._counts, hand._melds, hand._red_fives = tile_set, counts, (), None
    return hand


def write(tiles: Taz, style: str) -> str:
    """A taz or a hand in one of `STYLES`."""
    if style not in STYLES:
        raise TazlabError(f"{quoted(style)} is no style; choose from {', '.join(STYLES)}")
    melds, reds = (tiles._melds, tiles._red_fives) if isinstance(tiles, Hand) else ((), None)
    text = _write_concealed(tiles, reds, style)
    if not melds:
        return text
    written = [write(meld, style) for meld in melds]
    if any(" " in meld for meld in written):
        return text + "".join(f" [{meld}]" for meld in written)
    return f"{text}[{' '.join(written)}]"


def _write_concealed(tiles: Taz, red_fives: Taz | None, style: str) -> str:
    if style == "mpsz" and red_fives is None and tiles.tile_set.labels == LABELS:
        return write_plain(tiles._counts)
    if not uses_mpsz(tiles.tile_set):
        if style != "mpsz":
            raise TazlabError(f"the {tiles.tile_set.name} set has no {style} style")
        return Taz.__str__(tiles)
    labels = list(tiles)
    if style == "unicode":
        return "".join(SYMBOLS[label] for label in labels)
    if style == "b3":
        return " ".join(B3_NAMES[label] for label in labels)
    return grouped_by_suit(with_red_fives(labels, red_fives or ()))


def with_red_fives(labels: Iterable[str], red_fives: Iterable[str]) -> list[str]:
    """The labels, with the rank 0 for each five that is red."""
    marked = list(labels)
    for five in red_fives:
        marked[marked.index(five)] = f"0{five[1]}"
    return marked


def grouped_by_suit(labels: Iterable[str]) -> str:
    suits = itertools.groupby(labels, lambda label: label[1])
    return "".join("".join([label[0] for label in run]) + suit for suit, run in suits)


def _checked_meld(tile_set: TileSet, tiles: Taz) -> Hand:
    sort = type(tiles) if isinstance(tiles, Hand) else Hand
    meld = sort(tile_set, tiles, (), tiles.red_fives if isinstance(tiles, Hand) else None)
    if meld.is_shunz or (len(meld) in (3, 4) and len(set(meld)) == 1):
        return meld
    raise TazlabError(f"the meld {quoted(meld)} is not a run, a triplet or a quad")
