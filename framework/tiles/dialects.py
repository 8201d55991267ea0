"""Mahjong hands as majiang, Tenhou links, Japanese and Chinese write them, turned into mpsz."""

import re
import unicodedata
import warnings

from .tile_names import SYMBOLS

_PLAINER = str.maketrans({"\ufe0e": "", "\ufe0f": "", "、": ",", "(": "[", ")": "]"})
_LINK = re.compile(
    r"(?:https?://)?(?:www\.)?tenhou\.net/2/?\?(?:.*&)?[pq]=([^&#]*).*", re.IGNORECASE
)
_RIICHI_STAR = re.compile(r"(?<=\w)\*(?=\s*(?:[,\[]|$))")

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


def _with_melds_in_brackets(text: str) -> str:
    """majiang puts each meld after a comma, but other writers part only the suits with commas."""
    parts = [part.strip() for part in text.split(",")]
    called = [bool(_CALLED.fullmatch(part)) for part in parts]
    commas_part_melds = any(called) or len(set(parts[0]) & set("mpsz")) > 1
    if not commas_part_melds:
        if len(parts) > 1 and all(map(_FOUR_EQUAL.fullmatch, parts[1:])):
            warnings.warn(
                "four equal tiles after one suit and a comma are read as part of the hand; "
                "a declared quad goes in brackets",
                stacklevel=1,
            )
        return text
    concealed, melds = [], []
    for place, part in enumerate(parts):
        if called[place] or (place > 0 and _FOUR_EQUAL.fullmatch(part)):
            melds.append(f"[{re.sub('[-=+]', '', part)}]")
        else:
            concealed.append(part)
    return ",".join(concealed) + "".join(melds)
