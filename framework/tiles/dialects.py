"""Mahjong hands as majiang, Tenhou links, Japanese and Chinese write them, turned into mpsz."""

import re
import unicodedata

from ..errors import TazlabError, quoted
from .tile_names import SYMBOLS

_PLAINER = str.maketrans({"\ufe0e": "", "\ufe0f": "", "、": ","})
_LINK = re.compile(
    r"(?:https?://)?(?:www\.)?tenhou\.net/2/?\?(?:.*&)?[pq]=([^&#]*).*", re.IGNORECASE
)
_RIICHI_STAR = re.compile(r"(?<=\w)\*(?=\s*(?:[,\[(]|$))")

NUMERALS = dict(zip("一二三四五伍六七八九", "1234556789", strict=True))
HANZI_SUITS = dict(zip("万萬筒饼餅条條索", "mmpppsss", strict=True))
_NUMERAL_RUN = re.compile(f"([{''.join(NUMERALS)}]+)([{''.join(HANZI_SUITS)}]?)")
_TO_MPSZ = str.maketrans(NUMERALS | HANZI_SUITS)

_MAJIANG = re.compile(r"[mpsz][0-9][mpsz0-9,\s=+-]*")
_CALLED = re.compile(r"[mpsz](?:\d{3}[-=+]\d?|\d{4}[-=+]|\d-\d\d|\d\d-\d)")
_FOUR_EQUAL = re.compile(r"[mpsz](?:(\d)\1{3}|[05]{4})")


def normalized(text: str) -> str:
    if not text.isascii():  # NFKC would turn a circled digit, which is a dot, into a plain one.
        text = re.sub("[^①-⑨]+", lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return text.translate(_PLAINER).strip()


def in_usual_spelling(text: str) -> str:
    """Normalized text, with its suits as letters and its melds in brackets."""
    if link := _LINK.fullmatch(text):
        text = link[1]
    text = _RIICHI_STAR.sub("", text, count=1)
    if not text.isascii():
        return _without_kanji(text)
    return _with_melds_in_brackets(text) if _MAJIANG.fullmatch(text) else text


def _without_kanji(text: str) -> str:
    """Japanese print gives characters as numerals, dots in circles, and bamboo as bare digits."""
    names_suits = re.search(f"[mpszhbcd{''.join(HANZI_SUITS)}]|[0-9][MPSZHBCD]", text)
    if not names_suits and re.search(f"[{''.join(NUMERALS)}①-⑨]", text):
        text = re.sub("[0-9]+", r"\g<0>s", text)

    def rewritten(run: re.Match[str]) -> str:
        if run[2]:
            return run[0]
        return "".join(SYMBOLS[f"{NUMERALS[numeral]}m"] for numeral in run[1])

    return _NUMERAL_RUN.sub(rewritten, text).translate(_TO_MPSZ)


def marked_melds(text: str) -> tuple[list[str], list[str]]:
    """The melds that a hand's text puts in round brackets, and those that it marks as called."""
    text = normalized(text)
    called = [re.sub("[-=+]", "", meld) for meld in _CALLED.findall(text)]
    round_ones = re.findall(r"\(([^()'\"]*)\)", in_usual_spelling(text))
    return round_ones, called if _MAJIANG.fullmatch(text.replace("*", "")) else []


def _with_melds_in_brackets(text: str) -> str:
    """majiang puts each meld after a comma, and marks all but closed quads as called."""
    first, *others = (part.strip() for part in text.split(","))
    has_quads = _commas_part_melds(text, first, others)
    concealed, melds = [], []
    for place, part in enumerate([first, *others]):
        if _CALLED.fullmatch(part):
            melds.append(f"[{re.sub('[-=+]', '', part)}]")
        elif has_quads and place > 0 and _FOUR_EQUAL.fullmatch(part):
            melds.append(f"({part})")
        else:
            concealed.append(part)
    return ",".join(concealed) + "".join(melds)


def _commas_part_melds(text: str, first: str, others: list[str]) -> bool:
    """Other writers part only the suits with commas, so four equal tiles may be no quad."""
    if any(map(_CALLED.fullmatch, [first, *others])):
        return True
    tiles = sum(map(str.isdigit, text))
    quads = sum(bool(_FOUR_EQUAL.fullmatch(part)) for part in others)
    fits_loose, fits_declared = (size % 3 != 0 and size <= 14 for size in (tiles, tiles - quads))
    if fits_loose != fits_declared:
        return fits_declared
    if len(set(first) & set("mpsz")) > 1:
        return True
    if fits_loose and 0 < quads == len(others):
        raise TazlabError(
            f"{quoted(text)} is ambiguous: {others[0]} may be a closed quad, written "
            f"({others[0]}), or part of the hand, written without the comma"
        )
    return False
