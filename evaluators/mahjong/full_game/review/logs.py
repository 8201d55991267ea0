"""Opening a riichi log, from a file or a tenhou.net/6 link, and telling its format."""

import contextlib
import gzip
import io
import re
import urllib.parse
import zlib
from collections.abc import Iterator

from .....framework.errors import TazlabError
from .....framework.io.files import MEGABYTE, PathLike, decode, read_bytes
from .logged_hand import LoggedHand, NotFourPlayers, Unreadable
from .mjai import read_mjai
from .tenhou import HANDS_OF_A_GAME, read_json, read_xml

MAX_BYTES = 2 * MEGABYTE
_GZIP = b"\x1f\x8b"
_MOST_MEMBERS = 10_000
_FORMATS = {
    "Tenhou XML": (r"<mjloggm\b", read_xml),
    "mjai": (r'"type"\s*:\s*"start_(game|kyoku)"', read_mjai),
    "tenhou.net/6": (HANDS_OF_A_GAME, read_json),
}


def is_link(source: PathLike) -> bool:
    return "#json=" in str(source)


def name_of(source: PathLike) -> str:
    return "the link" if is_link(source) else str(source)


def read_log_text(source: PathLike) -> str:
    data = (
        str(source).encode(errors="replace") if is_link(source) else read_bytes(source, MAX_BYTES)
    )
    text = decode(_unpacked(data, source) if data.startswith(_GZIP) else data).strip()
    return urllib.parse.unquote(text) if is_link(text) else text


def _unpacked(data: bytes, path: PathLike) -> bytes:
    """Of a file that is cut short, what there is."""
    if data.count(_GZIP) > _MOST_MEMBERS:
        raise TazlabError(f"{path} has more than the limit of {_MOST_MEMBERS:,} gzip members")
    file, unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)), bytearray()
    try:
        with contextlib.suppress(EOFError):
            while len(unpacked) <= MAX_BYTES and (piece := file.read1()):
                unpacked += piece
    except (zlib.error, gzip.BadGzipFile) as error:
        raise TazlabError(f"cannot read {path}: its compression is damaged ({error})") from None
    if len(unpacked) > MAX_BYTES:
        raise TazlabError(f"{path} unpacks to more than the limit of {MAX_BYTES // MEGABYTE} MB")
    return bytes(unpacked)


def format_of(text: str) -> str | None:
    return next((name for name, (mark, _) in _FORMATS.items() if re.search(mark, text)), None)


def read_log(source: PathLike) -> Iterator[LoggedHand | Unreadable]:
    text, name = read_log_text(source), name_of(source)
    if (found := format_of(text)) is None:
        raise TazlabError(f"{name} is not a log in mjai, tenhou.net/6 or Tenhou's XML")
    try:
        yield from _FORMATS[found][1](text)
    except NotFourPlayers:
        raise TazlabError(f"{name} is a game of three players; a review needs four") from None
    except TazlabError as error:
        raise TazlabError(f"cannot read {name} as {found}: {error}") from None
