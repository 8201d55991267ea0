"""Many hands as one array of counts, read and written without an object for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...framework.errors import TazlabError
from ...framework.io.progress import counted
from ...framework.tiles.dialects import normalized
from ...framework.tiles.notation import MAX_TEXT
from ...framework.tiles.plain_mpsz import read_plain_rows, write_plain_rows
from ...framework.tiles.taz import Counts
from ...framework.tiles.tile_names import LABELS
from ...framework.tiles.tile_numbers import CONVENTIONS, conventions_that_fit, listed_numbers
from ...framework.tiles.tile_set import TileSet
from .hand import Hand, parse, trusted_hand, write

FIRST_ROWS = 1000
"""These settle the convention for tiles as numbers."""
_ROWS_AT_ONCE = 4096  # numpy's scratch arrays then stay in the processor's cache.


@dataclass(frozen=True, eq=False)
class HandList:
    tile_set: TileSet
    counts: Counts
    """A checked row of concealed tiles for each hand."""
    parsed: dict[int, Hand] = field(default_factory=dict)
    """By row, the hands that were read one at a time, and may have melds or red fives."""

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, row: int) -> Hand:
        if row in self.parsed:
            return self.parsed[row]
        return trusted_hand(self.tile_set, self.counts[row].tobytes())

    def __iter__(self) -> Iterator[Hand]:
        return map(self.__getitem__, range(len(self)))

    def part(self, start: int, size: int) -> "HandList":
        rows = range(start, start + size)
        parsed = {row - start: self.parsed[row] for row in rows if row in self.parsed}
        return HandList(self.tile_set, self.counts[start : start + size], parsed)

    def written(self, style: str) -> list[str]:
        if style != "mpsz" or self.tile_set.labels != LABELS:
            return [write(hand, style) for hand in counted(list(self), "hands")]
        texts = [text for rows in _slices(self) for text in write_plain_rows(self.counts[rows])]
        for row, hand in self.parsed.items():
            texts[row] = write(hand, style)
        return texts


def parse_all(texts: Sequence[str], tile_set: TileSet, numbers: str | None = None) -> HandList:
    """As `parse` of each text, with one convention for all numbers. An error names its row."""
    hands = HandList(tile_set, np.zeros((len(texts), tile_set.kinds), np.uint8))
    is_read = np.zeros(len(texts), np.bool_)
    if tile_set.labels == LABELS:
        for rows in _slices(hands):
            counts, is_plain = read_plain_rows(texts[rows])
            hands.counts[rows] = counts
            is_read[rows] = is_plain & (counts <= tile_set.copies).all(axis=1)
    rows = np.flatnonzero(~is_read).tolist()
    shared = numbers or _shared_convention(texts, [row for row in rows if row < FIRST_ROWS])
    for row in counted(rows, "hands"):
        try:
            # A lone number is a tile only if its convention was named.
            hand = parse(texts[row], tile_set, numbers=numbers if texts[row].isdigit() else shared)
        except TazlabError as error:
            raise TazlabError(f"row {row}: {error}") from None
        hands.counts[row], hands.parsed[row] = hand.counts, hand
    return hands


def _shared_convention(texts: Sequence[str], rows: list[int]) -> str | None:
    """The one convention, if any, that fits all the rows which are bare lists of numbers."""
    shared, lists = set(CONVENTIONS), 0
    for row in rows:
        listed = listed_numbers(normalized(texts[row])) if len(texts[row]) <= MAX_TEXT else None
        if not listed or listed[1] or len(listed[0]) < 2:
            continue
        if not (fitting := conventions_that_fit(listed[0])):
            break  # Reading it will say why.
        if shared.isdisjoint(fitting):
            raise TazlabError(
                f"row {row}: these numbers fit {' or '.join(fitting)}, but those above fit "
                f"{' or '.join(sorted(shared))}; a file has one convention"
            )
        shared.intersection_update(fitting)
        lists += 1
    return min(shared) if len(shared) == 1 and lists > 1 else None


def _slices(hands: HandList) -> Iterator[slice]:
    return (slice(at, at + _ROWS_AT_ONCE) for at in range(0, len(hands), _ROWS_AT_ONCE))
