"""Mahjong tiles, however people write them. Every door reads a mahjong set's text through here."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..errors import TazlabError, quoted
from .notation import Notation, Reading, check_length, with_melds, words_in

HONOURS = tuple(f"{rank}z" for rank in range(1, 8))
LABELS = (*(f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)), *HONOURS)
RED_FIVES = {"0m": "5m", "0p": "5p", "0s": "5s"}

_SYMBOL_ORDER = (*HONOURS[:4], "7z", "6z", "5z", *LABELS[:9], *LABELS[18:27], *LABELS[9:18])
SYMBOLS = {label: chr(0x1F000 + place) for place, label in enumerate(_SYMBOL_ORDER)}
_B3_SUITS = {"b": "s", "c": "m", "d": "p"}
_B3_HONOURS = dict(zip(("wE", "wS", "wW", "wN", "δW", "δG", "δR"), HONOURS, strict=True))
_B3 = {f"{b3}{n}": f"{n}{suit}" for b3, suit in _B3_SUITS.items() for n in range(1, 10)}
B3_NAMES = {label: name for name, label in (_B3 | _B3_HONOURS).items()}

_NAMED = {
    **{symbol: label for label, symbol in SYMBOLS.items()},
    **_B3_HONOURS,
    **dict(zip("ESWNPFC東南西北白發中", HONOURS * 2, strict=True)),
    **dict(zip("①②③④⑤⑥⑦⑧⑨", LABELS[9:18], strict=True)),
    "东": "1z",
    "发": "6z",
    "発": "6z",
}
_SUITS = {"m": "m", "p": "p", "s": "s", "z": "z", "h": "z", **_B3_SUITS}
_PLAINER = str.maketrans({"\ufe0e": "", "\ufe0f": "", "、": ","})

_RANKS = r"(?P<ranks>[0-9](?:[\s,]*[0-9])*)"
_OTHER = rf"(?P<name>{'|'.join(_NAMED)})|(?P<other>[^\s,])"
_SUIT_LAST = re.compile(
    rf"{_RANKS}(?:(?P<gap>[\s,]*)(?P<suit>[mpszhMPSZH])(?P<red>[rR])?)?|{_OTHER}"
)
_SUIT_FIRST = re.compile(rf"(?P<suit>[mpszhbcd])[\s,]*{_RANKS}(?P<late>[\s,]*[SP])?|{_OTHER}")
_STARTS_WITH_SUIT = re.compile(r"[^0-9]*?[mpszhbcd][\s,]*[0-9]")
_IDS = re.compile(r"(\[)?\s*[0-9]+(?:\s*,\s*[0-9]+)+[\s,]*(?(1)\])")
_LINK = re.compile(r"(?:https?://)?(?:www\.)?tenhou\.net/2/?\?(?:.*&)?q=([^&#]*).*", re.IGNORECASE)


class MahjongNotation(Notation):
    """Text is read as a whole hand. Failing that, each word may have a spelling of its own."""

    def __init__(self, labels: Sequence[str]) -> None:
        aliases = {name[::-1]: label for name, label in _B3.items()} | _B3_HONOURS | RED_FIVES
        super().__init__(labels, aliases)
        self._extras = [label.casefold() for label in labels if label not in LABELS]

    def read(self, text: str) -> Reading:
        check_length(text)
        if self._names_extra(text):
            return with_melds(text, self._word_by_word)
        text = _normalized(text)
        if link := _LINK.fullmatch(text):
            text = link[1]
        elif _IDS.fullmatch(text):
            return Reading(_tenhou_labels(text), [])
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
        plain = _normalized(word)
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


def _normalized(text: str) -> str:
    # NFKC would turn a circled digit, which is a dot, into a plain one.
    text = re.sub("[^①-⑨]+", lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return text.translate(_PLAINER).strip()


def _labels(text: str, suit_first: bool) -> Iterator[str]:
    for token in (_SUIT_FIRST if suit_first else _SUIT_LAST).finditer(text):
        if token["name"]:
            yield _NAMED[token["name"]]
        elif token["other"]:
            raise _stray(token["other"], text, suit_first)
        else:
            yield from _ranked(token.groupdict())


def _ranked(token: dict[str, str]) -> Iterator[str]:
    ranks, letter = re.sub(r"\D", "", token["ranks"]), token["suit"]
    if not letter:
        raise TazlabError(f"{quoted(ranks)} has no suit; put m, p, s or z right after the digits")
    if token.get("late") or (token.get("gap") and letter in "SP"):
        letter = (token.get("late") or letter)[-1]
        raise TazlabError(
            f"{letter} after {quoted(ranks)} is ambiguous: it is a suit or an honour; "
            f"write the suit as {letter.lower()}, or the honour as {_NAMED[letter]}"
        )
    suit = _SUITS[letter.lower()]
    if token.get("red"):
        if ranks != "5":
            raise TazlabError(
                f"{quoted(f'{ranks}{letter}r')} is ambiguous: r follows a single five; "
                f"write each red five as 0{suit}"
            )
        ranks = "0"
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


def _tenhou_labels(text: str) -> list[str]:
    ids = [int(digits[:9]) for digits in re.findall(r"0*([0-9]+)", text)]
    if max(ids) <= 9:
        raise TazlabError(f"{quoted(text)} is ambiguous: Tenhou ids, or ranks without a suit")
    labels = []
    for place, tile in enumerate(ids):
        if tile > 135:
            raise TazlabError(f"{tile} is no Tenhou id: they run from 0 to 135")
        if tile in ids[:place]:
            raise TazlabError(f"the Tenhou id {tile} appears twice")
        label = LABELS[tile // 4]
        labels.append(f"0{label[1]}" if tile in (16, 52, 88) else label)
    return labels
