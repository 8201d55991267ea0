"""The commonest text of the usual 34 kinds, such as `123m406p11z[777z]`, read and written quickly.

Hands share their suits, so each suit's word is worked out once. `mpsz.py` reads all other text.
"""

import operator
import re
from functools import lru_cache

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


def write_plain(counts: bytes) -> str:
    m, p, s, z = counts[:9], counts[9:18], counts[18:27], counts[27:]
    return _word(m, "m") + _word(p, "p") + _word(s, "s") + _word(z, "z")


@lru_cache(maxsize=1 << 16)
def _word(counts: bytes, suit: str) -> str:
    ranks = "".join(map(operator.mul, "123456789", counts))
    return ranks and ranks + suit
