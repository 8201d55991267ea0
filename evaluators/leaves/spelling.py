"""Leaves as byte strings: one byte a tile, its id plus 1, ascending.

numpy pads such strings with zeros, and sorts and searches them in the order of a KLV file.
"""

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.tiles.taz import Counts
from .alphabet import Alphabet, normalized

Spelled = NDArray[np.bytes_]
Grid = NDArray[np.uint8]
FULL_RACK = 7
MAX_LEAVE = 20

_PRIVATE = 0xF0000  # Code points from here stand for tiles of several letters.
_UNKNOWN = 255


def to_grid(spelled: Spelled) -> Grid:
    """One row of bytes a leave."""
    return np.ascontiguousarray(spelled).view(np.uint8).reshape(len(spelled), spelled.itemsize)


def from_grid(grid: Grid) -> Spelled:
    if grid.shape[1] == 0:
        return np.zeros(len(grid), "S1")
    return np.ascontiguousarray(grid).view(f"S{grid.shape[1]}")[:, 0]


def lengths(spelled: Spelled) -> NDArray[np.int64]:
    return np.char.str_len(spelled)


def from_counts(counts: Counts) -> Spelled:
    sizes = counts.sum(axis=1, dtype=np.int64)
    grid = np.zeros((len(counts), sizes.max(initial=0)), np.uint8)
    rows, kinds = np.nonzero(counts)
    grid[np.arange(grid.shape[1]) < sizes[:, None]] = np.repeat(kinds + 1, counts[rows, kinds])
    return from_grid(grid)


def to_counts(spelled: Spelled, kinds: int) -> Counts:
    counts, rows = np.zeros((len(spelled), kinds + 1), np.uint8), np.arange(len(spelled))
    for column in to_grid(spelled).T:
        counts[rows, column] += 1
    return np.ascontiguousarray(counts[:, 1:])


def to_texts(spelled: Spelled, alphabet: Alphabet) -> list[str]:
    labels = dict(enumerate(alphabet.labels, 1))
    return [leave.decode("latin-1").translate(labels) for leave in spelled.tolist()]


class BadLeave(TazlabError):
    """An error in one of many leaves. A reader turns `row` into a line number."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row


def from_texts(texts: list[str], alphabet: Alphabet) -> Spelled:
    """Spell many leaves at once; one `read_kinds` a leave would take seconds for a real file."""
    if not texts:
        return np.zeros(0, "S1")
    known = alphabet.spellings
    joined = alphabet.long_tile.sub(
        lambda tile: chr(_PRIVATE + known.get(tile[0], known.get(tile[0].lower(), _UNKNOWN))),
        normalized("\n".join(text.replace("\n", "\t") for text in texts)),
    )
    leaves = joined.replace(" ", "").replace("\xa0", "").split("\n")
    if len(longest := max(leaves, key=len)) > MAX_LEAVE:
        raise BadLeave(f"a leave has at most {MAX_LEAVE} tiles", leaves.index(longest))
    byte_of = np.full(0x110000, _UNKNOWN, np.uint8)
    byte_of[0] = 0
    for text, kind in known.items():
        byte_of[[_PRIVATE + kind, ord(text) if len(text) == 1 else _PRIVATE + kind]] = kind + 1
    grid = byte_of[np.array(leaves).view(np.uint32).reshape(len(leaves), -1)]
    if (unread := (grid == _UNKNOWN).any(axis=1)).any():
        row = int(unread.argmax())
        try:
            alphabet.read_kinds(texts[row])
        except TazlabError as error:
            raise BadLeave(str(error), row) from None
        raise BadLeave("the tiles of a leave stand together, with nothing between them", row)
    # Subtracting 1 wraps the padding round to 255, so that it sorts last.
    return from_grid(np.sort(grid - np.uint8(1), axis=1) + np.uint8(1))


def beyond_the_bag(spelled: Spelled, alphabet: Alphabet) -> NDArray[np.bool_]:
    """Whether each leave has more copies of a letter than the bag."""
    most = np.concatenate(([255], alphabet.copies)).astype(np.uint8)
    beyond, run, previous = np.zeros(len(spelled), bool), np.uint8(0), 0
    for column in to_grid(spelled).T:
        run = run * (column == previous) + np.uint8(1)
        beyond |= run > most[column]
        previous = column
    return beyond
