"""An alphabet: a tile set of letters, in the engines' order, with the blank first."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...framework.errors import TazlabError, quoted, whole_number
from ...framework.tiles.notation import MAX_TEXT
from ...framework.tiles.tile_set import TileSet

MAX_LETTERS = 128  # The engines use a tile id's top bit for a played blank.


class Letter(NamedTuple):
    spelling: str
    """A tile of several letters may be written bare only if it is spelled bare here."""
    count: int  # pyright: ignore[reportIncompatibleMethodOverride]
    score: int
    vowel: bool
    aliases: tuple[str, ...] = ()


class Alphabet(TileSet):
    """A word game's tiles. A kind is the engines' tile id, and `[CH]` labels one tile."""

    def __init__(self, letters: Sequence[Letter], name: str) -> None:
        whole_number(len(letters), "the number of letters", 1, MAX_LETTERS)
        if letters[0].spelling != "?":
            first = quoted(letters[0].spelling)
            raise TazlabError(f"an alphabet starts with the blank, ?, and not with {first}")
        bare = [normalized(letter.spelling).strip("[]") for letter in letters]
        labels = [text if len(text) <= 1 else f"[{text}]" for text in bare]
        super().__init__(honours=labels, copies=[letter.count for letter in letters], name=name)
        self.scores = np.array([letter.score for letter in letters], np.int64)
        self.vowels = np.array([letter.vowel for letter in letters], bool)
        self.spellings = dict(self._kind_of)
        """Every way to write a tile in a rack, with its kind."""
        for change in (str, str.lower):  # A label always wins over another's alias or lower case.
            for kind, letter in enumerate(letters):
                for text in (letter.spelling, f"[{bare[kind]}]", *letter.aliases):
                    self.spellings.setdefault(change(normalized(text)), kind)
                self.spellings.setdefault(change(labels[kind]), kind)
        longer = sorted((text for text in self.spellings if len(text) > 1), key=len, reverse=True)
        bare_runs = [re.escape(text) for text in longer if not text.startswith("[")]
        self.long_tile = re.compile("|".join([r"\[[^\[\]\n]*\]", *bare_runs]), re.IGNORECASE)
        """Matches a tile that takes more than one character to write."""

    def kind(self, label: str) -> int:
        if label in self._kind_of:
            return self._kind_of[label]
        text = normalized(str(label))
        for spelling in (text, text.lower(), f"[{text.lower()}]"):
            if spelling in self.spellings:
                return self.spellings[spelling]
        raise TazlabError(f"{quoted(label)} is not a tile of the {self.name} alphabet")

    def read_kinds(self, text: str) -> list[int]:
        whole_number(len(text), "the length of a rack's text", 0, MAX_TEXT)
        pattern = rf"{self.long_tile.pattern}|[^\s,]"
        return [self.kind(tile) for tile in re.findall(pattern, normalized(text), re.IGNORECASE)]

    def write_kinds(self, kinds: Sequence[int]) -> str:
        return "".join(self.labels[kind] for kind in kinds)

    def too_many(self, kind: int, count: int, where: str = "") -> None:
        """Engines accept racks that the bag cannot supply, so this only warns."""
        bag = self.copies[kind] or "none"
        message = f"{count} of {self.labels[kind]}, but the {self.name} bag holds {bag}"
        warnings.warn(message, stacklevel=1)


def normalized(text: str) -> str:
    return unicodedata.normalize("NFC", text)
