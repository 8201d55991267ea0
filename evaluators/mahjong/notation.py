"""Reading hands, however people write them."""

import operator
import re
import unicodedata
from collections.abc import Iterator

from ...framework.errors import TazlabError, quoted
from ...framework.files import PathLike
from ...framework.tiles.tile_set import FOUR_PLAYER, TileSet, load_tile_set
from .hand import B3_NAMES, SYMBOLS, Hand, trusted_hand, uses_mpsz

MAX_TEXT = 10_000

_NAMED = {
    **{symbol: label for label, symbol in SYMBOLS.items()},
    **{name: label for label, name in B3_NAMES.items() if label[1] == "z"},
    **{name: f"{n % 7 + 1}z" for n, name in enumerate("ESWNPFC東南西北白發中")},
    "东": "1z",
    "发": "6z",
    "発": "6z",
}
_SUITS = {"m": "m", "p": "p", "s": "s", "z": "z", "h": "z", "b": "s", "c": "m", "d": "p"}
# NFKC would turn a circled digit, which is a dot, into a plain one.
_BEFORE_NFKC = {ord("①") + n: SYMBOLS[f"{n + 1}p"] for n in range(9)}
_BEFORE_NFKC |= {0xFE0E: "", 0xFE0F: "", ord("、"): ","}

_RANKS = r"(?P<ranks>[0-9](?:[\s,]*[0-9])*)"
_OTHER = rf"(?P<name>{'|'.join(_NAMED)})|(?P<other>[^\s,])"
_SUIT_LAST = re.compile(
    rf"{_RANKS}(?:(?P<gap>[\s,]*)(?P<suit>[mpszhMPSZH])(?P<red>[rR])?)?|{_OTHER}"
)
_SUIT_FIRST = re.compile(rf"(?P<suit>[mpszhbcd])[\s,]*{_RANKS}(?P<late>[\s,]*[SP])?|{_OTHER}")
_STARTS_WITH_SUIT = re.compile(r"[^0-9]*?[mpszhbcd][\s,]*[0-9]")
_IDS = re.compile(r"(\[)?\s*[0-9]+(?:\s*,\s*[0-9]+)+[\s,]*(?(1)\])")
_LINK = re.compile(r"(?:https?://)?(?:www\.)?tenhou\.net/2/?\?(?:.*&)?q=([^&#]*).*", re.IGNORECASE)
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")


def parse(text: str, tile_set: TileSet | PathLike | None = None) -> Hand:
    """Read a hand of any size, such as `123m406p11z[777z]`. The default set is four-player."""
    tiles = FOUR_PLAYER if tile_set is None else load_tile_set(tile_set)
    if not isinstance(text, str):
        raise TazlabError(f"a hand to parse must be text, not {type(text).__name__}")
    if len(text) > MAX_TEXT:
        raise TazlabError(f"{quoted(text)} is longer than {MAX_TEXT:,} characters")
    if uses_mpsz(tiles):
        text = unicodedata.normalize("NFKC", text.translate(_BEFORE_NFKC)).strip()
        if link := _LINK.fullmatch(text):
            text = link[1]
        elif _IDS.fullmatch(text):
            return _hand_of(tiles, _tenhou_labels(text), [])
    # A bracket parts the tiles on either side, so that digits cannot reach a suit across it.
    pieces = _BRACKETS.split(text)
    if any("[" in piece or "]" in piece for piece in pieces):
        raise TazlabError(f"a bracket in {quoted(text)} is not closed, or closes nothing")
    suit_first = bool(_STARTS_WITH_SUIT.match(text))
    labels = [label for piece in pieces[::2] for label in _labels(tiles, piece, suit_first)]
    melds = [meld for piece in pieces[1::2] for meld in _melds(tiles, piece, suit_first)]
    return _hand_of(tiles, labels, melds)


def _hand_of(tile_set: TileSet, labels: list[str], melds: list[Hand]) -> Hand:
    counts, reds = [0] * tile_set.kinds, [0] * tile_set.kinds
    for label in labels:
        red = label in ("0m", "0p", "0s")
        kind = tile_set.kind(f"5{label[1]}" if red else label)
        counts[kind] += 1
        reds[kind] += red
    if melds or any(reds) or any(map(operator.gt, counts, tile_set.copies.tobytes())):
        return Hand(tile_set, counts, melds, reds)
    return trusted_hand(tile_set, bytes(counts))


def _melds(tile_set: TileSet, text: str, suit_first: bool) -> list[Hand]:
    """The melds in one pair of brackets: one a word, or a single one written tile by tile."""
    labels = _labels(tile_set, text, suit_first)
    if len(labels) <= 4:
        return [_hand_of(tile_set, labels, [])]
    words = re.findall(r"[^\s,]+", text)
    return [_hand_of(tile_set, _labels(tile_set, word, suit_first), []) for word in words]


def _labels(tile_set: TileSet, text: str, suit_first: bool) -> list[str]:
    if not uses_mpsz(tile_set):
        return [tile_set.labels[kind] for kind in tile_set.read_kinds(text)]
    labels = []
    for token in (_SUIT_FIRST if suit_first else _SUIT_LAST).finditer(text):
        if token["name"]:
            labels.append(_NAMED[token["name"]])
        elif token["other"]:
            raise _stray(token["other"], text, suit_first)
        else:
            labels += _ranked(token.groupdict())
    return labels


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
        label = FOUR_PLAYER.labels[tile // 4]
        labels.append(f"0{label[1]}" if tile in (16, 52, 88) else label)
    return labels
