"""The commonest text of the usual 34 kinds, such as `123m406p11z[777z]`, read and written quickly.

Hands share their suits, so each suit's word is worked out once; and many hands at a time go
through numpy. `mpsz.py` reads all other text.
"""

import operator
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .tile_names import LABELS

_KINDS = len(LABELS)
_LONGEST = 255  # So that no count overflows its byte.
_WORD = re.compile(r"[0-9]+[mps]|[1-7]+z")
_MELD = r"(?:[0-9]{3,4}[mps]|[1-7]{3,4}z)"
_HAND = re.compile(rf"((?:(?:{_WORD.pattern}) ?)++)((?:\[{_MELD}(?: {_MELD})*\])*)")

# Tiles add up as numbers that have a byte for each kind, and then one for each kind's red copies.
_ONE_TILE: dict[str, dict[str, int]] = {suit: {} for suit in "mpsz"}
for _kind, (_rank, _suit) in enumerate(LABELS):
    _ONE_TILE[_suit][_rank] = 1 << 8 * _kind
    if _rank == "5":
        _ONE_TILE[_suit]["0"] = 1 << 8 * _kind | 1 << 8 * (_KINDS + _kind)

_NO_KIND = _KINDS
_KIND_BY_SUIT_AND_RANK = np.full((128, 128), _NO_KIND, np.uint8)
for _kind, (_rank, _suit) in enumerate(LABELS):
    _KIND_BY_SUIT_AND_RANK[ord(_suit), ord(_rank)] = _kind
_SIGNS = np.frombuffer(b"123456789m123456789p123456789s1234567z\n", np.uint8)


def read_plain(text: str) -> tuple[bytes, bytes | None, list[str]] | None:
    """The counts, any red fives and the melds, all unchecked; or None if the text is not plain."""
    found = _HAND.fullmatch(text) if len(text) <= _LONGEST else None
    if found is None:
        return None
    both = sum(map(_counted, _WORD.findall(found[1]))).to_bytes(2 * _KINDS, "little")
    reds = both[_KINDS:] if "0" in found[1] else None
    return both[:_KINDS], reds, _WORD.findall(found[2]) if found[2] else []


@lru_cache(maxsize=1 << 16)
def _counted(word: str) -> int:
    return sum(map(_ONE_TILE[word[-1]].__getitem__, word[:-1]))


def read_plain_rows(texts: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Unchecked counts for each text, and whether it is plain with no red five or meld."""
    if max(map(len, texts), default=0) > _LONGEST:  # Its arrays would take far more memory.
        texts = [text if len(text) <= _LONGEST else "?" for text in texts]
    signs = np.frombuffer(" ".join([*texts, ""]).encode("ascii", "replace"), np.uint8)
    rows = np.arange(len(texts)).repeat(np.fromiter(map(len, texts), np.intp) + 1)
    is_rank = (signs >= ord("1")) & (signs <= ord("9"))
    ends = np.flatnonzero(~is_rank)  # Each ends a word: a suit after ranks, or a space after none.
    suits, lengths = signs[ends], np.diff(ends, prepend=-1) - 1
    kinds = _KIND_BY_SUIT_AND_RANK[suits.repeat(lengths), signs[is_rank]]
    places = rows[is_rank] * (_KINDS + 1) + kinds
    counts = np.bincount(places, minlength=len(texts) * (_KINDS + 1)).reshape(-1, _KINDS + 1)
    is_plain = counts[:, _NO_KIND] == 0
    is_plain[rows[ends[(lengths == 0) & (suits != ord(" "))]]] = False
    return counts[:, :_KINDS], is_plain


def write_plain_rows(counts: NDArray[Any]) -> list[str]:
    """As `write_plain` of each row: each of `_SIGNS`, as many times as the row needs it."""
    suits = np.split(counts.T, [9, 18, 27])
    times = [part for suit in suits for part in (suit, suit.any(axis=0))]
    times = np.vstack([*times, np.ones(len(counts), np.uint8)]).T.ravel()
    used = np.flatnonzero(times != 0)
    return np.tile(_SIGNS, len(counts))[used].repeat(times[used]).tobytes().decode().splitlines()


def write_plain(counts: bytes) -> str:
    m, p, s, z = counts[:9], counts[9:18], counts[18:27], counts[27:]
    return _word(m, "m") + _word(p, "p") + _word(s, "s") + _word(z, "z")


@lru_cache(maxsize=1 << 16)
def _word(counts: bytes, suit: str) -> str:
    ranks = "".join(map(operator.mul, "123456789", counts))
    return ranks and ranks + suit
