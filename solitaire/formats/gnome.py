"""GNOME Mahjongg `.map`: XML in whole tiles, several maps a file."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from ...framework.errors import quoted
from ..layout import Layout
from .draft import Draft, FormatError, Tile, fitted, one_line, warn_unplayable
from .markup import Element, elements, root_name

COVER = "any"
"""The cover rule of GNOME Mahjongg 47 and later. A map does not say which release it is for."""
# The attributes that give a shape's first and last x, and its first and last y.
_SHAPES = {
    "tile": ("x", "x", "y", "y"),
    "row": ("left", "right", "y", "y"),
    "column": ("x", "x", "top", "bottom"),
    "block": ("left", "right", "top", "bottom"),
}


def number(element: Element, name: str, scale: int = 1) -> int:
    """An attribute times `scale`, which must make it whole. A missing one is 0."""
    text = element.attributes.get(name, "0").strip()
    if re.fullmatch(r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+)", text):
        value = float(text) * scale
        if value.is_integer():
            return int(value)
    kind = "a whole number" if scale == 1 else "a whole number, or end in .5"
    raise FormatError(f"line {element.line}: {name} must be {kind}, not {quoted(text)}")


def _tiles(parts: list[Element]) -> Iterator[Tile]:
    layers: list[Element] = []
    for part in parts:
        while layers and layers[-1].depth >= part.depth:
            layers.pop()
        if part.name == "layer":
            layers.append(part)
        elif part.name in _SHAPES:
            z = number(layers[-1] if layers and "z" not in part.attributes else part, "z")
            left, right, top, bottom = (number(part, name, 2) for name in _SHAPES[part.name])
            if left <= right:
                for y in range(top, bottom + 1, 2):
                    yield from (Tile(x, y, z, part.line) for x in range(left, right + 1, 2))


def parse(text: str) -> list[Draft]:
    if not re.search(r"<(mahjongg|map)\b", text, re.IGNORECASE):
        root = root_name(text)
        held = f"a <{root[:40]}> document" if root else "markup that is empty or cut short"
        raise FormatError(f"this is no layout, but {held}")
    maps: list[tuple[Element, list[Element]]] = []
    inside = False
    for element in elements(text):
        inside = inside and element.depth > maps[-1][0].depth
        if element.name == "map":
            maps.append((element, []))
            inside = True
        elif inside:
            maps[-1][1].append(element)
    named = ((head.attributes.get("name", ""), parts) for head, parts in maps)
    return [Draft(_tiles(parts), name, bridge_cover=COVER) for name, parts in named]


def write(layouts: Sequence[Layout]) -> str:
    lines = ["<mahjongg>"]
    for layout in layouts:
        positions = fitted(layout)
        if len(layout) % 2 or len(layout) > 144:
            warn_unplayable(layout, "GNOME Mahjongg", "an even number of tiles, at most 144")
        name = one_line(layout.name) or "Untitled"
        score_name = re.sub(r"\W+", "-", name.lower()).strip("-") or "untitled"
        lines.append(f'  <map name="{escape(name)}" scorename="{score_name}">')
        lines += [f'    <tile x="{x / 2:g}" y="{y / 2:g}" z="{z}"/>' for x, y, z in positions]
        lines.append("  </map>")
    return "\n".join([*lines, "</mahjongg>\n"])
