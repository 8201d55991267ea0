"""GNOME Mahjongg's `gamesave`, as release 49 writes it."""

from collections import defaultdict

from ....framework.errors import quoted
from ...built_in import Place
from ..draft import Draft, FormatError, Tile
from ..gnome import COVER, number
from ..markup import Element, elements
from .game import Saved

_PICTURES_PER_FACE = 4


def _is_visible(tile: Element) -> bool:
    for name in ("number", "visible"):
        if name not in tile.attributes:
            raise FormatError(f"line {tile.line}: the tile has no '{name}'")
    visible = tile.attributes["visible"].strip().lower()
    if visible not in ("true", "false"):
        raise FormatError(f"line {tile.line}: visible must be true or false, not {quoted(visible)}")
    return visible == "true"


def parse(text: str) -> Saved:
    parts = elements(text)
    if not parts or parts[0].name != "game":
        raise FormatError("this is no saved game of GNOME Mahjongg, which starts with <game>")
    tiles: list[Tile] = []
    gone: set[Place] = set()
    moves: dict[int, list[Tile]] = defaultdict(list)
    for part in parts:
        if part.name == "tile":
            x, y, z = (number(part, axis) for axis in "xyz")
            face = number(part, "number") // _PICTURES_PER_FACE
            tiles.append(Tile(x, y, z, part.line, str(face)))
            # An undone move leaves its number on a visible tile, so only hidden ones count.
            if not _is_visible(part):
                gone.add((x, y, z))
                moves[number(part, "move")].append(tiles[-1])
    histories = [] if 0 in moves else [[moves[move] for move in sorted(moves)]]
    draft = Draft(tiles, parts[0].attributes.get("map", ""), cover=COVER)
    return Saved(draft, gone, histories)
