"""Tiles as text: number first (`123m11z`), colour first (`b3`), or by name (`flower`)."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..errors import TazlabError, quoted

MAX_TEXT = 100_000
_NUMBERED = re.compile(r"([0-9]+)([^\W\d_]+)")


class Reading(NamedTuple):
    """The labels of some text's tiles, in the order written. A red five has the rank 0."""

    concealed: list[str]
    melds: list[list[str]]


class Notation:
    """Reads and writes the tiles of one set. `aliases` maps other spellings to labels."""

    def __init__(self, labels: Sequence[str], aliases: Mapping[str, str]) -> None:
        self._labels = labels
        own = {label: kind for kind, label in enumerate(labels)}
        self._kind_of = {alias: own[label] for alias, label in aliases.items() if label in own}
        self._kind_of |= own
        self._folded: dict[str, int | None] = {}
        for name, kind in self._kind_of.items():
            key = _fold(name)
            self._folded[key] = kind if self._folded.get(key, kind) == kind else None
        numbered = [found for name in self._kind_of if (found := _NUMBERED.fullmatch(name))]
        # Past nine, `12r` is the twelve, and no longer a one and a two.
        self._digits_group = all(len(found[1]) == 1 for found in numbered)
        colour = any_of({found[2] for found in numbered})
        name = any_of({name for name in self._kind_of if not _NUMBERED.fullmatch(name)})
        number_first = rf"(?P<digits>[0-9]+)(?P<colour>{colour})|(?P<name>{name})"
        colour_first = rf"(?P<colour>{colour})(?P<digits>[0-9]+)|(?P<name>{name})"
        self._patterns = [re.compile(p, re.IGNORECASE) for p in (number_first, colour_first)]
        self._compact = self._digits_group and all(
            re.fullmatch(r"[0-9][^\W\d_]|\D+[0-9]*", label) for label in labels
        )

    def find(self, label: str) -> int | None:
        """The kind of one tile, however it is spelled, or None."""
        if label in self._kind_of:
            return self._kind_of[label]
        turned = re.sub(r"^(\D+)([0-9]+)$", r"\2\1", label)
        spellings = (self._folded.get(_fold(label)), self._kind_of.get(turned))
        found = (kind for kind in (*spellings, self._folded.get(_fold(turned))) if kind is not None)
        return next(found, None)

    def labels_in(self, text: str) -> Iterator[str]:
        """Cut text into single tiles. A piece that is no tile comes out whole."""
        check_length(text)
        for word in words_in(text):
            if Notation.find(self, word) is not None:
                yield word
                continue
            word = unicodedata.normalize("NFKC", word)
            cuts = [self._cut(word, pattern) for pattern in self._patterns]
            labels, rest = min(cuts, key=lambda cut: len(cut[1]))
            yield from labels
            if rest:
                yield rest

    def _cut(self, word: str, pattern: re.Pattern[str]) -> tuple[list[str], str]:
        labels, place = [], 0
        while found := pattern.match(word, place):
            place = found.end()
            if found["name"]:
                labels.append(found["name"])
            else:
                numbers = found["digits"] if self._digits_group else [found["digits"]]
                labels += [number + found["colour"] for number in numbers]
        return labels, word[place:]

    def write(self, kinds: Sequence[int]) -> str:
        labels = [self._labels[kind] for kind in kinds]
        if not self._compact:
            return " ".join(labels)
        text = ""
        for colour, run in itertools.groupby(labels, lambda s: s[1] if s[0].isdigit() else None):
            names = list(run)
            text += "".join(s[0] for s in names) + colour if colour else f" {' '.join(names)} "
        return text.strip()


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise TazlabError(f"{quoted(text)} is longer than {MAX_TEXT:,} characters")


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


def with_melds(text: str, labels_in: Callable[[str], list[str]]) -> Reading:
    """Brackets hold melds: one a word, or a single one written tile by tile."""
    # A bracket parts the tiles on either side, so that digits cannot reach a suit across it.
    pieces = re.split(r"\[([^\[\]]*)\]", text)
    if any("[" in piece or "]" in piece for piece in pieces):
        raise TazlabError(f"a bracket in {quoted(text)} is not closed, or closes nothing")
    concealed, melds = [label for piece in pieces[::2] for label in labels_in(piece)], []
    for piece in pieces[1::2]:
        labels = labels_in(piece)
        melds += [labels] if len(labels) <= 4 else map(labels_in, words_in(piece))
    return Reading(concealed, melds)


def joined(readings: Iterable[Reading]) -> Reading:
    whole = Reading([], [])
    for concealed, melds in readings:
        whole.concealed.extend(concealed)
        whole.melds.extend(melds)
    return whole


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def any_of(words: set[str]) -> str:
    """A pattern for the longest of some words. With none, it never matches."""
    return "|".join(map(re.escape, sorted(words, key=lambda w: (-len(w), w)))) or "(?!)"
