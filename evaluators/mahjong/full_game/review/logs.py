"""Other programs' logs: telling the formats apart, and closing one that is cut short."""

import contextlib
import json
import re
import urllib.parse
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from .....framework.errors import TazlabError, import_extra
from .....framework.io.files import MEGABYTE, PathLike, decode, read_bytes

MAX_BYTES = 4 * MEGABYTE
_GZIP = b"\x1f\x8b"
_MARKS = {
    "Tenhou XML": r"<mjloggm\b",
    "mjai": r'"type"\s*:\s*"start_(game|kyoku)"',
    "tenhou.net/6": r'"log"\s*:\s*\[',
}
_CUT_SHORT = "it is cut short, and is reviewed as far as it goes"
_MJAI_EVENTS = {
    *("start_game", "start_kyoku", "tsumo", "dahai", "chi", "pon", "daiminkan", "kakan", "ankan"),
    *("dora", "reach", "reach_accepted", "hora", "ryukyoku", "end_kyoku", "end_game", "none"),
    *("kita", "nukidora"),
}
_NO_RESULT = {"type": "ryukyoku", "deltas": [0, 0, 0, 0]}


class Log(NamedTuple):
    hands: list[Any]
    """jansou's record of each hand."""
    notes: list[str]


def read_log_text(path: PathLike) -> str:
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(_GZIP):
        try:  # Unlike `gzip`, this gives what there is of a file that is cut short.
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_BYTES + 1)
        except zlib.error as error:
            raise TazlabError(f"cannot read {path}: its compression is damaged ({error})") from None
        if len(data) > MAX_BYTES:
            raise TazlabError(
                f"{path} unpacks to more than the limit of {MAX_BYTES // MEGABYTE} MB"
            )
    text = decode(data).strip()
    return urllib.parse.unquote(text.partition("#json=")[2].partition("&")[0]) or text


def format_of(text: str) -> str | None:
    return next((name for name, mark in _MARKS.items() if re.search(mark, text)), None)


def read_log(path: PathLike) -> Log:
    import_extra("jansou", "riichi")
    text = read_log_text(path)
    if (name := format_of(text)) is None:
        raise TazlabError(f"{path} is not a log in mjai, tenhou.net/6 or Tenhou's XML")
    try:
        log = {"Tenhou XML": _xml, "mjai": _mjai, "tenhou.net/6": _tenhou}[name](text)
        for hand in log.hands:
            seats = hand.dealer, *(getattr(event, "seat", 0) for event in hand.events)
            if not all(type(seat) is int and 0 <= seat < len(hand.hands) for seat in seats):
                raise ValueError("it names a seat that is not at the table")
    except Exception as error:  # The library trusts its input, so any error can mean a bad file.
        raise TazlabError(f"cannot read {path} as {name}: {_cause(error)}") from None
    if not log.hands:
        raise TazlabError(
            f"{path} has no hand that can be read" + "".join(f"; {n}" for n in log.notes)
        )
    if any(len(hand.hands) != 4 for hand in log.hands):
        raise TazlabError(
            f"{path} is not a game of four players, which is all that can be reviewed"
        )
    return log


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"


def _xml(text: str) -> Log:
    from jansou.io.mjlog import parse_mjlog

    if "<!" in text:
        raise ValueError("it has a declaration, which a log never does")
    body = text[: text.rfind(">") + 1].removesuffix("</mjloggm>")
    last_hand = body[body.rfind("<INIT") :]
    is_open = "<INIT" in body and not re.search("<(AGARI|RYUUKYOKU)", last_hand)
    closing = f'<RYUUKYOKU sc="{",".join(["250,0"] * 4)}"/>' * is_open + "</mjloggm>"
    hands = list(parse_mjlog((body + closing).encode()).rounds)
    return Log(hands, [_CUT_SHORT] * (is_open or not text.endswith("</mjloggm>")))


def _mjai(text: str) -> Log:
    from jansou.io.mjai import parse_mjai

    lines, events, is_cut = [line for line in text.split("\n") if line.strip()], [], False
    for number, line in enumerate(lines, 1):
        try:
            events.append(json.loads(line.replace('"?"', '"1m"')))  # Hidden tiles are never used.
        except ValueError:
            if number < len(lines):
                raise ValueError(f"line {number} is not JSON") from None
            is_cut = True
            continue
        # The library would pass over an event that it does not know.
        if not isinstance(events[-1], dict) or events[-1].get("type") not in _MJAI_EVENTS:
            raise ValueError(f"line {number} has no type of event that mjai knows")
    kinds = [event["type"] for event in events]
    if kinds.count("start_kyoku") > kinds.count("end_kyoku"):
        is_cut = True
        events += [_NO_RESULT] * (kinds[-1] not in ("hora", "ryukyoku")) + [{"type": "end_kyoku"}]
    hands = list(parse_mjai("\n".join(map(json.dumps, events)).encode()).rounds)
    return Log(hands, [_CUT_SHORT] * is_cut)


def _tenhou(text: str) -> Log:
    """Each hand is read by itself, so that one which the library cannot read costs only that."""
    from jansou.io.tenhou_json import parse_tenhou_json

    try:
        content, notes = json.loads(text), []
    except ValueError:
        content, notes = {"log": list(_whole_hands(text))}, [_CUT_SHORT]
    hands, names = [], content.get("name") or [""] * 4
    for number, entry in enumerate(content["log"], 1):
        try:
            hands += parse_tenhou_json({"name": names, "log": [entry]}).rounds
        except Exception as error:
            notes.append(f"its hand {number} cannot be read ({_cause(error)})")
    return Log(hands, notes)


def _whole_hands(text: str) -> Iterator[Any]:
    rest = re.split(_MARKS["tenhou.net/6"], text, maxsplit=1)[1]
    with contextlib.suppress(ValueError):
        while True:
            entry, end = json.JSONDecoder().raw_decode(rest := rest.lstrip(", \t\n"))
            yield entry
            rest = rest[end:]
