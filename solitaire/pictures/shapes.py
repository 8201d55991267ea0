"""The one description of a picture, from which its SVG, PNG and PDF are made."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ...framework.errors import printable

PAPER, INK, FAINT_INK = "#ffffff", "#1d232a", "#59636e"
MARGIN = 16


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    stroke: str = "none"
    stroke_width: float = 0
    radius: float = 0
    role: str = ""
    opacity: float = 1


class Stroke(NamedTuple):
    """Lines of a round pen, or with no width a filled shape. `path` is SVG's M, L, Q and Z."""

    path: str
    colour: str
    width: float = 0


class Label(NamedTuple):
    """`y` is the baseline, and `x` the middle or else the start."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    centred: bool = False
    bold: bool = False


class Group(NamedTuple):
    """Shapes that are scaled and then moved together. They may belong to one tile."""

    shapes: Sequence["Shape"]
    x: float = 0
    y: float = 0
    scale: float = 1
    role: str = ""
    tile: int | None = None
    hint: str = ""


Shape: TypeAlias = Box | Stroke | Label | Group


@dataclass
class Scene:
    title: str
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)


def text_width(text: str) -> float:
    """A generous guess, in font sizes, since the viewer chooses the font."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" or letter in "MWm@…" for letter in text)
    return 0.68 * (len(text) - wide) + 1.05 * wide


def shortened(text: object, room: float) -> str:
    whole = printable(str(text)[:500])
    if text_width(whole) <= room:
        return whole
    while whole and text_width(whole) > room - 1.05:
        whole = whole[:-1]
    return whole + "…"
