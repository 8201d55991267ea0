"""The reader of mahjong tiles in mpsz notation (`123m11z`) and its variants, for every command."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..errors import TazlabError, quoted
from .dialects import in_usual_spelling, normalized
from .notation import Notation, Reading, check_length, joined, with_melds, words_in
from .tile_names import ALIASES, B3_SUITS, LABELS, NAMED, RED_FIVES
from .tile_numbers import listed_numbers, numbered_labels

_SUITS = {"m": "m", "p": "p", "s": "s", "z": "z", "h": "z", **B3_SUITS}

_RANK = r"(?:[0-9]|r(?=[0-9])|(?<=[0-9])r)"
_RANKS = rf"(?P<ranks>{_RANK}(?:[\s,]*{_RANK})*)"
_OTHER = rf"(?P<name>{'|'.join(NAMED)})|(?P<other>[^\s,+])"
_SUIT_LAST = re.compile(
    rf"{_RANKS}(?:(?P<gap>[\s,]*)(?P<suit>[mpszhMPSZH])(?P<red>[rR](?![0-9]))?)?|{_OTHER}"
)
_SUIT_FIRST = re.compile(rf"(?P<suit>[mpszhbcd])[\s,]*{_RANKS}(?P<late>[\s,]*[SP])?|{_OTHER}")
_STARTS_WITH_SUIT = re.compile(r"[^0-9]*?[mpszhbcd][\s,]*r?[0-9]")
_MJAI_RED = re.compile(r"(?<![0-9])5([\s,]*[mpszh])r", re.IGNORECASE)
_SQUARE_BRACKETS = str.maketrans("()", "[]")
_QUOTED_NAME = re.compile(r"""["']([^"']*)["']""")
_LIST_OF_NAMES = re.compile(rf"\[(?:[\s,]*+{_QUOTED_NAME.pattern})++[\s,]*\]")


class MahjongNotation(Notation):
    """Text is read as a whole hand. Failing that, each word may have a spelling of its own."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(labels, ALIASES)
        self._extras = [label.casefold() for label in labels if label not in LABELS]

    def read(self, text: str, convention: str | None = None) -> Reading:
        """`convention` says what a list of numbers means, unless the text itself does."""
        check_length(text)
        if self._names_extra(text):
            return with_melds(text, self._word_by_word)
        text = normalized(text)
        if listed := listed_numbers(text):
            numbers, convention = listed[0], listed[1] or convention
            if convention or len(numbers) > 1:
                return Reading(numbered_labels(numbers, convention), [])
        if _LIST_OF_NAMES.fullmatch(text.translate(_SQUARE_BRACKETS)):
            return joined(self.read(name) for name in _QUOTED_NAME.findall(text))
        text = in_usual_spelling(text).translate(_SQUARE_BRACKETS)
        suit_first = bool(_STARTS_WITH_SUIT.match(text))
        return with_melds(text, lambda piece: self._piece(piece, suit_first))

    def find(self, label: str) -> int | None:
        if label in self._kind_of:
            return self._kind_of[label]
        with contextlib.suppress(TazlabError):
            labels, melds = self.read(label)
            if len(labels) == 1 and not melds:
                return self._kind_of.get(labels[0])
        return None

    def _names_extra(self, text: str) -> bool:
        """Whether text may name a tile beyond the usual 34. A set's own names come first."""
        return any(name in text.casefold() for name in self._extras)

    def _piece(self, text: str, suit_first: bool) -> list[str]:
        try:
            return list(_labels(text, suit_first))
        except TazlabError:
            with contextlib.suppress(TazlabError):
                return self._word_by_word(text)
            raise

    def _word_by_word(self, text: str) -> list[str]:
        return [label for word in words_in(text) for label in self._word(word)]

    def _word(self, word: str) -> list[str]:
        plain = normalized(word)
        as_hand = _labels(plain, bool(_STARTS_WITH_SUIT.match(plain)))
        ways = [as_hand, self._as_any_set(word)]
        first, second = ways[::-1] if self._names_extra(word) else ways
        with contextlib.suppress(TazlabError):
            return list(first)
        return list(second)

    def _as_any_set(self, word: str) -> Iterator[str]:
        """The spellings that every tile set has, in any case: `M123`, `3B`, `flower`."""
        for piece in self.labels_in(word):
            if (kind := super().find(piece)) is None:
                raise TazlabError(f"{quoted(piece)} is not a tile")
            label = self._labels[kind]
            is_red = "0" in piece and label in RED_FIVES.values()
            yield f"0{label[1]}" if is_red else label


def _labels(text: str, suit_first: bool) -> Iterator[str]:
    if not suit_first:
        text = _MJAI_RED.sub(r"0\1", text)
    for token in (_SUIT_FIRST if suit_first else _SUIT_LAST).finditer(text):
        if token["name"]:
            yield NAMED[token["name"]]
        elif token["other"]:
            raise _stray(token["other"], text, suit_first)
        else:
            yield from _ranked(token.groupdict())


def _ranked(token: dict[str, str]) -> Iterator[str]:
    ranks, letter = token["ranks"], token["suit"]
    if not ranks.isdigit():  # r5 is one red five, and so is an r before anything else.
        ranks = re.sub(r"[\s,]", "", re.sub("r5?", "0", ranks))
    if not letter:
        raise TazlabError(f"{quoted(ranks)} has no suit; put m, p, s or z right after the digits")
    if token.get("late") or (token.get("gap") and letter in "SP"):
        letter = (token.get("late") or letter)[-1]
        raise TazlabError(
            f"{letter} after {quoted(ranks)} is ambiguous: it is a suit or an honour; "
            f"write the suit as {letter.lower()}, or the honour as {NAMED[letter]}"
        )
    suit = _SUITS[letter.lower()]
    if token.get("red"):
        raise TazlabError(
            f"{quoted(f'{ranks}{letter}r')} is ambiguous: r follows a single five; "
            f"write each red five as 0{suit}"
        )
    for rank in ranks:
        if suit == "z" and rank in "089":
            raise TazlabError(f"{rank}z is no tile: honours run from 1z to 7z, and none is red")
        yield rank + suit


def _stray(character: str, text: str, suit_first: bool) -> TazlabError:
    if suit_first and (character in _SUITS or character.isdigit()):
        return TazlabError(f"{quoted(text)} is ambiguous: it mixes suit first with suit last")
    if character.lower() in "mpszh":
        return TazlabError(f"the suit {character} in {quoted(text)} has no digits before it")
    if "\U0001f022" <= character <= "\U0001f02b":
        name = unicodedata.name(character).removeprefix("MAHJONG TILE ").lower()
        return TazlabError(f"{character} ({name}) is not in the set: it has no flowers or jokers")
    return TazlabError(f"unknown character {quoted(character)} in {quoted(text)}")
