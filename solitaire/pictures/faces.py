"""What is printed on a tile: a mahjong design or the face's own text, and a corner label."""

import re
import textwrap
import zlib
from collections.abc import Hashable

from ...framework.errors import printable
from ..deal import match_group
from .artwork import BLACK, BLUE, DESIGNS, GREEN, RED
from .shapes import Box, Group, Label, Shape, shortened, text_width

TILE_WIDTH, TILE_HEIGHT = 48, 64
TAG = Box(2, 2, 18, 12, "none", radius=2)
"""Where the corner label is, until something hides that corner."""
_SUITS = {"m": ("characters", RED), "p": ("circles", BLUE), "s": ("bamboo", GREEN)}
_RANKS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_WINDS = ("east wind", "south wind", "west wind", "north wind")
_HONOURS = (*_WINDS, "white dragon", "green dragon", "red dragon")
_WORD_COLOURS = (BLACK, RED, BLUE, GREEN, "#7335a8", "#9a4d00", "#006b78")
_WORD_WIDTH, _WORD_MIDDLE, _LETTERS_A_LINE = 39, 37, 9
_NUMBERED_WORD = re.compile(r"([^\W\d]{2,7})[-_ ]?(\d{1,3})")


def _design_name(face: Hashable) -> str:
    """The face's key in DESIGNS, if it is a mahjong tile."""
    if not isinstance(face, str):
        return ""
    group = match_group(face)
    name = face if group == face else f"{group}{face[-1]}"
    return name if name in DESIGNS else ""


def meaning(face: Hashable) -> str:
    """A code such as 6m in words. Other faces explain themselves, and have none."""
    code = _design_name(face)
    if len(code) != 2:
        return ""
    rank, suit = int(code[0]) - 1, code[1]
    return _HONOURS[rank] if suit == "z" else f"{_RANKS[rank]} of {_SUITS[suit][0]}"


def full_name(face: Hashable) -> str:
    return f"{face}, {meaning(face)}" if meaning(face) else shortened(face, 60)


def _colour(face: Hashable) -> str:
    if name := _design_name(face):
        return _SUITS[name[1]][1] if name[1] in _SUITS else BLACK
    return _WORD_COLOURS[zlib.crc32(printable(face).encode()) % len(_WORD_COLOURS)]


def _lines_of(face: Hashable) -> list[str]:
    text = printable(str(face)[:500])
    if numbered := _NUMBERED_WORD.fullmatch(text):
        return list(numbered.groups())
    longest = max(map(len, text.split()), default=0)
    # A word that must be broken is broken in the middle.
    letters = longest if longest <= _LETTERS_A_LINE else min((longest + 1) // 2, _LETTERS_A_LINE)
    lines = textwrap.wrap(text, max(letters, 6)) or [""]
    return lines if len(lines) <= 3 else [*lines[:2], f"{lines[2][:-1]}…"]


def _writing(face: Hashable) -> list[Shape]:
    lines = _lines_of(face)
    numbered = len(lines) == 2 and lines[1].isdigit()
    limits = [11, 26] if numbered else [32 if len(lines) == 1 else 13] * len(lines)
    fits = (_WORD_WIDTH / max(text_width(line), 1) for line in lines)
    sizes = list(map(min, limits, fits))
    if not numbered:
        sizes = [min(sizes) for _ in sizes]
    labels: list[Shape] = []
    top = _WORD_MIDDLE - 1.1 * sum(sizes) / 2
    for line, size in zip(lines, sizes, strict=True):
        labels.append(
            Label(TILE_WIDTH / 2, top + 0.9 * size, line, size, _colour(face), True, True)
        )
        top += 1.1 * size
    return labels


def art(face: Hashable, boost: float = 1) -> Group:
    """The design or the text, shrunk to make room for a label of `boost` times the usual size."""
    name, scale = _design_name(face), 1 - 0.27 * (boost - 1)
    shapes = [Group(DESIGNS[name], 5.5, 15, 0.37)] if name else _writing(face)
    return Group(shapes, TILE_WIDTH / 2 * (1 - scale), 60 * (1 - scale), scale, "art")


def tag(face: Hashable, paper: str) -> list[Shape]:
    """The corner label, on a patch of the tile's colour."""
    text = printable(str(face)[:500])
    if len(name := _design_name(face)) > 2:
        text = name[:2] + name[6:]
    elif numbered := _NUMBERED_WORD.fullmatch(text):
        text = numbered[2]
    elif len(text) > 3:
        text = shortened(text, 2.5)
    size = min(11, 18.5 / max(text_width(text), 1))
    label = Label(TAG.x + TAG.width / 2, TAG.y + 10, text, size, _colour(face), True, True)
    return [TAG._replace(fill=paper, role="patch"), label]
